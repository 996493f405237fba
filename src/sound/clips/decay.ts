import { DECAY_STEP } from "../../core/clip.js";
import type { Work } from "../synth/take.js";
import { mixToMono } from "./channels.js";
import type { IPreparedTake } from "./job.js";
import { type Channels, envelopeOf } from "./samples.js";

export function* withDecay(channels: Channels, sampleRate: number): Work<IPreparedTake> {
    const levels = yield* envelopeOf(yield* mixToMono(channels), Math.round(DECAY_STEP * sampleRate));
    for (let index = levels.length - 2; index >= 0; index--) {
        levels[index] = Math.max(levels[index], levels[index + 1]);
    }
    const loudest = levels[0] || 1;
    return { channels, sampleRate, decay: levels.map((level) => level / loudest) };
}
