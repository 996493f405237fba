import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import type { Foley, FoleyOutcome } from "babylon-foley";

import { createPlainMaterial } from "./materials.js";
import type { IStage } from "./stage.js";

const RINGS = 32;
const LIFE_SECONDS = 0.55;
/** In a pile, most sounds end so. They would take all the rings from those that are heard. */
const CROWDED_OUT: readonly FoleyOutcome[] = ["limit", "merged", "virtual"];

export interface IRippleOptions {
    /** Multiplies the rings' size. Default 1. */
    scale?: number;
    /** Draws them over whatever would hide them. Default false. */
    isOnTop?: boolean;
}

/** Draws a spreading ring where each sound starts, wider for a more intense one. */
export function showRipples({ scene, onFrame }: IStage, foley: Foley, options: IRippleOptions = {}): void {
    const { scale = 1, isOnTop = false } = options;
    const material = createPlainMaterial(scene, "Ripple", Color3.Black());
    material.emissiveColor = Color3.White();
    material.disableLighting = true;
    material.alpha = 0.9;
    const ripples = Array.from({ length: RINGS }, () => {
        const ring = CreateTorus("ripple", { diameter: 1, thickness: 0.035, tessellation: 24 }, scene);
        ring.material = material;
        ring.renderingGroupId = isOnTop ? 1 : 0;
        ring.isPickable = ring.isVisible = false;
        return { ring, diameter: 0, age: LIFE_SECONDS };
    });

    foley.onEventObservable.add(({ phase, position, normal, intensity, sounds }) => {
        const ripple = ripples.find(({ age }) => age >= LIFE_SECONDS);
        if (ripple && phase !== "stop" && sounds.some(({ outcome }) => !CROWDED_OUT.includes(outcome))) {
            ripple.ring.position.copyFrom(position);
            ripple.ring.rotationQuaternion = Quaternion.FromUnitVectorsToRef(Vector3.Up(), normal, new Quaternion());
            ripple.diameter = scale * (0.7 + 1.5 * intensity);
            ripple.age = 0;
        }
    });
    onFrame((seconds) => {
        for (const ripple of ripples) {
            ripple.age += seconds;
            const progress = Math.min(ripple.age / LIFE_SECONDS, 1);
            ripple.ring.isVisible = progress < 1;
            ripple.ring.visibility = 1 - progress ** 2;
            ripple.ring.scaling.setAll(ripple.diameter * Math.sqrt(progress));
        }
    });
}
