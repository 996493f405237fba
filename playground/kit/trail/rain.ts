import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import "@babylonjs/core/Particles/particleSystemComponent.js";

import type { IStage } from "../stage.js";

/** Multiplies the colour of the sky. */
const OVERCAST = new Color3(0.72, 0.64, 0.62);

/** Returns a switch for the look of rain: falling streaks and a dull sky. It answers whether it now rains. */
export function createRain({ scene, camera }: IStage): () => boolean {
    const texture = new DynamicTexture("drop", 4, scene, false);
    texture.drawText("", 0, 0, "", null, "#fff");

    const drops = new ParticleSystem("rain", 1500, scene);
    drops.particleTexture = texture;
    drops.emitter = camera.target;
    const down = new Vector3(0, -13, 0);
    drops.createBoxEmitter(down, down, new Vector3(-9, 5, -9), new Vector3(9, 8, 9));
    drops.blendMode = ParticleSystem.BLENDMODE_STANDARD;
    drops.billboardMode = ParticleSystem.BILLBOARDMODE_Y;
    drops.color1 = drops.color2 = drops.colorDead = new Color4(0.85, 0.9, 1, 0.45);
    drops.minScaleX = drops.maxScaleX = 0.012;
    drops.minScaleY = drops.maxScaleY = 0.4;
    drops.minLifeTime = drops.maxLifeTime = 0.8;
    drops.updateSpeed = 1 / 60;
    drops.emitRate = 1700;

    const sky = scene.getMaterialByName("Sky") as StandardMaterial;
    const haze = scene.fogColor;
    let isRaining = false;
    return () => {
        isRaining = !isRaining;
        scene.getLightByName("sun")!.intensity = isRaining ? 0.3 : 1;
        sky.emissiveColor = isRaining ? OVERCAST : Color3.White();
        scene.fogColor = haze.multiply(sky.emissiveColor);
        if (isRaining) {
            drops.start();
        } else {
            drops.stop();
        }
        return isRaining;
    };
}
