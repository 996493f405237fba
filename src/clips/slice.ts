import { mean } from "../core/statistics.js";
import { envelopeOf, peakOf, type Samples } from "./samples.js";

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
export function findSliceStarts(samples: Samples, sampleRate: number): number[] {
    const window = Math.round(STEP * sampleRate);
    // Slopes, not levels: the hum and rumble of a field recording can be as loud as its steps.
    const sharp = envelopeOf(
        samples.map((sample, index) => sample - (samples[index - 1] ?? 0)),
        window,
    );
    const smooth = sharp.map((_, index) => mean(sharp.subarray(Math.max(0, index - 1), index + 2)));
    const spacing = Math.round(Math.min(SAME_STEP * findPace(smooth), LONGEST_HEEL_TO_TOE / STEP));

    const starts: number[] = [];
    let previousPeak = -1;
    for (const peak of findPeaks(smooth, spacing)) {
        const from = Math.max(previousPeak + 1, peak - spacing);
        const lull = from === 0 ? 0 : Math.min(...smooth.subarray(from, peak + 1));
        if (smooth[peak] >= LEAST_RISE * lull) {
            const lullAt = from === 0 ? 0 : smooth.indexOf(lull, from);
            const top = peakOf(sharp.subarray(lullAt, peak + 2));
            const attack = sharp.findIndex((level, at) => at >= lullAt && level >= lull + ATTACK_SHARE * (top - lull));
            starts.push(Math.max(0, Math.round((attack - 0.5) * window)));
            previousPeak = peak;
        }
    }
    return starts.length > 0 ? starts : [0];
}

/** The indices, in order, of the highest peaks that lie more than `spacing` apart. */
function findPeaks(envelope: Samples, spacing: number): number[] {
    const faintest = FAINTEST_STEP * peakOf(envelope);
    const isPeak = (at: number): boolean =>
        envelope[at] > faintest && envelope[at] >= peakOf(envelope.subarray(Math.max(0, at - 1), at + 2));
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
function findPace(envelope: Samples): number {
    // The root evens out loud and soft steps.
    const levels = envelope.map(Math.sqrt);
    const middle = mean(levels);
    const likeness = new Float32Array(Math.round(SLOWEST_PACE / STEP) + 2).map((_, lag) => {
        let sum = 0;
        for (let index = lag; index < levels.length; index++) {
            sum += (levels[index] - middle) * (levels[index - lag] - middle);
        }
        return sum;
    });
    const fastest = Math.round(FASTEST_PACE / STEP);
    const isPeak = (lag: number): boolean => likeness[lag] >= likeness[lag - 1] && likeness[lag] > likeness[lag + 1];
    const peaks = [...likeness.keys()].filter((lag) => lag >= fastest && isPeak(lag));
    const enough = Math.max(0.15 * likeness[0], 0.6 * Math.max(...peaks.map((lag) => likeness[lag])));
    return peaks.find((lag) => likeness[lag] >= enough) ?? 2 * fastest;
}
