import type { ILoopPoints } from "../../../core/clip.js";
import type { RecordingCut } from "../job.js";

/** Seconds by which a point may overshoot, as times are typed to the millisecond. */
const ROUNDING = 0.001;

/**
 * A clip's loop, in seconds from its `start`; undefined if all of it repeats. `marked` is the file's own loop. Throws
 * for points of the clip's that cannot be played. A bad mark goes to `report`, and the file plays without it.
 */
export function findLoopPoints(
    { start = 0, end = Infinity, loopStart, loopEnd }: RecordingCut,
    duration: number,
    marked: ILoopPoints | undefined,
    report: (fault: string) => void,
): ILoopPoints | undefined {
    const last = Math.min(end, duration);
    const isWithin = (loop: ILoopPoints, from: number, to: number): boolean =>
        loop.start >= from - ROUNDING && loop.start < Math.min(loop.end, to) && loop.end <= to + ROUNDING;
    const describe = (loop: ILoopPoints): string =>
        `from ${loop.start.toFixed(3)} s to ${loop.end.toFixed(3)} s, must run forwards and end by ${last.toFixed(3)} s`;

    // A mark outside the cut belongs to another part of the file.
    const own = marked && isWithin(marked, start, last) ? marked : undefined;
    if (!own && loopStart === undefined && loopEnd === undefined) {
        if (marked && !isWithin(marked, 0, duration) && start === 0 && end >= duration) {
            report(`the loop marked in the file, ${describe(marked)}. Mark it again, or set "loopStart" and "loopEnd"`);
        }
        return undefined;
    }
    const loop = { start: loopStart ?? own?.start ?? start, end: loopEnd ?? own?.end ?? last };
    if (!isWithin(loop, start, last)) {
        throw new Error(`its loop, ${describe(loop)}. Set "loopStart" and "loopEnd" in seconds`);
    }
    return { start: Math.max(0, loop.start - start), end: Math.min(loop.end, last) - start };
}
