import { createLimiter } from "./limiter.js";

/** Seconds without a frame before the loops of touches fade, and the length of that fade. */
const STALL_HOLD = 0.15;
const STALL_FADE = 0.03;

/** The end of the graph, and the clock by which voices are scheduled. */
export class Output {
    readonly isOffline: boolean;
    /** Seconds by which a ramp is scheduled ahead. The audio thread runs in bursts, and a ramp that it meets late jumps. */
    readonly lead: number;
    /** Where voices connect. */
    readonly bus: AudioNode;
    /** Like `bus`, but it falls silent by itself when frames stop coming: nothing would stop a slide then. */
    readonly frameBus: GainNode;
    /** The limited sum. */
    readonly node: AudioNode;
    /** What holds `node` in Babylon's audio engine. */
    engineSource: { dispose(): void } | null = null;
    /** Seconds. An offline context's own clock stands still while the scene is stepped. */
    sceneTime = 0;
    private openUntil = -Infinity;

    constructor(readonly context: BaseAudioContext) {
        this.isOffline = "startRendering" in context;
        this.lead = this.isOffline ? 0 : 0.015;
        ({ input: this.bus, output: this.node } = createLimiter(context));
        this.frameBus = context.createGain();
        this.frameBus.gain.value = 0;
        this.frameBus.connect(this.bus);
    }

    /** Seconds on the context's timeline. */
    get now(): number {
        return this.isOffline ? this.sceneTime : this.context.currentTime;
    }

    get isLocked(): boolean {
        return !this.isOffline && this.context.state !== "running";
    }

    /** Puts off the fade of `frameBus`. */
    holdFrameBus(now: number): void {
        if (now + STALL_HOLD === this.openUntil) {
            return;
        }
        const { gain } = this.frameBus;
        if (now + this.lead < this.openUntil) {
            gain.cancelScheduledValues(this.openUntil);
        } else {
            // Cancelling a ramp that has begun would make it jump, so it runs out first.
            const closedAt = Math.max(now + this.lead, this.openUntil + STALL_FADE);
            gain.setValueAtTime(0, closedAt).linearRampToValueAtTime(1, closedAt + STALL_FADE / 3);
        }
        this.openUntil = now + STALL_HOLD;
        gain.setValueAtTime(1, this.openUntil).linearRampToValueAtTime(0, this.openUntil + STALL_FADE);
    }

    /** `tailSeconds` lets fading voices end first. An offline graph stays whole, for it is rendered afterwards. */
    dispose(tailSeconds: number): void {
        if (this.isOffline) {
            return;
        }
        const disconnect = (): void => (this.engineSource ? this.engineSource.dispose() : this.node.disconnect());
        if (tailSeconds > 0) {
            setTimeout(disconnect, tailSeconds * 1000);
        } else {
            disconnect();
        }
    }
}
