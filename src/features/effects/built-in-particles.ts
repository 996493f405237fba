import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import "@babylonjs/core/Particles/particleSystemComponent.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { paintTexture } from "./texture.js";

/** In metres and seconds. `stretch` is a streak's length over its width; without it, a particle is a swelling cloud. */
type Look = [rgba: number[], count: number, size: number, life: number, out: number, up: number, stretch?: number];

const LOOKS = new Map<string, Look>([
    ["dust", [[0.9, 0.83, 0.7, 0.3], 20, 0.15, 0.9, 0.45, 0.4]],
    ["snow", [[1, 1, 1, 0.6], 48, 0.055, 0.6, 0.6, 0.7]],
    ["splash", [[0.82, 0.92, 1, 0.9], 70, 0.015, 0.5, 0.8, 2.3, 2]],
    ["mud", [[0.2, 0.13, 0.07, 1], 14, 0.035, 0.4, 0.6, 1.7, 1.2]],
    ["sparks", [[1, 0.7, 0.25, 1], 24, 0.014, 0.45, 2.2, 2.8, 8]],
    ["blood", [[0.35, 0.02, 0.02, 1], 36, 0.034, 0.4, 0.9, 2, 1.5]],
    ["debris", [[0.5, 0.48, 0.45, 1], 36, 0.06, 0.7, 1.4, 2.6, 1]],
    ["debris-wood", [[0.62, 0.45, 0.26, 1], 28, 0.03, 0.7, 1.5, 2.8, 4]],
    ["debris-glass", [[0.8, 0.93, 0.95, 0.7], 60, 0.04, 0.7, 1.7, 2.4, 1.6]],
    ["debris-ceramic", [[0.93, 0.9, 0.85, 1], 30, 0.055, 0.7, 1.5, 2.4, 1.2]],
]);

/** One burst, in metres; undefined for a name that is not built in. */
export function createBuiltInParticles(name: string, scene: Scene): ParticleSystem | undefined {
    const look = LOOKS.get(name);
    if (!look) {
        return;
    }
    const [rgba, count, size, life, out, up, stretch] = look;
    const system = new ParticleSystem(`foley ${name}`, count * 8, scene);
    const isDebris = name.startsWith("debris");
    system.particleTexture = paintTexture(scene, (x, y) => {
        if (isDebris) {
            // A triangle, with one face in shade.
            const shade = x > 0.2 * y ? 0.7 : 1;
            return [shade, shade, shade, 20 * Math.min(y + 0.7 - 0.2 * x, 0.9 - y - 2.4 * x, 1.1 - y + 2 * x)];
        }
        const inside = Math.max(0, 1 - x * x - y * y);
        const lumps = 0.85 + 0.15 * Math.sin(6 * x + 1) * Math.sin(5 * y);
        return [1, 1, 1, stretch ? 2 * inside : inside * inside * lumps];
    });
    // Born above the ground, which would cut a hard line through a cloud.
    const [low, high] = [new Vector3(-0.06, size / 3, -0.06), new Vector3(0.06, size / 2, 0.06)];
    system.createBoxEmitter(new Vector3(-out, up / 3, -out), new Vector3(out, up, out), low, high);
    system.addColorGradient(0.3, Color4.FromArray(rgba));
    system.addColorGradient(1, new Color4(rgba[0], rgba[1], rgba[2], stretch ? 0.5 : 0));
    system.blendMode = name === "sparks" ? ParticleSystem.BLENDMODE_ADD : ParticleSystem.BLENDMODE_STANDARD;
    system.manualEmitCount = count;
    system.updateSpeed = 1 / 60;
    system.minLifeTime = life / 2;
    system.maxLifeTime = life;
    system.gravity.y = stretch ? -9.8 : -0.3;
    system.addSizeGradient(0, size / 2, size);
    system.addSizeGradient(1, size * (stretch ? 0.5 : 2.2));
    if (stretch) {
        system.billboardMode = ParticleSystem.BILLBOARDMODE_STRETCHED;
        system.minScaleY = system.maxScaleY = stretch;
    } else {
        system.maxInitialRotation = 2 * Math.PI;
    }
    return system;
}
