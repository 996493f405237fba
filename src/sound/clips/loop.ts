import { mean } from "../../core/statistics.js";
import type { Work } from "../synth/take.js";
import { inBlocks } from "./blocks.js";
import { mixToMono } from "./channels.js";
import { cut, envelopeOf, findPeak, peakOf, spanAbove, type Channels, type Samples } from "./samples.js";

/** Seconds. Lossy encoders pad and smear up to about this much at each end. */
const CODEC_EDGE = 0.05;
/** Seconds of silence, at both ends together, from which it is a rest in the rhythm and no encoder's padding. */
const DELIBERATE_REST = 0.08;

/** Makes a clip go round without a click, and keeps its length wherever its ends allow. Overwrites its input. */
export function* mendLoop(channels: Channels, sampleRate: number): Work<Channels> {
    const mono = yield* mixToMono(channels);
    const [from, to] = yield* spanAbove(mono, 0.02 * (yield* findPeak(mono)));
    const silence = (mono.length - (to - from)) / sampleRate;
    if (silence >= DELIBERATE_REST) {
        const fade = Math.round(0.002 * sampleRate);
        return yield* cut(channels, 0, mono.length, fade, fade);
    }
    if (silence < 0.001 && joinsSmoothly(mono)) {
        return channels;
    }
    const edge = Math.min(Math.round(CODEC_EDGE * sampleRate), mono.length >> 3);
    return channels.map((samples) => overlapEnds(samples.subarray(edge, samples.length - edge), edge));
}

/** Whether the jump from the last sample to the first is no larger than those around it. */
function joinsSmoothly(samples: Samples): boolean {
    const jumpsIn = (piece: Samples): number => peakOf(piece.subarray(1).map((value, index) => value - piece[index]));
    const usual = Math.max(jumpsIn(samples.slice(0, 256)), jumpsIn(samples.slice(-256)));
    return Math.abs(samples[0] - samples[samples.length - 1]) <= 1.1 * usual;
}

/** Seconds over which a texture's level is evened out. Anything quicker is its grain. */
const LEVEL_WINDOW = 0.04;
/** Stretches under this share of the usual strong level are a run-up, a tail or a pause. */
const BODY_LEVEL = 0.25;

/** Turns any recording of a scrape, however it swells and dies, into steady material that goes round, in place. */
export function* makeTexture(samples: Samples, sampleRate: number): Work<Samples> {
    const window = Math.max(1, Math.min(Math.round(LEVEL_WINDOW * sampleRate), samples.length >> 3));
    const levels = yield* envelopeOf(samples, window);
    const strong = levels.slice().sort()[Math.floor(0.85 * (levels.length - 1))] || peakOf(levels);
    if (strong === 0) {
        return samples;
    }
    const floor = BODY_LEVEL * strong;
    const [first, end] = yield* spanAbove(levels, floor);
    const bodyLevels = levels.slice(first, end);
    const target = mean(bodyLevels);
    const gains = bodyLevels.map((_, step) => {
        const around = bodyLevels.subarray(Math.max(0, step - 1), step + 2);
        return target / Math.max(mean(around), floor / 2);
    });
    const body = samples.subarray(first * window, end * window);
    const applyGains = (from: number, to: number): void => {
        for (let step = from; step < to; step++) {
            const before = (gains[step] + (gains[step - 1] ?? gains[step])) / 2;
            const slope = ((gains[step] + (gains[step + 1] ?? gains[step])) / 2 - before) / window;
            for (let index = 0; index < window && step * window + index < body.length; index++) {
                body[step * window + index] *= before + slope * index;
            }
        }
    };
    yield* inBlocks(gains.length, applyGains, window);
    return overlapEnds(body, Math.min(Math.round(CODEC_EDGE * sampleRate), body.length >> 2));
}

/** Fades the last `overlap` samples into the first at equal power, in place, and returns what is left. */
function overlapEnds(samples: Samples, overlap: number): Samples {
    const length = samples.length - overlap;
    for (let index = 0; index < overlap; index++) {
        const angle = (Math.PI / 2) * (index / overlap);
        samples[index] = samples[index] * Math.sin(angle) + samples[length + index] * Math.cos(angle);
    }
    return samples.subarray(0, length);
}
