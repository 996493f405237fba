import type { FoleyOutcome } from "../core/event.js";
import type { Random } from "../core/random.js";
import { clamp } from "../core/range.js";
import { findRoom } from "./budget.js";
import { ChainPool, type Route } from "../output/chains.js";
import { Headroom } from "./headroom.js";
import type { Listener } from "../acoustics/listener.js";
import type { Output } from "../output/output.js";
import { Playback } from "./playback.js";
import { MAX_RATE, MIN_RATE, type IVoiceHost, type Voice } from "./voice.js";
import { WaitingVoices } from "./waiting-voices.js";

/** What acts on every voice. */
export interface IMasterControls {
    volume: number;
    playbackRate: number;
    paused: boolean;
}

/** Seconds: the quickest fade that does not click. */
const QUICK_FADE = 0.02;
/** Seconds by which a one-shot may start late when its frame had no time left to synthesise it. */
const LONGEST_WAIT = 0.2;
/** Milliseconds without an update after which frames are taken to have stopped. */
const FRAME_AT_MOST = 100;
/** How much better than a sounding voice a waiting loop must be to take it. */
const RETURN_MARGIN = 1.5;

/** Decides which voices sound, and keeps them in step with the listener and the master controls. */
export class Mixer implements IVoiceHost {
    readonly sounding: Voice[] = [];
    readonly waiting = new WaitingVoices();
    readonly headroom = new Headroom();
    /** Kinds that keep their voices, at no gain. */
    readonly muted = new Set<string>();
    /** Voices that had to make way for another. */
    stolen = 0;
    /** One-shots for which there was no room. */
    dropped = 0;
    private readonly chains: ChainPool;
    private readonly lastStarts = new Map<string, number>();
    private batch = 0;
    private now = 0;
    private isLocked = false;
    private isTuningDue = false;
    private tuningTimer: ReturnType<typeof setTimeout> | undefined;

    constructor(
        readonly output: Output,
        readonly listener: Listener,
        private readonly master: Readonly<IMasterControls>,
        private readonly random: Random,
        readonly maxVoices: number,
        useHrtf: boolean,
    ) {
        this.chains = new ChainPool(output, useHrtf);
    }

    /** Call before measuring and starting the voices that begin together. */
    beginBatch(): void {
        this.batch++;
        this.listener.refresh();
        this.reclaim();
    }

    /** Takes back the voices that have ended. */
    reclaim(): void {
        const now = (this.now = this.output.now);
        this.isLocked = this.output.isLocked;
        for (let index = this.sounding.length - 1; index >= 0; index--) {
            const voice = this.sounding[index];
            const playback = voice.playback!;
            if (playback.endsAt <= now) {
                this.chains.giveBack(playback.chain, playback.endsAt);
                this.sounding.splice(index, 1);
                voice.playback = null;
                voice.isPlaying = false;
            } else {
                voice.loudness = voice.gain * playback.strengthAt(now);
            }
        }
    }

    /** Why a measured voice cannot sound, whatever the budget; null if it can. */
    obstacleTo(voice: Voice): FoleyOutcome | null {
        if (this.master.paused || (!voice.isLoop && voice.volume * this.master.volume === 0)) {
            return "silent";
        }
        if (this.isLocked) {
            return "locked";
        }
        if (!voice.isInRange) {
            return "too-far";
        }
        return voice.request.source.status === "ready" ? null : "loading";
    }

    /** `voice` has been measured in this batch. A loop that cannot sound waits; a one-shot is dropped. */
    start(voice: Voice): FoleyOutcome {
        voice.batch = this.batch;
        const obstacle = this.obstacleTo(voice);
        const outcome = obstacle ?? this.admit(voice, 1);
        if (outcome === "played") {
            return outcome;
        }
        if (voice.isLoop) {
            this.waiting.add(voice);
            return "virtual";
        }
        if (outcome === "loading" && !obstacle) {
            voice.deadline = this.now + LONGEST_WAIT;
            this.waiting.add(voice);
        } else {
            voice.isPlaying = false;
        }
        return outcome;
    }

    /** Once a frame, and when a master control changes. */
    update(): void {
        this.beginBatch();
        this.isTuningDue = false;
        this.headroom.fit(this.sounding, this.now);
        for (let index = this.sounding.length - 1; index >= 0; index--) {
            const voice = this.sounding[index];
            voice.measure(this.listener);
            if (voice.isOrphan) {
                voice.stop();
            } else if (this.master.paused) {
                this.evict(voice, voice.isLoop || voice.origin.kind === "sound");
            } else if (voice.isLoop && !voice.isInRange) {
                this.evict(voice, true);
            } else {
                voice.playback!.update(this.gainOf(voice), this.rateOf(voice), this.now);
                voice.loudness *= voice.playback!.strengthAt(this.now);
            }
        }
        this.waiting.recall(this.now, this.master.paused, {
            inspect: (voice) => (voice.measure(this.listener), this.obstacleTo(voice)),
            admit: (voice) => this.admit(voice, RETURN_MARGIN),
        });
        if (this.sounding.some((voice) => routeOf(voice) === "touch-loop")) {
            this.output.holdFrameBus(this.now);
        }
        this.chains.disconnectIdle(this.now);
    }

    retune(voice: Voice): void {
        if (!voice.isLoop || this.output.isOffline) {
            this.applyTuning(voice);
            return;
        }
        // A game may steer many loops in every frame. The update at its end sees to them, or a timer if none comes.
        this.isTuningDue = true;
        this.tuningTimer ??= setTimeout(() => {
            this.tuningTimer = undefined;
            if (this.isTuningDue) {
                [...this.sounding].forEach((sounding) => this.applyTuning(sounding));
            }
        }, FRAME_AT_MOST);
    }

    stop(voice: Voice, fadeSeconds: number): void {
        if (voice.playback) {
            this.now = this.output.now;
            this.silence(voice, clamp(fadeSeconds, QUICK_FADE / 4, 3600));
        }
        this.waiting.delete(voice);
        voice.isPlaying = false;
    }

    dispose(): void {
        this.reclaim();
        const tailSeconds = this.sounding.length > 0 && !this.isLocked ? 3 * QUICK_FADE : 0;
        for (const voice of [...this.sounding, ...this.waiting]) {
            voice.stop(QUICK_FADE);
        }
        this.output.dispose(tailSeconds);
    }

    private applyTuning(voice: Voice): void {
        this.reclaim();
        voice.measure(this.listener);
        voice.playback?.update(this.gainOf(voice), this.rateOf(voice), this.now);
    }

    private admit(voice: Voice, margin: number): "played" | "limit" | "loading" {
        const { now } = this;
        const { name, minInterval } = voice.concurrency;
        const isTooSoon = minInterval > 0 && now - (this.lastStarts.get(name) ?? -Infinity) < minInterval;
        const room = isTooSoon ? null : findRoom(voice, this.sounding, this.maxVoices, margin);
        if (!room) {
            this.dropped += voice.isLoop ? 0 : 1;
            return "limit";
        }
        const clip = voice.request.source.take(voice.request.take);
        if (!clip) {
            return "loading";
        }
        if (room !== "free") {
            this.stolen++;
            this.evict(room, room.isLoop);
        }
        const chain = this.chains.take(routeOf(voice), now);
        voice.playback = new Playback(voice, clip, chain, this.random, this.gainOf(voice), this.rateOf(voice), now);
        voice.deadline = Infinity;
        this.sounding.push(voice);
        this.lastStarts.set(name, now);
        return "played";
    }

    private evict(voice: Voice, mayReturn: boolean): void {
        voice.resumeAt = voice.playback!.offsetAt(this.now);
        this.silence(voice, QUICK_FADE);
        if (mayReturn) {
            this.waiting.add(voice);
        } else {
            voice.isPlaying = false;
        }
    }

    private silence(voice: Voice, fadeSeconds: number): void {
        const playback = voice.playback!;
        const from = this.now + this.output.lead;
        playback.fadeOut(from, fadeSeconds);
        this.chains.giveBack(playback.chain, from + fadeSeconds);
        this.sounding.splice(this.sounding.indexOf(voice), 1);
        voice.playback = null;
    }

    private gainOf(voice: Voice): number {
        return this.muted.has(voice.origin.kind) ? 0 : voice.gain * this.master.volume * this.headroom.gainFor(voice);
    }

    private rateOf(voice: Voice): number {
        return clamp(voice.pitch * this.master.playbackRate, MIN_RATE, MAX_RATE);
    }
}

function routeOf({ origin, isLoop }: Voice): Route {
    if (!origin.position) {
        return "background";
    }
    return isLoop && origin.kind !== "sound" ? "touch-loop" : "placed";
}
