import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateLathe } from "@babylonjs/core/Meshes/Builders/latheBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Foley, FoleyOutcome } from "babylon-foley";

import { createPlainMaterial } from "./materials.js";
import type { IStage } from "./stage.js";

/** Past this many, the faintest sounds go without. */
const MOST_RINGS = 64;
const LIFE_SECONDS = 0.55;
/** In a pile, most sounds end so. Their rings would hide those of the sounds that are heard. */
const CROWDED_OUT: readonly FoleyOutcome[] = ["limit", "merged", "virtual"];

export interface IRippleOptions {
    /** Multiplies the rings' size. Default 1. */
    scale?: number;
    /** Draws them over whatever would hide them. Default false. */
    isOnTop?: boolean;
}

/** White, with a dark rim that shows on snow. */
function createRing(scene: Scene): Mesh {
    const band = (diameter: number, thickness: number, color: Color4): Mesh => {
        // A torus would take as many steps round its tube as round its ring.
        const shape = [
            [-1, 0],
            [0, 1],
            [1, 0],
            [0, -1],
            [-1, 0],
        ].map(([out, up]) => new Vector3(diameter + out * thickness, up * thickness).scale(0.5));
        const tube = CreateLathe("ripple", { shape, tessellation: 28 }, scene);
        const colors = Array.from({ length: tube.getTotalVertices() }, () => color.asArray());
        return tube.setVerticesData(VertexBuffer.ColorKind, colors.flat()) as Mesh;
    };
    const ring = Mesh.MergeMeshes([
        band(1.06, 0.025, Color4.FromHexString("#2f445aff")),
        band(1, 0.05, new Color4(1, 1, 1)),
    ])!;
    const material = createPlainMaterial(scene, "Ripple", Color3.Black());
    material.emissiveColor = Color3.White();
    material.disableLighting = true;
    material.alpha = 0.9;
    ring.name = "ripples";
    ring.material = material;
    ring.alwaysSelectAsActiveMesh = true;
    ring.isPickable = ring.isVisible = false;
    return ring;
}

/** Draws a spreading ring where each sound starts, wider for a more intense one. */
export function showRipples({ scene, onFrame }: IStage, foley: Foley, options: IRippleOptions = {}): void {
    const { scale = 1, isOnTop = false } = options;
    const ring = createRing(scene);
    ring.renderingGroupId = isOnTop ? 1 : 0;
    const matrices = new Float32Array(16 * MOST_RINGS);
    const colors = new Float32Array(4 * MOST_RINGS).fill(1);
    ring.thinInstanceSetBuffer("matrix", matrices, 16, false);
    ring.thinInstanceSetBuffer("color", colors, 4, false);

    let ripples: { position: Vector3; tilt: Quaternion; diameter: number; age: number }[] = [];
    foley.onEventObservable.add(({ phase, position, normal, intensity, sounds }) => {
        if (phase !== "stop" && sounds.some(({ outcome }) => !CROWDED_OUT.includes(outcome))) {
            const tilt = Quaternion.FromUnitVectorsToRef(Vector3.Up(), normal, new Quaternion());
            ripples.push({ position, tilt, diameter: scale * (0.7 + 1.5 * intensity), age: 0 });
        }
    });
    onFrame((seconds) => {
        ripples.forEach((ripple) => (ripple.age += seconds));
        ripples = ripples
            .filter(({ age }) => age < LIFE_SECONDS)
            .sort((a, b) => b.diameter - a.diameter)
            .slice(0, MOST_RINGS);
        for (const [index, { position, tilt, diameter, age }] of ripples.entries()) {
            const progress = age / LIFE_SECONDS;
            const size = Vector3.One().scaleInPlace(diameter * Math.sqrt(progress));
            Matrix.Compose(size, tilt, position).copyToArray(matrices, 16 * index);
            colors[4 * index + 3] = 1 - progress ** 2;
        }
        ring.isVisible = ripples.length > 0;
        // With no instance at all, Babylon's shader for their colours fails to compile, and the scene is never ready.
        ring.thinInstanceCount = Math.max(ripples.length, 1);
        ring.thinInstanceBufferUpdated("matrix");
        ring.thinInstanceBufferUpdated("color");
    });
}
