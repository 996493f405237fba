import { mean } from "../../core/statistics.js";
import type { Samples, Work } from "../synth/take.js";
import { inBlocks } from "./blocks.js";

export type { Samples };
/** One or two arrays of equal length. */
export type Channels = Samples[];

/** Hertz. */
const DC_CUTOFF = 10;

/** The RMS of each `window` samples. */
export function* envelopeOf(samples: Samples, window: number): Work<Samples> {
    const envelope = new Float32Array(Math.ceil(samples.length / window));
    const measure = (from: number, to: number): void => {
        for (let step = from; step < to; step++) {
            const end = Math.min(samples.length, (step + 1) * window);
            let energy = 0;
            for (let index = step * window; index < end; index++) {
                energy += samples[index] * samples[index];
            }
            envelope[step] = Math.sqrt(energy / (end - step * window));
        }
    };
    yield* inBlocks(envelope.length, measure, window);
    return envelope;
}

/** For short arrays: `findPeak` pauses. */
export function peakOf(samples: Samples): number {
    let peak = 0;
    for (let index = 0; index < samples.length; index++) {
        const size = Math.abs(samples[index]);
        peak = size > peak ? size : peak;
    }
    return peak;
}

export function* findPeak(samples: Samples): Work<number> {
    let peak = 0;
    yield* inBlocks(samples.length, (from, to) => (peak = Math.max(peak, peakOf(samples.subarray(from, to)))));
    return peak;
}

/** The indices of the first value whose size is `threshold` or more, and of the one after the last. */
export function* spanAbove(values: Samples, threshold: number): Work<[number, number]> {
    let first = 0;
    let end = values.length;
    // Each block moves both ends inwards by its length at most.
    yield* inBlocks(values.length, (_, reach) => {
        while (first < Math.min(reach, values.length - 1) && Math.abs(values[first]) < threshold) {
            first++;
        }
        while (end > Math.max(first + 1, values.length - reach) && Math.abs(values[end - 1]) < threshold) {
            end--;
        }
    });
    return [first, Math.max(end, first + 1)];
}

/** In place. */
export function* removeMean(samples: Samples): Work {
    const offset = yield* findMean(samples);
    yield* inBlocks(samples.length, (from, to) => {
        for (let index = from; index < to; index++) {
            samples[index] -= offset;
        }
    });
}

/** In place. A filter, not the mean: the offset of real recordings drifts, and is absent from their padding. */
export function* removeDcOffset(samples: Samples, sampleRate: number): Work {
    const opening = samples.subarray(0, Math.ceil(0.004 * sampleRate));
    const resting = mean(opening);
    // A recording that opens with its attack does not show its offset there.
    const opensAtRest = peakOf(opening.map((sample) => sample - resting)) < 0.02 * (yield* findPeak(samples));
    const leak = (2 * Math.PI * DC_CUTOFF) / sampleRate;
    let carried = opensAtRest ? resting : yield* findMean(samples);
    yield* inBlocks(samples.length, (from, to) => {
        let offset = carried;
        for (let index = from; index < to; index++) {
            samples[index] -= offset;
            offset += leak * samples[index];
        }
        carried = offset;
    });
}

/** A copy of the samples from `start` up to `end`, faded in and out over so many samples. */
export function* cut(channels: Channels, start: number, end: number, fadeIn = 0, fadeOut = 0): Work<Channels> {
    const pieces: Channels = [];
    for (const samples of channels) {
        const source = samples.subarray(start, end);
        const piece = new Float32Array(source.length);
        yield* inBlocks(piece.length, (from, to) => piece.set(source.subarray(from, to), from));
        const half = piece.length >> 1;
        for (let index = 0, length = Math.min(fadeIn, half); index < length; index++) {
            piece[index] *= index / length;
        }
        for (let index = 0, length = Math.min(fadeOut, half); index < length; index++) {
            piece[piece.length - 1 - index] *= index / length;
        }
        pieces.push(piece);
    }
    return pieces;
}

function* findMean(samples: Samples): Work<number> {
    let total = 0;
    yield* inBlocks(samples.length, (from, to) => {
        let sum = 0;
        for (let index = from; index < to; index++) {
            sum += samples[index];
        }
        total += sum;
    });
    return total / samples.length;
}
