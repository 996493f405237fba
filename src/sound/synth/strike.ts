import type { Samples } from "./take.js";

/** A decaying sine. */
export interface IMode {
    /** Hertz. */
    readonly frequency: number;
    /** Per second. */
    readonly decay: number;
    /** Its linear amplitude at the start. */
    readonly level: number;
}

/** A recorded strike, taken apart. It is plain data, so that it can pass between threads. */
export interface IStrike {
    /** Empty for a dull thud. */
    readonly modes: readonly IMode[];
    /** One channel, the blow: all that the modes do not account for. */
    readonly channels: Samples[];
    readonly sampleRate: number;
    /** Seconds from its start to the middle of its energy. */
    readonly meanTime: number;
}
