import { DECAY_STEP, isLooped, type ClipUse, type IClip } from "../../core/clip.js";
import type { Random } from "../../core/random.js";
import type { Chain, ISteering } from "../output/chain.js";
import { NodePlayer } from "../output/node-player.js";
import {
    GrainPlayer,
    MarkedLoopPlayer,
    PlainPlayer,
    TwinPlayer,
    type IPlayer,
    type IRubbing,
} from "../output/players.js";

/** Seconds. Less than this after a loop is an editor's padding, and no run-down. */
const SHORTEST_RUN_DOWN = 0.02;

/** How a sound reaches the listener. A playback reads it at its start and at each update. */
export interface IHeard extends ISteering, IRubbing {
    readonly isInRange: boolean;
    /** Whether it has ever been out of range. If so, a loop's start-up has passed unheard. */
    readonly wasOutOfRange: boolean;
    /** Seconds into the clip at which to start. */
    readonly resumeAt: number;
}

/** One clip running through a chain. Times are seconds on the output's clock. */
export class Playback {
    private readonly player: IPlayer;
    /** False from the start of a run-down. */
    private isLoop: boolean;
    /** When the loop has faded out under its run-down. */
    private loopEndsAt = 0;
    private readonly seconds: number;
    /** Seconds into the clip at the time `since`. */
    private offset: number;
    private since: number;
    private fadeSeconds = 0;
    private silentAt = Infinity;
    /** A source is stopped once: node-web-audio-api throws at a second call. */
    private stopsAt: number | null = null;

    constructor(
        readonly chain: Chain,
        private readonly clip: IClip,
        twin: IClip | null,
        use: ClipUse,
        private readonly heard: IHeard,
        random: Random,
        private gain: number,
        private rate: number,
        now: number,
    ) {
        this.isLoop = isLooped(use);
        this.seconds = Math.max(clip.seconds, twin?.seconds ?? 0);
        this.offset = Math.max(heard.resumeAt, heard.wasOutOfRange ? (clip.loop?.start ?? 0) : 0);
        this.since = now;
        chain.steer(heard, now, "jump");
        const startsAtAttack = (!this.isLoop || clip.loop) && this.offset === 0;
        chain.gain.jump(startsAtAttack ? gain : 0, now);
        chain.gain.glide(gain, now);
        chain.connect();
        const { timeline, input } = chain;
        if (clip.node) {
            this.player = new NodePlayer(timeline, input, clip.node, now);
        } else if (use === "texture") {
            this.player = new GrainPlayer(timeline, input, clip.buffer, random, rate, now, heard);
        } else if (clip.loop) {
            this.player = new MarkedLoopPlayer(timeline, input, clip.buffer, clip.loop, this.offset, rate, now);
        } else {
            this.player = new PlainPlayer(timeline, input, clip.buffer, this.isLoop, this.offset, rate, now);
        }
        if (twin) {
            this.player = new TwinPlayer(this.player, timeline, input, twin.buffer, random, rate, now);
        }
    }

    /** Computed, since an offline context reports no end while the scene is stepped. */
    get endsAt(): number {
        const isCounted = !this.isLoop && this.fadeSeconds === 0;
        return isCounted
            ? Math.max(this.loopEndsAt, this.since + (this.seconds - this.offset) / this.rate)
            : this.silentAt;
    }

    /** Seconds into the clip. */
    offsetAt(now: number): number {
        const played = this.offset + (now - this.since) * this.rate;
        const { loop } = this.clip;
        if (!loop) {
            return played % this.seconds;
        }
        return this.isLoop && played >= loop.end
            ? loop.start + ((played - loop.start) % (loop.end - loop.start))
            : played;
    }

    /** From 1 down to 0, as a one-shot dies away. */
    strengthAt(now: number): number {
        return this.isLoop ? 1 : (this.clip.decay[Math.floor(this.offsetAt(now) / DECAY_STEP)] ?? 0);
    }

    update(gain: number, rate: number, now: number): void {
        const { chain, heard } = this;
        if (rate !== this.rate) {
            this.offset = this.offsetAt(now);
            this.since = now;
            this.rate = rate;
        }
        this.player.update(rate, now);
        if (this.fadeSeconds === 0) {
            chain.gain.glide(gain, now);
        } else if (gain !== this.gain) {
            chain.gain.fadeOut(now + chain.timeline.lead, this.silentAt, gain / this.fadeSeconds);
        }
        this.gain = gain;
        if (heard.isInRange) {
            chain.steer(heard, now, "glide");
        }
    }

    /** Makes a one-shot that has just begun at least this loud. If none of it has played yet, its attack rises too. */
    raise(gain: number, now: number): void {
        if (gain > this.gain) {
            this.chain.gain[now === this.since ? "jump" : "glide"](gain, now);
            this.gain = gain;
        }
    }

    /** Fades out over `seconds`. A loop's run-down starts at once, and plays to its end. */
    finish(now: number, seconds: number): void {
        const { player, clip } = this;
        const runDownAt = clip.loop?.end ?? clip.seconds;
        if (player instanceof MarkedLoopPlayer && clip.seconds - runDownAt >= SHORTEST_RUN_DOWN) {
            this.isLoop = false;
            this.offset = runDownAt;
            this.since = now + this.chain.timeline.lead;
            this.loopEndsAt = this.since + seconds;
            player.runDown(this.rate, this.since, seconds);
        } else {
            this.fadeOut(now, seconds);
        }
    }

    /** A second call can only shorten the fade. */
    fadeOut(now: number, seconds: number): void {
        const from = now + this.chain.timeline.lead;
        if (from + seconds < this.silentAt) {
            this.fadeSeconds = seconds;
            this.silentAt = from + seconds;
            this.chain.gain.fadeOut(from, this.silentAt);
        }
        if (this.stopsAt === null) {
            this.stopsAt = this.silentAt;
            this.player.stop(this.stopsAt);
        }
    }

    /** Hands the chain back, for use once its source has ended. */
    release(): void {
        this.chain.release(this.stopsAt ?? this.endsAt);
    }
}
