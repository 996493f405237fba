import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Scene } from "@babylonjs/core/scene.js";

import {
    paintBricks,
    paintCarton,
    paintRug,
    paintSnow,
    paintTimber,
    paintCrate,
    paintGrass,
    paintGravel,
    paintPaving,
    paintPlanks,
    paintTreadPlate,
} from "./painters.js";
import type { IStage } from "./stage.js";

const TEXTURE_PIXELS = 512;

/** Each key is a material's name, from which the library finds its surface. `tile` is in metres; null fits a face. */
export const LOOKS = {
    Wood_Planks: { paint: paintPlanks, tile: 2.2, gloss: 0.05, friction: 0.3 },
    Wood_Crate: { paint: paintCrate, tile: null, gloss: 0.05, friction: 0.45 },
    Stone_Paving: { paint: paintPaving, tile: 2.4, gloss: 0.05, friction: 0.6 },
    Gravel: { paint: paintGravel, tile: 1.8, gloss: 0, friction: 0.8 },
    Metal_Plate: { paint: paintTreadPlate, tile: 2, gloss: 0.6, friction: 0.25 },
    Wood_Timber: { paint: paintTimber, tile: 1.5, gloss: 0.08, friction: 0.5 },
    Brick: { paint: paintBricks, tile: 1.6, gloss: 0, friction: 0.6 },
    Cardboard: { paint: paintCarton, tile: null, gloss: 0, friction: 0.5 },
    Rug: { paint: paintRug, tile: null, gloss: 0, friction: 0.8 },
    Snow_Packed: { paint: paintSnow, tile: 5, gloss: 0.05, friction: 0.2 },
    Grass: { paint: paintGrass, tile: 3, gloss: 0, friction: 0.8 },
};

export type Look = keyof typeof LOOKS;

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
