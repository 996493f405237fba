import type { ILoopPoints } from "../../core/clip.js";
import type { Random } from "../../core/random.js";
import { Glide } from "./glide.js";
import type { Timeline } from "./timeline.js";
import { Wobble } from "./wobble.js";

/** Feeds one clip into a chain. Times are on the context's timeline. */
export interface IPlayer {
    /** Called every frame. */
    update(rate: number, now: number): void;
    stop(at: number): void;
}

/** Plays a buffer as it is, once or round and round. */
export class PlainPlayer implements IPlayer {
    private readonly source: AudioBufferSourceNode;
    private loopRate: Glide | null = null;

    constructor(
        private readonly timeline: Timeline,
        into: AudioNode,
        buffer: AudioBuffer,
        private readonly loop: boolean | ILoopPoints,
        offset: number,
        private rate: number,
        now: number,
    ) {
        const source = timeline.context.createBufferSource();
        source.buffer = buffer;
        if (loop) {
            source.loop = true;
        }
        if (typeof loop === "object") {
            source.loopStart = loop.start;
            source.loopEnd = loop.end;
        }
        if (rate !== 1) {
            source.playbackRate.value = rate;
        }
        source.connect(into);
        source.start(now, offset);
        this.source = source;
    }

    update(rate: number, now: number): void {
        if (rate === this.rate) {
            this.loopRate?.glide(rate, now);
        } else if (this.loop) {
            this.loopRate ??= new Glide(this.source.playbackRate, this.timeline.isOffline, 0.04, 0, this.rate);
            this.loopRate.glide(rate, now);
        } else {
            // At once, or its computed end would be wrong.
            this.source.playbackRate.setValueAtTime(rate, now);
        }
        this.rate = rate;
    }

    stop(at: number): void {
        this.source.stop(at);
    }
}

/** The most seconds over which a run-down fades in. */
const RUN_DOWN_FADE = 0.05;

/** Plays a start-up, goes round the loop after it, and on request passes to the run-down. */
export class MarkedLoopPlayer implements IPlayer {
    private readonly output: GainNode;
    private readonly loopFader: GainNode;
    private readonly looping: PlainPlayer;
    private runningDown: PlainPlayer | null = null;

    constructor(
        private readonly timeline: Timeline,
        into: AudioNode,
        private readonly buffer: AudioBuffer,
        private readonly points: ILoopPoints,
        offset: number,
        rate: number,
        now: number,
    ) {
        this.output = timeline.context.createGain();
        this.loopFader = timeline.context.createGain();
        this.loopFader.connect(this.output).connect(into);
        this.looping = new PlainPlayer(timeline, this.loopFader, buffer, points, offset, rate, now);
    }

    update(rate: number, now: number): void {
        this.looping.update(rate, now);
        this.runningDown?.update(rate, now);
    }

    /** Call at most once, and before `stop`. The loop fades out over `seconds`. */
    runDown(rate: number, at: number, seconds: number): void {
        this.loopFader.gain.setValueAtTime(1, at).linearRampToValueAtTime(0, at + seconds);
        this.looping.stop(at + seconds);
        const fader = this.timeline.context.createGain();
        fader.gain.value = 0;
        fader.gain.setValueAtTime(0, at).linearRampToValueAtTime(1, at + Math.min(seconds, RUN_DOWN_FADE));
        fader.connect(this.output);
        this.runningDown = new PlainPlayer(this.timeline, fader, this.buffer, false, this.points.end, rate, at);
    }

    stop(at: number): void {
        (this.runningDown ?? this.looping).stop(at);
        // A loop that is still fading cannot be stopped again, and must not be heard in the chain's next sound.
        this.output.gain.setValueAtTime(0, at);
    }
}

/** The linear gains, and the most seconds into its buffer, at which a twin starts. */
const TWIN_GAINS = [0.2, 0.42] as const;
const TWIN_SHIFT = 0.005;

/** Adds a quieter take of the same modes, out of phase. Each mode comes out stronger or weaker, at its own pitch. */
export class TwinPlayer implements IPlayer {
    private readonly players: IPlayer[];

    constructor(
        main: IPlayer,
        timeline: Timeline,
        into: AudioNode,
        buffer: AudioBuffer,
        random: Random,
        rate: number,
        now: number,
    ) {
        const fader = timeline.context.createGain();
        fader.gain.value = random.between(...TWIN_GAINS) * (random.next() < 0.5 ? -1 : 1);
        fader.connect(into);
        const shift = TWIN_SHIFT * random.between(0.2, 1);
        this.players = [main, new PlainPlayer(timeline, fader, buffer, false, shift, rate, now)];
    }

    update(rate: number, now: number): void {
        this.players.forEach((player) => player.update(rate, now));
    }

    stop(at: number): void {
        this.players.forEach((player) => player.stop(at));
    }
}

/** Seconds. */
const GRAIN_FADE = 0.04;
const SHORTEST_GRAIN = 0.08;
const LONGEST_GRAIN = 0.7;
/** Hertz above which `treble` acts. */
const TREBLE_FREQUENCY = 1000;

/** What excites a slide or a roll. Its player reads it at each update. */
export interface IRubbing {
    /** Hertz at which it swells and sinks. One that starts at 0 stays even. */
    readonly turnRate: number;
    /** Linear gain. The faster bumps pass, the higher the resonances that they excite. */
    readonly treble: number;
    /** A creak's take for its present speed. Undefined for other sounds, and while that take is being made. */
    readonly pacedBuffer: AudioBuffer | undefined;
}

/** Plays random stretches of a looping buffer, one fading into the next, so that nothing in it comes round in time. */
export class GrainPlayer implements IPlayer {
    private grain: { player: PlainPlayer; gain: AudioParam } | null = null;
    /** When the grain may give way to another take, and when it must give way. */
    private freeAt = 0;
    private nextAt = 0;
    private readonly wobble: Wobble | null;
    private readonly shelf: BiquadFilterNode;
    private readonly shelfGain: Glide;

    constructor(
        private readonly timeline: Timeline,
        into: AudioNode,
        private buffer: AudioBuffer,
        private readonly random: Random,
        rate: number,
        now: number,
        private readonly rubbing: IRubbing,
    ) {
        this.wobble = rubbing.turnRate > 0 ? new Wobble(timeline, into) : null;
        const shelf = (this.shelf = timeline.context.createBiquadFilter());
        shelf.type = "highshelf";
        shelf.frequency.value = TREBLE_FREQUENCY;
        shelf.connect(this.wobble?.input ?? into);
        this.shelfGain = new Glide(shelf.gain, timeline.isOffline, 0, 0.5, 0);
        this.update(rate, now);
    }

    update(rate: number, now: number): void {
        this.wobble?.update(this.rubbing.turnRate, now);
        this.shelfGain.glide(20 * Math.log10(this.rubbing.treble), now);
        const buffer = (now >= this.freeAt && this.rubbing.pacedBuffer) || this.buffer;
        if (this.grain && now < this.nextAt && buffer === this.buffer) {
            this.grain.player.update(rate, now);
            return;
        }
        this.buffer = buffer;
        const { duration } = buffer;
        const { random, timeline } = this;
        const { lead } = timeline;
        const fader = timeline.context.createGain();
        if (this.grain) {
            crossfade(this.grain.gain, 1, 0, now + lead);
            this.grain.player.stop(now + lead + GRAIN_FADE);
            fader.gain.value = 0;
            crossfade(fader.gain, 0, 1, now + lead);
        }
        fader.connect(this.shelf);
        const player = new PlainPlayer(timeline, fader, buffer, true, random.between(0, duration), rate, now);
        this.grain = { player, gain: fader.gain };
        const longest = Math.min(LONGEST_GRAIN, (0.7 * duration) / rate);
        this.freeAt = now + SHORTEST_GRAIN;
        this.nextAt = now + Math.max(SHORTEST_GRAIN, longest * random.between(0.4, 1));
    }

    stop(at: number): void {
        // No new grain starts during a fade: this one loops until its end.
        this.freeAt = this.nextAt = Infinity;
        this.grain?.player.stop(at);
        this.wobble?.stop(at);
    }
}

/** Equal power, as two stretches of noise do not add up in phase. */
function crossfade(gain: AudioParam, from: number, to: number, now: number): void {
    gain.setValueAtTime(from, now)
        .linearRampToValueAtTime(Math.SQRT1_2, now + GRAIN_FADE / 2)
        .linearRampToValueAtTime(to, now + GRAIN_FADE);
}
