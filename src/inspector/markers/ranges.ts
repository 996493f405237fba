import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateLines } from "@babylonjs/core/Meshes/Builders/linesBuilder.js";
import type { LinesMesh } from "@babylonjs/core/Meshes/linesMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { IVoiceSnapshot } from "../../diagnostics/snapshots.js";
import { upToRef } from "../../scene/nodes.js";
import type { IDrawing } from "./drawing.js";

const MOST_SOUNDS = 16;
/** Seconds for which the rings outlast their sound: a step is over too soon to be seen. */
const LINGER = 1;
const SIDES = 64;

/** Two level rings around each of the latest sounds, at its attenuation's `minDistance` and `maxDistance`. */
export class Ranges implements IDrawing {
    /** By the voice's id. */
    private readonly lastHeard = new Map<number, { voice: IVoiceSnapshot; time: number }>();
    private readonly rings: readonly (readonly [near: LinesMesh, far: LinesMesh])[];

    constructor(
        private readonly diagnostics: Diagnostics,
        canvas: Scene,
    ) {
        const angles = Array.from({ length: SIDES + 1 }, (_, index) => (2 * Math.PI * index) / SIDES);
        const points = angles.map((angle) => new Vector3(Math.cos(angle), 0, Math.sin(angle)));
        const up = upToRef(diagnostics.scene, new Vector3());
        const createRing = (color: Color3): LinesMesh => {
            const ring = CreateLines("Foley range", { points }, canvas);
            ring.color = color;
            ring.rotationQuaternion = Quaternion.FromUnitVectorsToRef(Vector3.Up(), up, new Quaternion());
            ring.isPickable = ring.isVisible = false;
            return ring;
        };
        this.rings = Array.from({ length: MOST_SOUNDS }, () => [
            createRing(Color3.White()),
            createRing(new Color3(1, 0.5, 0.1)),
        ]);
    }

    update(time: number): void {
        const { lastHeard, diagnostics } = this;
        const { unitsPerMeter } = diagnostics;
        const mixer = diagnostics.mixer();
        // A loop that waits may be out of range, which its rings then show.
        for (const voice of mixer ? [...mixer.waiting, ...mixer.sounding] : []) {
            if (voice.position) {
                lastHeard.set(voice.id, { voice, time });
            }
        }
        lastHeard.forEach((heard, id) => time - heard.time > LINGER && lastHeard.delete(id));
        const voices = [...lastHeard.values()].slice(-MOST_SOUNDS);
        this.rings.forEach((pair, index) => {
            const voice = voices.at(index)?.voice;
            pair.forEach((ring, side) => {
                ring.isVisible = voice !== undefined;
                if (voice) {
                    const { minDistance, maxDistance } = voice.attenuation;
                    ring.position.copyFrom(voice.position!);
                    ring.scaling.setAll((side === 0 ? minDistance : maxDistance) * unitsPerMeter);
                }
            });
        });
    }

    dispose(): void {
        this.rings.flat().forEach((ring) => ring.dispose());
    }
}
