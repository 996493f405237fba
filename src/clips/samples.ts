import { mean } from "../core/statistics.js";
import type { Samples } from "../synth/take.js";

export type { Samples };
/** One or two arrays of equal length. */
export type Channels = Samples[];

/** Hertz. */
const DC_CUTOFF = 10;

/** Mono input is returned as it is, not copied. */
export function mixToMono(channels: Channels): Samples {
    if (channels.length === 1) {
        return channels[0];
    }
    const mono = new Float32Array(channels[0].length);
    for (const samples of channels) {
        for (let index = 0; index < mono.length; index++) {
            mono[index] += samples[index] / channels.length;
        }
    }
    return mono;
}

/** The RMS of each `window` samples. */
export function envelopeOf(samples: Samples, window: number): Samples {
    const envelope = new Float32Array(Math.ceil(samples.length / window));
    for (let step = 0; step < envelope.length; step++) {
        const end = Math.min(samples.length, (step + 1) * window);
        let energy = 0;
        for (let index = step * window; index < end; index++) {
            energy += samples[index] * samples[index];
        }
        envelope[step] = Math.sqrt(energy / (end - step * window));
    }
    return envelope;
}

export function peakOf(samples: Samples): number {
    let peak = 0;
    for (let index = 0; index < samples.length; index++) {
        const size = samples[index] < 0 ? -samples[index] : samples[index];
        peak = size > peak ? size : peak;
    }
    return peak;
}

/** The indices of the first value whose size is `threshold` or more, and of the one after the last. */
export function spanAbove(values: Samples, threshold: number): [number, number] {
    let from = 0;
    let to = values.length;
    while (from < to - 1 && Math.abs(values[from]) < threshold) {
        from++;
    }
    while (to > from + 1 && Math.abs(values[to - 1]) < threshold) {
        to--;
    }
    return [from, to];
}

/** In place. A filter, not the mean: the offset of real recordings drifts, and is absent from their padding. */
export function removeDcOffset(samples: Samples, sampleRate: number): void {
    const opening = samples.subarray(0, Math.ceil(0.004 * sampleRate));
    const resting = mean(opening);
    // A recording that opens with its attack does not show its offset there.
    const opensAtRest = peakOf(opening.map((sample) => sample - resting)) < 0.02 * peakOf(samples);
    const leak = (2 * Math.PI * DC_CUTOFF) / sampleRate;
    let offset = opensAtRest ? resting : mean(samples);
    for (let index = 0; index < samples.length; index++) {
        samples[index] -= offset;
        offset += leak * samples[index];
    }
}

/** A copy of the samples `from` up to `to`, faded in and out over so many samples. */
export function cut(samples: Samples, from: number, to: number, fadeIn: number, fadeOut: number): Samples {
    const piece = samples.slice(from, to);
    const half = piece.length >> 1;
    for (let index = 0, length = Math.min(fadeIn, half); index < length; index++) {
        piece[index] *= index / length;
    }
    for (let index = 0, length = Math.min(fadeOut, half); index < length; index++) {
        piece[piece.length - 1 - index] *= index / length;
    }
    return piece;
}
