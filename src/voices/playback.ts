import type { Random } from "../core/random.js";
import { distanceCutoff } from "../acoustics/attenuation.js";
import type { Chain } from "../output/chains.js";
import { DECAY_STEP, type IClip } from "../clips/clip.js";
import { GrainPlayer, PlainPlayer, type IPlayer } from "../output/players.js";
import type { Voice } from "./voice.js";

/** A voice's time in the mix: its clip running through a chain. */
export class Playback {
    private readonly player: IPlayer;
    /** Seconds into the clip at the time `since`. */
    private offset: number;
    private since: number;

    constructor(
        private readonly voice: Voice,
        private readonly clip: IClip,
        readonly chain: Chain,
        random: Random,
        gain: number,
        private rate: number,
        now: number,
    ) {
        this.offset = voice.resumeAt;
        this.since = now;
        chain.cutoff.jump(this.cutoff(), now);
        chain.panner.aim(voice.place, now, "jump");
        const startsAtAttack = !voice.isLoop && this.offset === 0;
        chain.gain.jump(startsAtAttack ? gain : 0, now);
        chain.gain.glide(gain, now);
        this.player =
            voice.request.source.use === "texture"
                ? new GrainPlayer(chain.output, chain.input, clip.buffer, random, rate, now)
                : new PlainPlayer(chain.output, chain.input, clip.buffer, voice.isLoop, this.offset, rate, now);
    }

    /** Computed, since an offline context reports no end while the scene is stepped. */
    get endsAt(): number {
        return this.voice.isLoop ? Infinity : this.since + (this.clip.seconds - this.offset) / this.rate;
    }

    /** Seconds into the clip. */
    offsetAt(now: number): number {
        return (this.offset + (now - this.since) * this.rate) % this.clip.seconds;
    }

    /** From 1 down to 0, as a one-shot dies away. */
    strengthAt(now: number): number {
        return this.voice.isLoop ? 1 : (this.clip.decay[Math.floor(this.offsetAt(now) / DECAY_STEP)] ?? 0);
    }

    update(gain: number, rate: number, now: number): void {
        if (rate !== this.rate) {
            this.offset = this.offsetAt(now);
            this.since = now;
            this.rate = rate;
        }
        this.player.update(rate, now);
        this.chain.gain.glide(gain, now);
        if (this.voice.isInRange) {
            this.chain.cutoff.glide(this.cutoff(), now);
            this.chain.panner.aim(this.voice.place, now, "glide");
        }
    }

    fadeOut(now: number, seconds: number): void {
        this.chain.gain.fadeOut(now, seconds);
        this.player.stop(now + seconds);
    }

    private cutoff(): number {
        const { cutoff, distance, request } = this.voice;
        return Math.min(cutoff, distanceCutoff(distance, request.attenuation), this.chain.highestCutoff);
    }
}
