import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { clamp } from "../../core/range.js";
import { type Paint, paintTexture } from "./texture.js";

/** Right feet from above, toes towards +y: above 0 inside the outline, and 1 at the deepest. */
const SHAPES: Record<string, (x: number, y: number) => number> = {
    foot: (x, y) => {
        const sole = Math.max(oval(x + 0.5 * y - 0.2, y - 0.38, 0.76, 0.54), oval(x - 0.2, y, 0.48, 0.45));
        return Math.max(Math.min(sole, 6 * (y + 0.26)), Math.min(oval(x - 0.05, y + 0.58, 0.6, 0.34), -6 * (y + 0.36)));
    },
    paw: (x, y) => {
        const side = Math.abs(x);
        const toes = Math.max(oval(side - 0.25, y - 0.55, 0.21, 0.3), oval(side - 0.66, y - 0.1, 0.21, 0.28));
        return Math.max(toes, oval(x, y + 0.4, 0.48, 0.42));
    },
    hoof: (x, y) => Math.min(oval(x, y, 0.85, 0.85), -oval(x, y + 0.4, 0.42, 0.8)),
};

/** Red, green, blue and alpha of the hollow, and the alpha of the lit rim around it. */
const TINTS: Record<string, number[]> = {
    "": [0.16, 0.1, 0.04, 0.45, 0.25],
    "-snow": [0.25, 0.35, 0.55, 0.55, 0.7],
    "-mud": [0.04, 0.025, 0.01, 0.75, 0.12],
    "-wet": [0.01, 0.02, 0.03, 0.55, 0],
};

const HOLES = new Map([
    ["bullet-hole", holeOf(0.28, 0.25, 0.2)],
    ["bullet-hole-glass", holeOf(0.1, 1, 0.8)],
]);

/** Undefined for a name that is not built in. */
export function createBuiltInDecal(name: string, scene: Scene): StandardMaterial | undefined {
    const [, shape, tint = ""] = /^(foot|paw|hoof)print(-snow|-mud|-wet)?$/.exec(name) ?? [];
    const paint = shape ? printOf(shape, tint) : HOLES.get(name);
    if (!paint) {
        return;
    }
    const material = new StandardMaterial(`foley ${name}`, scene);
    material.diffuseTexture = paintTexture(scene, paint);
    material.useAlphaFromDiffuseTexture = material.doNotSerialize = true;
    material.specularColor.setAll(0);
    material.zOffset = -2;
    return material;
}

function printOf(shape: string, tint: string): Paint {
    const [red, green, blue, alpha, rim] = TINTS[tint];
    return (x, y) => {
        const depth = SHAPES[shape](x, y) + 0.02 * Math.sin(23 * x + 4 * Math.sin(31 * y));
        const tread = shape === "foot" && depth > 0.22 ? 0.75 + 0.2 * Math.sin(36 * y + 4 * Math.abs(x)) : 1;
        return depth > 0 || !rim
            ? [red, green, blue, alpha * tread * clamp(depth * 9, 0, 1)]
            : [1, 1, 1, rim * (1 - Math.abs(depth * 12 + 1))];
    };
}

/** A dark hole of `radius`, in a halo of the grey `shade` that `cracks` of about 1 break into rays. */
function holeOf(radius: number, shade: number, cracks: number): Paint {
    return (x, y) => {
        const angle = Math.atan2(y, x);
        const ragged = Math.sin(9 * angle + 2 * Math.sin(4 * angle));
        const out = Math.hypot(x, y) * (1 + 0.08 * ragged);
        const halo = (0.9 - out) * (1 - cracks + 1.5 * cracks * ragged ** 8);
        return out < radius ? [0.02, 0.02, 0.02, 1] : [shade, shade, shade, halo];
    };
}

function oval(x: number, y: number, halfWidth: number, halfLength: number): number {
    return 1 - Math.hypot(x / halfWidth, y / halfLength);
}
