import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { RandomRange } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Material } from "@babylonjs/core/Materials/material.js";

import { createPlainMaterial, getMaterial } from "../materials.js";
import { addBlock } from "../props.js";
import type { IStage } from "../stage.js";
import { addSign } from "./signs.js";

const PIXELS = 256;
/** Metres. */
const PATCH = { width: 4, length: 3 };

interface IGround {
    color: string;
    /** Light and dark flecks: how many, their half-length and half-width as shares of the texture, and their opacity. */
    flecks: [count: number, long: number, short: number, alpha: number];
    /** Joints: how many across and along, and their colour. */
    joints?: [across: number, along: number, color: string];
    gloss?: number;
}

const GROUNDS = {
    Dirt: { color: "#8d6c48", flecks: [1800, 0.01, 0.007, 0.12] },
    Mud: { color: "#60452e", flecks: [260, 0.07, 0.025, 0.07], gloss: 0.35 },
    Sand: { color: "#dfc78f", flecks: [500, 0.06, 0.004, 0.07] },
    Snow: { color: "#e6eefc", flecks: [200, 0.07, 0.04, 0.025] },
    Water: { color: "#4a94bd", flecks: [260, 0.06, 0.005, 0.14], gloss: 0.8 },
    Carpet: { color: "#a03440", flecks: [3000, 0.004, 0.004, 0.12], joints: [2, 2, "#d9ab5c"] },
    Ceramic: { color: "#e6e2d6", flecks: [80, 0.06, 0.05, 0.02], joints: [8, 8, "#4d7fa3"], gloss: 0.5 },
    Glass: { color: "#98d2dc", flecks: [24, 0.3, 0.012, 0.1], joints: [3, 3, "#44525a"], gloss: 1 },
    Plastic: { color: "#eeb82f", flecks: [0, 0, 0, 0], joints: [6, 6, "#c48b17"], gloss: 0.4 },
    Rubber: { color: "#3c3f45", flecks: [900, 0.003, 0.003, 0.2], joints: [1, 24, "#24262a"] },
    Cardboard: { color: "#bd9560", flecks: [400, 0.2, 0.002, 0.06], joints: [3, 2, "#7d5c33"] },
} satisfies Record<string, IGround>;

/** A material whose name gives its surface. */
export function paintGround({ scene }: IStage, name: keyof typeof GROUNDS): Material {
    const { color, flecks, joints, gloss = 0 }: IGround = GROUNDS[name];
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = PIXELS;
    const pen = canvas.getContext("2d", { willReadFrequently: true })!;
    pen.scale(PIXELS, PIXELS);
    pen.fillStyle = color;
    pen.fillRect(0, 0, 1, 1);

    const [count, long, short, alpha] = flecks;
    for (let fleck = 0; fleck < count; fleck++) {
        const [x, y, angle] = [Math.random(), Math.random(), RandomRange(-0.2, 0.2)];
        pen.fillStyle = `hsl(0 0% ${100 * (fleck % 2)}% / ${alpha})`;
        // Drawn again across each edge, so that the texture tiles.
        for (const copy of [0, 1, 2, 3]) {
            pen.beginPath();
            pen.ellipse((copy % 2) + x - Math.round(x), (copy >> 1) + y - Math.round(y), long, short, angle, 0, 7);
            pen.fill();
        }
    }
    if (joints) {
        const [across, along, jointColor] = joints;
        pen.strokeStyle = jointColor;
        pen.lineWidth = 0.01;
        for (let cell = 0; cell < across * along; cell++) {
            pen.strokeRect((cell % across) / across, Math.floor(cell / across) / along, 1 / across, 1 / along);
        }
    }

    const texture = new DynamicTexture(name, canvas, scene, true);
    texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
    texture.update();
    const material = createPlainMaterial(scene, `${name}_Ground`, Color3.White());
    material.diffuseTexture = texture;
    material.specularColor.setAll(gloss);
    return material;
}

/** Two signposted lanes from z = -9 to 9, level with y = 0: outdoor grounds along x = 0, and floors along x = 6. */
export function addLanes(stage: IStage): void {
    const paint = (...names: (keyof typeof GROUNDS)[]): Material[] => names.map((name) => paintGround(stage, name));
    const outdoors = [getMaterial(stage, "Stone_Paving"), getMaterial(stage, "Gravel")];
    const lanes = [
        { x: 0, signX: -2.6, materials: [...outdoors, ...paint("Dirt", "Snow", "Mud", "Sand")] },
        { x: 6, signX: 8.6, materials: paint("Carpet", "Ceramic", "Glass", "Plastic", "Rubber", "Cardboard") },
    ];
    for (const { x, signX, materials } of lanes) {
        for (const [index, material] of materials.entries()) {
            const z = (index - 2.5) * PATCH.length;
            const size = [PATCH.width, 0.2, PATCH.length] as const;
            addBlock(stage, "patch", { look: "Stone_Paving", size, at: [x, -0.1, z] }).material = material;
            addSign(stage, material.name.split("_")[0], signX, z);
        }
    }
}
