import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Glide } from "./glide.js";
import type { IPanner } from "./panner.js";
import type { Timeline } from "./timeline.js";

/** Seconds for the filter to ring out and for a source that started late to end, before a chain is used again. */
const SETTLE_SECONDS = 0.03;

/** What a level's acoustics adds to the steering of a voice. Gains are linear. */
export interface ISends {
    /** Decibels on the low band. */
    readonly bass: number;
    readonly dry: number;
    /** To the reverb of the listener's room, and to that of another room. */
    readonly near: number;
    readonly far: number;
}

/** Where a voice is heard from, and how. */
export interface ISteering {
    /** Metres right of, above and ahead of the listener. */
    readonly place: Vector3;
    /** Hertz. */
    readonly cutoff: number;
    readonly hearing: ISends | null;
}

/** The nodes through which one voice plays: low-pass, gain, panner. */
export class Chain {
    readonly input: BiquadFilterNode;
    readonly gain: Glide;
    /** When its last sound is over. */
    freeAt = 0;
    protected readonly level: GainNode;
    private isConnected = false;
    private readonly cutoff: Glide;
    /** Hertz. A low-pass rings when its cutoff moves near half the sample rate. */
    private readonly highestCutoff: number;

    constructor(
        readonly timeline: Timeline,
        readonly panner: IPanner,
        isMono: boolean,
        private readonly into: AudioNode,
        /** Where it goes back when its sound is over. */
        private readonly pool: Chain[],
    ) {
        const { context, isOffline } = timeline;
        const filter = context.createBiquadFilter();
        // For a low-pass, Q is in decibels: -3 has no peak.
        filter.Q.value = -3;
        if (isMono) {
            filter.channelCount = 1;
            filter.channelCountMode = "explicit";
        }
        const gain = (this.level = context.createGain());
        this.input = filter;
        this.highestCutoff = 0.45 * context.sampleRate;
        this.cutoff = new Glide(filter.frequency, isOffline, 0.4);
        this.gain = new Glide(gain.gain, isOffline, 0.15);
        filter.connect(gain).connect(panner.node);
    }

    steer({ place, cutoff }: ISteering, now: number, move: "jump" | "glide"): void {
        this.cutoff[move](Math.min(cutoff, this.highestCutoff), now);
        this.panner.aim(place, now, move);
    }

    /** Call after the first `steer`: an HRTF panner that runs before it starts out from straight ahead. */
    connect(): void {
        if (!this.isConnected) {
            this.plug(true);
        }
    }

    /** An offline graph is rendered after the scene has run, so nothing may leave it. */
    disconnect(): void {
        if (this.isConnected && !this.timeline.isOffline) {
            this.plug(false);
        }
    }

    release(silentAt: number): void {
        this.freeAt = silentAt + SETTLE_SECONDS;
        this.pool.push(this);
    }

    protected plug(isIn: boolean): void {
        this.isConnected = isIn;
        this.panner.node[isIn ? "connect" : "disconnect"](this.into);
    }
}
