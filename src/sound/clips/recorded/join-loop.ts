import type { ILoopPoints } from "../../../core/clip.js";
import type { Work } from "../../synth/take.js";
import { cut, type Channels } from "../samples.js";

/** Seconds: the crossfade at the seam, and the fades at the two ends of the clip. */
const SEAM = 0.006;
const EDGE = 0.002;

/**
 * Fades the end of a loop into what leads up to its start, so that it goes round without a click and keeps its length.
 * Overwrites its input. Null if the loop is all of the clip, which leaves nothing to fade into.
 */
export function* joinLoop(
    channels: Channels,
    sampleRate: number,
    points: ILoopPoints,
): Work<{ channels: Channels; loop: ILoopPoints } | null> {
    const { length } = channels[0];
    const seam = Math.round(SEAM * sampleRate);
    const edge = Math.round(EDGE * sampleRate);
    const first = Math.min(length - 1, Math.round(points.start * sampleRate));
    const period = Math.min(length - first, Math.max(1, Math.round((points.end - points.start) * sampleRate)));
    // With too little before it, the loop moves later by the difference.
    const start = Math.min(Math.max(first, seam), length - period);
    const end = start + period;
    if (start < edge) {
        return null;
    }
    const overlap = Math.min(seam, start, period);
    for (const samples of channels) {
        for (let back = 1; back <= overlap; back++) {
            const share = 0.5 + 0.5 * Math.cos((Math.PI * (back - 1)) / overlap);
            samples[end - back] += share * (samples[start - back] - samples[end - back]);
        }
    }
    return {
        channels: yield* cut(channels, 0, length, edge, Math.min(edge, length - end)),
        loop: { start: start / sampleRate, end: end / sampleRate },
    };
}
