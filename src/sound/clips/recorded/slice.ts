import { mean } from "../../../core/statistics.js";
import type { Work } from "../../synth/take.js";
import { inBlocks } from "../blocks.js";
import { envelopeOf, peakOf, type Samples } from "../samples.js";

/** Seconds per value of the envelope. */
const STEP = 0.01;
/** Seconds between two steps, from a sprint to a stroll. */
const FASTEST_PACE = 0.18;
const SLOWEST_PACE = 1.2;
/** Peaks closer than this share of the pace, and than so many seconds, are the heel and toe of one step. */
const SAME_STEP = 0.55;
const LONGEST_HEEL_TO_TOE = 0.35;
/** A step reaches this share of the loudest one, and this many times the lull before it. */
const FAINTEST_STEP = 0.14;
const LEAST_RISE = 2;
/** The share of its rise from the lull at which a step's attack is. */
const ATTACK_SHARE = 0.35;

/** The index of the sample at which each step of a long recording begins. There is always at least one. */
export function* findSliceStarts(samples: Samples, sampleRate: number): Work<number[]> {
    const window = Math.round(STEP * sampleRate);
    // Slopes, not levels: the hum and rumble of a field recording can be as loud as its steps.
    const sharp = yield* envelopeOf(yield* slopesOf(samples), window);
    const smooth = new Float32Array(sharp.length);
    const averageNeighbours = (from: number, to: number): void => {
        for (let index = from; index < to; index++) {
            smooth[index] = mean(sharp.subarray(Math.max(0, index - 1), index + 2));
        }
    };
    yield* inBlocks(sharp.length, averageNeighbours, window);
    const spacing = Math.round(Math.min(SAME_STEP * (yield* findPace(smooth)), LONGEST_HEEL_TO_TOE / STEP));

    const starts: number[] = [];
    let previousPeak = -1;
    for (const peak of findPeaks(smooth, spacing)) {
        const from = Math.max(previousPeak + 1, peak - spacing);
        const lull = from === 0 ? 0 : Math.min(...smooth.subarray(from, peak + 1));
        if (smooth[peak] >= LEAST_RISE * lull) {
            const lullAt = from === 0 ? 0 : smooth.indexOf(lull, from);
            const top = peakOf(sharp.subarray(lullAt, peak + 2));
            const rise = sharp.subarray(lullAt).findIndex((level) => level >= lull + ATTACK_SHARE * (top - lull));
            starts.push(Math.max(0, Math.round((lullAt + rise - 0.5) * window)));
            previousPeak = peak;
        }
        yield;
    }
    return starts.length > 0 ? starts : [0];
}

function* slopesOf(samples: Samples): Work<Samples> {
    const slopes = new Float32Array(samples.length);
    yield* inBlocks(samples.length, (from, to) => {
        for (let index = from; index < to; index++) {
            slopes[index] = samples[index] - (index > 0 ? samples[index - 1] : 0);
        }
    });
    return slopes;
}

/** The indices, in order, of the highest peaks that lie more than `spacing` apart. */
function findPeaks(envelope: Samples, spacing: number): number[] {
    const faintest = FAINTEST_STEP * peakOf(envelope);
    const isPeak = (at: number): boolean =>
        envelope[at] > faintest && envelope[at] >= Math.max(envelope[at - 1] ?? 0, envelope[at + 1] ?? 0);
    const isTaken = new Uint8Array(envelope.length);
    const peaks: number[] = [];
    for (const peak of [...envelope.keys()].filter(isPeak).sort((a, b) => envelope[b] - envelope[a])) {
        if (!isTaken[peak]) {
            isTaken.fill(1, Math.max(0, peak - spacing), peak + spacing + 1);
            peaks.push(peak);
        }
    }
    return peaks.sort((a, b) => a - b);
}

/** Values of the envelope from one step to the next: the shortest lag at which it is much like itself. */
function* findPace(envelope: Samples): Work<number> {
    // The root evens out loud and soft steps.
    const levels = envelope.map(Math.sqrt);
    const middle = mean(levels);
    const likeness = new Float32Array(Math.round(SLOWEST_PACE / STEP) + 2);
    for (let lag = 0; lag < likeness.length; lag++) {
        yield;
        let sum = 0;
        for (let index = lag; index < levels.length; index++) {
            sum += (levels[index] - middle) * (levels[index - lag] - middle);
        }
        likeness[lag] = sum;
    }
    const fastest = Math.round(FASTEST_PACE / STEP);
    const isPeak = (lag: number): boolean => likeness[lag] >= likeness[lag - 1] && likeness[lag] > likeness[lag + 1];
    const peaks = [...likeness.keys()].filter((lag) => lag >= fastest && isPeak(lag));
    const enough = Math.max(0.15 * likeness[0], 0.6 * Math.max(...peaks.map((lag) => likeness[lag])));
    return peaks.find((lag) => likeness[lag] >= enough) ?? 2 * fastest;
}
