import { clamp } from "../../core/range.js";

/** When a walker with no animation takes its next step. */
interface ICadence {
    /** The share of a stride covered since the last step. */
    strides: number;
    /** Seconds until the next step may fall. */
    wait: number;
}

/** From a stand, the first foot comes down after half a stride. */
export function standingCadence(): ICadence {
    return { strides: 0.5, wait: 0 };
}

/** Metres per step of a person at `speed` metres per second: 0.75 at a walk, 1.55 at 5 m/s. */
export function naturalStride(speed: number): number {
    return clamp(0.44 + 0.222 * speed, 0.5, Infinity);
}

/** Adds `meters` of ground covered, and tells whether a step falls. */
export function advanceByDistance(cadence: ICadence, meters: number, stride: number): boolean {
    cadence.strides += clamp(meters / stride, 0, 1);
    const steps = cadence.strides >= 1;
    if (steps) {
        cadence.strides -= 1;
    }
    return steps;
}

/** Adds `seconds`, and tells whether a step falls. Starting and stopping never brings two closer than `interval`. */
export function advanceByTime(cadence: ICadence, seconds: number, interval: number, isMoving: boolean): boolean {
    const wasWaiting = cadence.wait > 0;
    // The game may have shortened the interval since the last step, even from infinity.
    cadence.wait = (interval < cadence.wait ? interval : cadence.wait) - seconds;
    if (cadence.wait > 0 || !isMoving) {
        return false;
    }
    // Carrying the overshoot keeps the rhythm true at any frame rate.
    cadence.wait = clamp(interval + (wasWaiting ? cadence.wait : 0), 0, Infinity);
    return true;
}
