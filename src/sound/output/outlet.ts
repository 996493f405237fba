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
    readonly sum: AudioNode;
    /** They close by themselves when frames stop, since no code then runs to stop a slide. */
    private readonly gates: GainNode[] = [];
    private readonly pools: Record<Route, Chain[]> = { placed: [], gated: [], background: [] };
    private openUntil = -Infinity;
    private nextSweep = 0;

    constructor(
        private readonly timeline: Timeline,
        /** For sounds that have a place. Null for stereo panning. */
        readonly createPanner: CreatePanner | null,
        /** Another outlet's sum, to share its limiter. */
        into?: AudioNode,
    ) {
        ({ input: this.sum, output: this.node } = into
            ? { input: into, output: into }
            : createLimiter(timeline.context));
        this.addGate(this.sum);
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
        const from = now + this.timeline.lead;
        const until = now + STALL_HOLD;
        for (const { gain } of this.gates) {
            if (from < this.openUntil) {
                gain.cancelScheduledValues(this.openUntil);
            } else {
                // Cancelling a ramp that has begun would make it jump, so it runs out first.
                const closedAt = Math.max(from, this.openUntil + STALL_FADE);
                gain.setValueAtTime(0, closedAt).linearRampToValueAtTime(1, closedAt + STALL_FADE / 3);
            }
            gain.setValueAtTime(1, until).linearRampToValueAtTime(0, until + STALL_FADE);
        }
        this.openUntil = until;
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

    protected addGate(into: AudioNode): AudioNode {
        const gate = this.timeline.context.createGain();
        gate.gain.value = 0;
        gate.connect(into);
        this.gates.push(gate);
        return gate;
    }

    protected createChain(route: Route): Chain {
        return new Chain(...this.partsOf(route));
    }

    protected partsOf(route: Route): ConstructorParameters<typeof Chain> {
        const { timeline } = this;
        const isPlaced = route !== "background";
        const panner = this.createPanner && isPlaced ? this.createPanner(timeline) : new StereoPanner(timeline);
        return [timeline, panner, isPlaced, route === "gated" ? this.gates[0] : this.sum, this.pools[route]];
    }
}
