// What the mixer knows of a level's acoustics, whose code is loaded on demand.
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IMixRules } from "../../core/mix-rules.js";
import type { ISends } from "../output/chain.js";
import type { Outlet } from "../output/outlet.js";

/** Where a sound comes from, and the things that make it. */
export interface IEmitter {
    /** World space. */
    readonly position: Vector3;
    readonly node: Node | null;
    /** Contacts and steps: what was touched, and the unit vector out of it. */
    readonly other?: Node | null;
    readonly normal?: Vector3;
}

/** A voice that has a place, measured by plain distance. */
export interface IPlacedVoice {
    readonly emitter: IEmitter;
    readonly rules: IMixRules;
    /** Whether its motion bends its pitch. */
    readonly isCarried: boolean;
}

/** How one voice reaches the listener through the level. */
export interface IHearing extends ISends {
    /** Linear gain at 1 kHz, for distance and walls together. */
    readonly gain: number;
    /** Hertz. */
    readonly cutoff: number;
    /** Multiplies the playback rate. */
    readonly rate: number;
    /**
     * Turns `place`, which is in metres right of, above and ahead of the listener, to where the sound is heard from.
     * `volume` is the voice's own linear gain. An area gives its `origin`, as the gliding of its emitter is no motion.
     */
    update(place: Vector3, volume: number, origin?: Vector3): void;
}

export interface IMedium {
    createHearing(voice: IPlacedVoice): IHearing;
    /** How far the first listener is shut off from the sky: 0 in the open, 1 in a shut room. */
    shelter(): number;
    /** Where voices with a hearing play. */
    outletOf(category: string): Outlet;
    /** Applies the volumes and pauses to the reverb. */
    remix(): void;
}
