import { Random } from "../../core/random.js";
import { clamp } from "../../core/range.js";
import { Glide } from "./glide.js";
import type { Timeline } from "./timeline.js";

/** Seconds. No two have a simple ratio, so that their echoes seldom coincide. */
const DELAYS = [0.0179, 0.0233, 0.0283, 0.0331, 0.0389, 0.0443, 0.0503, 0.0577];
/** Samples that the engine adds to each loop: half way between Chromium's 128 and node-web-audio-api's none. */
const LOOP_LATENCY = 64;
/** Seconds of noise that smear each sound before the loops, for density, and in which that noise falls by 60 dB. */
const SMEAR = 0.06;
const SMEAR_DECAY = 0.1;
/** Hertz between the bands of 250 Hz, 1 kHz and 4 kHz. */
const CROSSOVERS = [500, 2000];
/** Seconds. */
const SHORTEST_DECAY = 0.05;
/** How far a band's decay may lie from the middle one's. The filters of a loop must never outweigh its loss. */
const SHORTEST_SHARE = 0.2;
const LONGEST_SHARE = 3;
/** A decay that changes by less than this share is left as it is. */
const NEGLIGIBLE = 0.03;
/** The factor by which a decay may change in one call. A gain and a shelf glide on different curves, and on a longer step their product passes 1. */
const MOST_STEP = 1.25;
/** Under 1, so that a room heard through a door keeps some width. */
const PAN_WIDTH = 0.6;

interface ILoop {
    readonly seconds: number;
    readonly gain: Glide;
    /** Decibels: the low shelf, then the high one. */
    readonly shelves: readonly Glide[];
}

/**
 * Eight delay lines that feed each other through a Householder matrix. Its decay is a set of gains, so it can glide,
 * where a convolver's buffer would hold the main thread for tens of milliseconds at each change.
 */
export class Reverb {
    /** Mono. The tail has about the energy of what is fed in, whatever its length. */
    readonly input: GainNode;
    private readonly output: StereoPannerNode;
    private readonly loops: ILoop[];
    private readonly drive: Glide;
    private readonly level: Glide;
    private readonly pan: Glide;
    private decay = [0, 0, 0];
    private wanted: Parameters<Reverb["tune"]> = [this.decay, 0, 0];
    private fedAt = -Infinity;
    private isConnected = false;

    constructor(
        private readonly timeline: Timeline,
        private readonly into: AudioNode,
    ) {
        const { context, isOffline } = timeline;
        const glideOf = (parameter: AudioParam, margin = 0): Glide => new Glide(parameter, isOffline, 0, margin);
        this.input = context.createGain();
        const smear = this.input.connect(createSmear(context));
        const mix = context.createGain();
        mix.gain.value = -2 / DELAYS.length;
        const ears = context.createChannelMerger(2);
        this.loops = DELAYS.map((seconds, index) => {
            const delay = context.createDelay(seconds + 0.01);
            // Between two samples a delay would average them, and dull each pass.
            delay.delayTime.value = Math.round(seconds * context.sampleRate) / context.sampleRate;
            const [low, high] = CROSSOVERS.map((hertz, band) => createShelf(context, band === 0, hertz));
            const gain = context.createGain();
            gain.gain.value = 0;
            smear.connect(delay).connect(low).connect(high).connect(gain).connect(delay);
            gain.connect(mix).connect(delay);
            gain.connect(ears, 0, index % 2);
            return {
                seconds: seconds + LOOP_LATENCY / context.sampleRate,
                gain: glideOf(gain.gain),
                shelves: [glideOf(low.gain), glideOf(high.gain)],
            };
        });
        const level = context.createGain();
        this.output = context.createStereoPanner();
        ears.connect(level).connect(this.output);
        this.drive = glideOf(this.input.gain);
        this.level = glideOf(level.gain);
        this.pan = glideOf(this.output.pan, 0.2);
    }

    /** Call while a sound is sent to it. Unfed, it leaves the graph once its tail is over, and costs nothing. */
    feed(): void {
        this.fedAt = this.timeline.now;
        if (!this.isConnected) {
            this.isConnected = true;
            this.apply("jump");
            this.output.connect(this.into);
        }
    }

    /** Call once a frame. `decay` is in seconds to fall by 60 dB, in three bands; `level` is a linear gain; `pan` is from -1 to 1. */
    tune(decay: readonly number[], level: number, pan: number): void {
        const { now, isOffline } = this.timeline;
        this.wanted = [decay, level, pan];
        if (this.isConnected && !isOffline && now > this.fedAt + 1.5 * Math.max(...this.decay) + 0.5) {
            this.isConnected = false;
            this.output.disconnect();
        } else if (this.isConnected) {
            this.apply("glide");
        }
    }

    private apply(move: "jump" | "glide"): void {
        const { now } = this.timeline;
        const [decay, level, pan] = this.wanted;
        this.level[move](level, now);
        this.pan[move](PAN_WIDTH * pan, now);
        const mid = Math.max(decay[1], SHORTEST_DECAY);
        const bands = decay.map((seconds, band) => {
            const wanted = band === 1 ? mid : clamp(seconds, SHORTEST_SHARE * mid, LONGEST_SHARE * mid);
            return move === "jump" ? wanted : clamp(wanted, this.decay[band] / MOST_STEP, this.decay[band] * MOST_STEP);
        });
        if (bands.every((seconds, band) => Math.abs(seconds - this.decay[band]) < NEGLIGIBLE * seconds)) {
            return;
        }
        this.decay = bands;
        let kept = 0;
        for (const { seconds, gain, shelves } of this.loops) {
            const [low, middle, high] = bands.map((length) => (-60 * seconds) / length);
            gain[move](10 ** (middle / 20), now);
            shelves[0][move](low - middle, now);
            shelves[1][move](high - middle, now);
            kept += 10 ** (middle / 10) / DELAYS.length;
        }
        this.drive[move](Math.sqrt((1 - kept) / Math.max(kept, 0.2) / DELAYS.length), now);
    }
}

/** Its gain is read once a block: worked out for every sample, it would cost several times as much. */
export function createShelf(context: BaseAudioContext, isLow: boolean, hertz: number): BiquadFilterNode {
    const shelf = context.createBiquadFilter();
    shelf.type = isLow ? "lowshelf" : "highshelf";
    shelf.frequency.value = hertz;
    shelf.gain.automationRate = "k-rate";
    return shelf;
}

function createSmear(context: BaseAudioContext): ConvolverNode {
    const { sampleRate } = context;
    const random = new Random(1);
    const noise = Float32Array.from(
        { length: Math.round(SMEAR * sampleRate) },
        (_, index) => random.between(-1, 1) * 1000 ** (-index / (SMEAR_DECAY * sampleRate)),
    );
    const size = Math.sqrt(noise.reduce((sum, sample) => sum + sample * sample, 0));
    const buffer = context.createBuffer(1, noise.length, sampleRate);
    buffer.copyToChannel(
        noise.map((sample) => sample / size),
        0,
    );
    const convolver = context.createConvolver();
    convolver.normalize = false;
    convolver.buffer = buffer;
    return convolver;
}
