import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { createPlainMaterial } from "./materials.js";
import { addBlock } from "./props.js";
import type { IStage } from "./stage.js";

/** A board with a word on it, which turns to the camera. */
export function createLabel({ scene }: IStage, text: string, background: string): Mesh {
    const texture = new DynamicTexture("label", { width: 256, height: 80 }, scene, true);
    texture.drawText(text, null, 55, "bold 44px sans-serif", "#fff6e0", background);
    const material = createPlainMaterial(scene, "Label", Color3.Black());
    material.emissiveTexture = texture;
    material.disableLighting = true;
    const board = CreatePlane("label", { width: 0.9, height: 0.28 }, scene);
    board.material = material;
    board.billboardMode = Mesh.BILLBOARDMODE_Y;
    board.isPickable = false;
    return board;
}

/** A label on a post. */
export function addSign(stage: IStage, text: string, x: number, z: number): void {
    addBlock(stage, "post", { look: "Wood_Planks", size: [0.07, 0.7, 0.07], at: [x, 0.3, z] });
    createLabel(stage, text, "#6b4a32").position.set(x, 0.78, z);
}
