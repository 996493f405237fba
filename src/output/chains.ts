import { Glide } from "./glide.js";
import type { Output } from "./output.js";
import { HrtfPanner, StereoPanner, type IPanner } from "./panners.js";

/** `placed` is mixed to mono and panned; `touch-loop` too, and it needs frames to stay open; `background` is as recorded. */
export type Route = "placed" | "touch-loop" | "background";

/** Seconds for which an unused chain stays connected. Connecting costs the frame; staying costs the audio thread. */
const IDLE_SECONDS = 2;
/** Seconds for the filter to ring out and for a source that started late to end, before a chain is used again. */
const SETTLE_SECONDS = 0.03;

/** The nodes through which one voice plays: low-pass, gain, panner. */
export class Chain {
    readonly input: BiquadFilterNode;
    readonly cutoff: Glide;
    /** Hertz. A low-pass rings when its cutoff moves near half the sample rate. */
    readonly highestCutoff: number;
    readonly gain: Glide;
    readonly panner: IPanner;
    /** When its last sound is over. */
    freeAt = 0;
    isConnected = false;

    constructor(
        readonly output: Output,
        readonly route: Route,
        useHrtf: boolean,
    ) {
        const { context, isOffline } = output;
        const filter = context.createBiquadFilter();
        // For a low-pass, Q is in decibels: -3 has no peak.
        filter.Q.value = -3;
        if (route !== "background") {
            filter.channelCount = 1;
            filter.channelCountMode = "explicit";
        }
        const gain = context.createGain();
        this.input = filter;
        this.highestCutoff = 0.45 * context.sampleRate;
        this.cutoff = new Glide(filter.frequency, isOffline, 0.4);
        this.gain = new Glide(gain.gain, isOffline, 0.15);
        this.panner = useHrtf && route !== "background" ? new HrtfPanner(output) : new StereoPanner(output);
        filter.connect(gain).connect(this.panner.node);
    }
}

/** Grows on demand, and takes chains back for the time at which they fall silent. */
export class ChainPool {
    private readonly spare: Record<Route, Chain[]> = { placed: [], "touch-loop": [], background: [] };
    private nextSweep = 0;

    constructor(
        private readonly output: Output,
        private readonly useHrtf: boolean,
    ) {}

    take(route: Route, now: number): Chain {
        const spare = this.spare[route];
        // The latest first, so that the others grow idle and are disconnected.
        let index = spare.length - 1;
        while (index >= 0 && spare[index].freeAt > now) {
            index--;
        }
        const chain = index >= 0 ? spare.splice(index, 1)[0] : new Chain(this.output, route, this.useHrtf);
        if (!chain.isConnected) {
            chain.panner.node.connect(route === "touch-loop" ? this.output.frameBus : this.output.bus);
            chain.isConnected = true;
        }
        return chain;
    }

    giveBack(chain: Chain, silentAt: number): void {
        chain.freeAt = silentAt + SETTLE_SECONDS;
        this.spare[chain.route].push(chain);
    }

    /** An offline graph is rendered after the scene has run, so nothing may leave it. */
    disconnectIdle(now: number): void {
        if (this.output.isOffline || now < this.nextSweep) {
            return;
        }
        this.nextSweep = now + IDLE_SECONDS / 4;
        for (const chains of Object.values(this.spare)) {
            for (const chain of chains) {
                if (chain.isConnected && now > chain.freeAt + IDLE_SECONDS) {
                    chain.panner.node.disconnect();
                    chain.isConnected = false;
                }
            }
        }
    }
}
