import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { between, decibels, rms } from "../support/signals.js";
import { vector } from "../support/world.js";
import { EYES, levelsOf, openHallAsync } from "./hall.js";

export const SOURCE = vector(0, EYES, 3);
export const DRY = { reverb: 0 };

/** Starts a chord at `startAt` in a level that `build` makes, and gives the loss in each band of its first 80 ms. */
export async function hearAsync(build, { at = SOURCE, startAt = 1, acoustics = DRY, ...options } = {}) {
    const renderAsync = async (acoustics) => {
        const hall = await openHallAsync({ seconds: startAt + 0.1, acoustics, ...options });
        hall.ground();
        const emitter = build(hall);
        hall.runTo(startAt);
        hall.foley.play("chord", { at: emitter instanceof TransformNode ? emitter : at });
        const audio = await hall.finishAsync();
        expect(hall.errors).toEqual([]);
        return audio;
    };
    const [plain, audio] = [await renderAsync(false), await renderAsync(acoustics)];
    const [before, after] = [plain, audio].map((one) => levelsOf(one, startAt + 0.005, startAt + 0.085));
    const loss = before.map((level, band) => level - after[band]);
    const rightward = decibels(rms(between(audio.right, 1)) / rms(between(audio.left, 1)));
    return { loss, rightward };
}

export const doorIn = ({ block }, x, motion?) => block("wood", [x - 0.5, 0, -0.03], [x + 0.5, 2.1, 0.03], motion);
