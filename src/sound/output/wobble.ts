import { Glide } from "./glide.js";
import type { Timeline } from "./timeline.js";

/** The share by which the level swings either way. */
const DEPTH = 0.4;
/** Hertz. Faster, it would be a buzz with a pitch of its own. */
const FASTEST = 70;

/** Makes a roll swell and sink once a turn. A marble turns faster than frames come, so an oscillator does it. */
export class Wobble {
    readonly input: GainNode;
    private running: { oscillator: OscillatorNode; frequency: Glide } | null = null;
    private isStopped = false;

    constructor(
        private readonly timeline: Timeline,
        into: AudioNode,
    ) {
        this.input = timeline.context.createGain();
        this.input.connect(into);
    }

    update(hertz: number, now: number): void {
        if (!(hertz > 0) || this.isStopped) {
            return;
        }
        hertz = Math.min(hertz, FASTEST);
        if (!this.running) {
            const { context, isOffline } = this.timeline;
            const oscillator = context.createOscillator();
            const depth = context.createGain();
            oscillator.frequency.value = hertz;
            depth.gain.value = DEPTH;
            oscillator.connect(depth).connect(this.input.gain);
            oscillator.start(now);
            this.running = { oscillator, frequency: new Glide(oscillator.frequency, isOffline, 0.1, 0, hertz) };
        }
        this.running.frequency.glide(hertz, now);
    }

    stop(at: number): void {
        this.isStopped = true;
        this.running?.oscillator.stop(at);
    }
}
