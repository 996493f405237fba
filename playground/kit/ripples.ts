import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import type { Foley, FoleyOutcome } from "babylon-foley";

import { createPlainMaterial } from "./materials.js";
import type { IStage } from "./stage.js";

const RINGS = 16;
const LIFE_SECONDS = 0.55;
/** In a pile, most hits end so. Their rings would replace those of the hits that are heard. */
const CROWDED_OUT: readonly FoleyOutcome[] = ["limit", "merged"];

/** Draws a spreading ring where each sound starts, wider for a more intense one. `scale` suits it to the props. */
export function showRipples({ scene, onFrame }: IStage, foley: Foley, scale = 1): void {
    const material = createPlainMaterial(scene, "Ripple", Color3.Black());
    material.emissiveColor = Color3.White();
    material.disableLighting = true;
    material.alpha = 0.8;
    const ripples = Array.from({ length: RINGS }, () => {
        const ring = CreateTorus("ripple", { diameter: 1, thickness: 0.035, tessellation: 24 }, scene);
        ring.material = material;
        ring.isPickable = ring.isVisible = false;
        return { ring, diameter: 0, age: LIFE_SECONDS };
    });

    let shown = 0;
    foley.onEventObservable.add(({ phase, position, normal, intensity, sounds }) => {
        if (phase !== "stop" && sounds.some(({ outcome }) => !CROWDED_OUT.includes(outcome))) {
            const ripple = ripples[shown++ % RINGS];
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
            ripple.ring.visibility = 1 - progress;
            ripple.ring.scaling.setAll(ripple.diameter * Math.sqrt(progress));
        }
    });
}
