import type { Path } from "./trace.js";

/** A horizontal vector. */
export interface IFlat {
    readonly x: number;
    readonly z: number;
}

/** How the lowest point of a sole moves against the body, whichever point that is at the time. */
export interface ISoleMotion {
    /** At each sample, the clip's last included. */
    readonly heights: Float32Array;
    /** From each sample to the next. */
    readonly xMoves: Float32Array;
    readonly zMoves: Float32Array;
    /** The second moments of the moves, each counted by its length and not its square, so that one jerk does not dominate. */
    readonly spread: { readonly xx: number; readonly xz: number; readonly zz: number };
}

/** `travel` is the body's own move from each sample to the next. */
export function soleMotionOf(sole: readonly Path[], travel: IFlat): ISoleMotion {
    const count = sole[0].length / 3 - 1;
    const heights = new Float32Array(count + 1);
    const xMoves = new Float32Array(count);
    const zMoves = new Float32Array(count);
    const spread = { xx: 0, xz: 0, zz: 0 };
    for (let sample = 0, at = 0; sample <= count; sample++, at += 3) {
        let lowest = sole[0];
        for (let point = 1; point < sole.length; point++) {
            lowest = sole[point][at + 1] < lowest[at + 1] ? sole[point] : lowest;
        }
        heights[sample] = lowest[at + 1];
        if (sample < count) {
            const x = (xMoves[sample] = lowest[at + 3] - lowest[at] - travel.x);
            const z = (zMoves[sample] = lowest[at + 5] - lowest[at + 2] - travel.z);
            const length = Math.sqrt(x * x + z * z) || 1;
            spread.xx += (x * x) / length;
            spread.xz += (x * z) / length;
            spread.zz += (z * z) / length;
        }
    }
    return { heights, xMoves, zMoves, spread };
}
