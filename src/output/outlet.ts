import { Chain } from "./chain.js";
import { createLimiter } from "./limiter.js";
import { StereoPanner, type CreatePanner } from "./panner.js";
import type { Timeline } from "./timeline.js";

/** `placed` is mixed to mono and panned; `gated` too, and it is heard only while frames come; `background` is as recorded. */
export type Route = "placed" | "gated" | "background";

/** Seconds without a frame before the gate closes, and the length of that fade. */
const STALL_HOLD = 0.15;
const STALL_FADE = 0.03;
/** Seconds for which an unused chain stays connected. Connecting costs the frame; staying costs the audio thread. */
const IDLE_SECONDS = 2;

/** One way out of Foley, to a bus or a node: a pool of chains, which grows on demand, and the limiter that sums them. */
export class Outlet {
    /** The limited sum. */
    readonly node: AudioNode;
    private readonly sum: AudioNode;
    /** Closes by itself when frames stop coming: nothing would stop a slide then. */
    private readonly gate: GainNode;
    private readonly pools: Record<Route, Chain[]> = { placed: [], gated: [], background: [] };
    private openUntil = -Infinity;
    private nextSweep = 0;

    constructor(
        private readonly timeline: Timeline,
        /** For sounds that have a place. Null for stereo panning. */
        private readonly createPanner: CreatePanner | null,
    ) {
        ({ input: this.sum, output: this.node } = createLimiter(timeline.context));
        this.gate = timeline.context.createGain();
        this.gate.gain.value = 0;
        this.gate.connect(this.sum);
    }

    takeChain(route: Route, now: number): Chain {
        const pool = this.pools[route];
        // The latest first, so that the others grow idle and are disconnected.
        let index = pool.length - 1;
        while (index >= 0 && pool[index].freeAt > now) {
            index--;
        }
        const spare = index >= 0 ? pool.splice(index, 1)[0] : null;
        if (spare?.panner.isReusable) {
            return spare;
        }
        spare?.disconnect();
        return this.createChain(route);
    }

    /** Puts off the closing of the gate. */
    holdGate(now: number): void {
        if (now + STALL_HOLD === this.openUntil) {
            return;
        }
        const { gain } = this.gate;
        const from = now + this.timeline.lead;
        if (from < this.openUntil) {
            gain.cancelScheduledValues(this.openUntil);
        } else {
            // Cancelling a ramp that has begun would make it jump, so it runs out first.
            const closedAt = Math.max(from, this.openUntil + STALL_FADE);
            gain.setValueAtTime(0, closedAt).linearRampToValueAtTime(1, closedAt + STALL_FADE / 3);
        }
        this.openUntil = now + STALL_HOLD;
        gain.setValueAtTime(1, this.openUntil).linearRampToValueAtTime(0, this.openUntil + STALL_FADE);
    }

    disconnectIdle(now: number): void {
        if (now < this.nextSweep) {
            return;
        }
        this.nextSweep = now + IDLE_SECONDS / 4;
        for (const chain of Object.values(this.pools).flat()) {
            if (now > chain.freeAt + IDLE_SECONDS) {
                chain.disconnect();
            }
        }
    }

    private createChain(route: Route): Chain {
        const { timeline } = this;
        const isPlaced = route !== "background";
        const panner = this.createPanner && isPlaced ? this.createPanner(timeline) : new StereoPanner(timeline);
        return new Chain(timeline, panner, isPlaced, route === "gated" ? this.gate : this.sum, this.pools[route]);
    }
}
