import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { type Look, LOOKS } from "./looks.js";
import type { IStage } from "./stage.js";

const TEXTURE_PIXELS = 512;

/** A matt material of one colour. */
export function createPlainMaterial(scene: Scene, name: string, color: Color3): StandardMaterial {
    const material = new StandardMaterial(name, scene);
    material.diffuseColor = color;
    material.specularColor = Color3.Black();
    return material;
}

function paintMaterial({ scene, isLowQuality }: IStage, look: Look): Material {
    const { paint, gloss } = LOOKS[look];
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = TEXTURE_PIXELS;
    // Keeps the canvas in memory: thousands of small shapes are slow to draw through a software GPU.
    const pen = canvas.getContext("2d", { willReadFrequently: true })!;
    pen.scale(TEXTURE_PIXELS, TEXTURE_PIXELS);
    paint(pen);

    const texture = new DynamicTexture(look, canvas, scene, true);
    texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
    texture.anisotropicFilteringLevel = isLowQuality ? 1 : 8;
    texture.update();

    const material = createPlainMaterial(scene, look, Color3.White());
    material.diffuseTexture = texture;
    material.specularColor.setAll(gloss);
    return material;
}

/** The scene's one material of this look, painted on first use. */
export const getMaterial = (stage: IStage, look: Look): Material =>
    stage.scene.getMaterialByName(look) ?? paintMaterial(stage, look);

/** The scene's one shiny material of this name. `color` is written as in CSS: "#rrggbb". */
export function getGlaze(scene: Scene, name: string, color: string, alpha = 1): Material {
    const create = (): Material => {
        const material = createPlainMaterial(scene, name, Color3.FromHexString(color));
        material.specularColor.setAll(0.7);
        material.alpha = alpha;
        return material;
    };
    return scene.getMaterialByName(name) ?? create();
}
