/**
 * How much further than its last speed explains a thing may move, and still have travelled. What is plausible depends
 * on the thing: a drawer gains speed more slowly than a camera, and a networked walker arrives in bursts.
 */
export interface ITravelLimits {
    /** Multiplies the last speed. */
    readonly speedFactor: number;
    /** Metres per second that it may gain on top of that. */
    readonly extraSpeed: number;
    /** Metres that it may move in no time at all. */
    readonly extraMeters: number;
}

/**
 * Whether a move of `meters` in `seconds` put a thing somewhere else, rather than took it there. Such a move is no
 * speed, and makes no sound. A move that is NaN counts as a teleport, so that the NaN spreads no further.
 *
 * @param lastSpeed Metres per second before the move.
 */
export function isTeleport(meters: number, seconds: number, lastSpeed: number, limits: ITravelLimits): boolean {
    return !(meters <= limits.extraMeters + (limits.speedFactor * lastSpeed + limits.extraSpeed) * seconds);
}

const CUT: ITravelLimits = { speedFactor: 0, extraSpeed: 0, extraMeters: 3 };

/** Whether a sound is set anew, with no glide: after a teleport or a camera cut, or a second with no update. */
export function isCut(meters: number, seconds: number): boolean {
    return seconds > 1 || isTeleport(meters, seconds, 0, CUT);
}
