import type { Node } from "@babylonjs/core/node.js";

import { A_FUNCTION, checkOptions, FINITE_FROM_ZERO } from "../../core/options.js";

/** Options of `acoustics`. Each strength is 1 by default, and 0 for none. */
export interface IFoleyAcousticsOptions {
    /** Multiplies the decibels that walls and corners take. */
    occlusion?: number;
    /** Linear gain on the reverb. */
    reverb?: number;
    /** Multiplies the speeds that bend the pitch of loops, and of sounds that follow a node. */
    doppler?: number;
    /** Return false for a node that sound is to pass through. Default: none. */
    blocks?: (node: Node) => boolean;
}

/** The acoustics of a running Foley. Its options may be changed at any time. */
export interface IFoleyAcoustics extends IFoleyAcousticsOptions {
    occlusion: number;
    reverb: number;
    doppler: number;
    /** The space around the first listener. */
    readonly room: {
        /** Seconds in which it dies by 60 dB, at 250 Hz, 1 kHz and 4 kHz. All 0 where no ray returns, as in a field. */
        readonly decay: readonly [low: number, mid: number, high: number];
    };
}

/** Null if acoustics is off. Throws for a wrong option. */
export function readAcousticsOptions(given: boolean | IFoleyAcousticsOptions = false): IFoleyAcousticsOptions | null {
    const options = given === true ? {} : given;
    if (options === false) {
        return null;
    }
    checkOptions("acoustics", options, {
        occlusion: FINITE_FROM_ZERO,
        reverb: FINITE_FROM_ZERO,
        doppler: FINITE_FROM_ZERO,
        blocks: A_FUNCTION,
    });
    return options;
}
