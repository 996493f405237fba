import { envelopeOf, meanOf, peakOf, type Samples } from "./samples.js";

/** Seconds per value of the envelope. */
const STEP = 0.01;
/** Seconds between two steps, from a sprint to a stroll. */
const FASTEST_PACE = 0.18;
const SLOWEST_PACE = 1.2;
/** Peaks closer than this share of the pace are the heel and toe of one step. */
const SAME_STEP = 0.6;
/** A step reaches this share of the loudest one, and this many times the lull before it. */
const FAINTEST_STEP = 0.1;
const LEAST_RISE = 2;

/** The index of the sample at which each step of a long recording begins. There is always at least one. */
export function findSliceStarts(samples: Samples, sampleRate: number): number[] {
    const window = Math.round(STEP * sampleRate);
    const raw = envelopeOf(samples, window);
    const envelope = raw.map((_, index) => meanOf(raw.subarray(Math.max(0, index - 1), index + 2)));
    const spacing = Math.round(SAME_STEP * findPace(envelope));
    const faintest = FAINTEST_STEP * peakOf(envelope);

    const starts: number[] = [];
    let previousPeak = -Infinity;
    envelope.forEach((level, peak) => {
        const around = envelope.subarray(Math.max(0, peak - spacing), peak + spacing + 1);
        if (level < faintest || peak - previousPeak <= spacing || level < peakOf(around)) {
            return;
        }
        let lull = peak;
        for (let index = peak; index > Math.max(-1, previousPeak); index--) {
            lull = envelope[index] < envelope[lull] ? index : lull;
        }
        if (starts.length === 0 || level >= LEAST_RISE * envelope[lull]) {
            // A noisy floor may hide the attack from the trimming that follows, so start where the rise does.
            const risen = envelope[lull] + 0.2 * (level - envelope[lull]);
            const rise = lull + envelope.subarray(lull).findIndex((value) => value >= risen);
            starts.push(starts.length === 0 && lull === 0 && rise <= 1 ? 0 : Math.max(0, rise - 1) * window);
            previousPeak = peak;
        }
    });
    return starts.length > 0 ? starts : [0];
}

/** Values of the envelope from one step to the next: the shortest lag at which it is much like itself. */
function findPace(envelope: Samples): number {
    // The root evens out loud and soft steps.
    const levels = envelope.map(Math.sqrt);
    const mean = meanOf(levels);
    const likeness = new Float32Array(Math.round(SLOWEST_PACE / STEP) + 2).map((_, lag) => {
        let sum = 0;
        for (let index = lag; index < levels.length; index++) {
            sum += (levels[index] - mean) * (levels[index - lag] - mean);
        }
        return sum;
    });
    const fastest = Math.round(FASTEST_PACE / STEP);
    const isPeak = (lag: number): boolean => likeness[lag] >= likeness[lag - 1] && likeness[lag] > likeness[lag + 1];
    const peaks = [...likeness.keys()].filter((lag) => lag >= fastest && isPeak(lag));
    const enough = Math.max(0.15 * likeness[0], 0.6 * Math.max(...peaks.map((lag) => likeness[lag])));
    return peaks.find((lag) => likeness[lag] >= enough) ?? 2 * fastest;
}
