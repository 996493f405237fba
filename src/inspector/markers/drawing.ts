import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { IDisposable, Scene } from "@babylonjs/core/scene.js";

/** One kind of marker. */
export interface IDrawing extends IDisposable {
    /** Called after each frame, with the scene's time in seconds. */
    update(time: number): void;
}

export function createUnlitMaterial(canvas: Scene, color: Color3): StandardMaterial {
    const material = new StandardMaterial("Foley marker", canvas);
    material.disableLighting = true;
    material.backFaceCulling = false;
    material.emissiveColor = color;
    return material;
}
