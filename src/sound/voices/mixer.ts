import type { Listeners } from "../space/listeners.js";
import type { IMedium } from "../space/medium.js";
import { Diving } from "../space/muffling.js";
import type { FoleyOutcome } from "../../core/event.js";
import type { Random } from "../../core/random.js";
import { clamp } from "../../core/range.js";
import type { Outlet, Route } from "../output/outlet.js";
import type { Output } from "../output/output.js";
import { byImportance, findRoom } from "./budget.js";
import { MAX_RATE, MIN_RATE, type Controls } from "./controls.js";
import { Headroom } from "./headroom.js";
import { mergeVoices } from "./merge.js";
import { Playback } from "./playback.js";
import { Voice, type IVoiceHost, type IVoiceRequest } from "./voice.js";
import { LONGEST_WAIT, WaitingVoices, type IAdmission } from "./waiting-voices.js";

/** Seconds: the quickest fade that does not click. */
const QUICK_FADE = 0.02;
/**
 * How many of the sounds that start together may take a voice of their own priority. With more, a pile cuts each sound
 * off before it has rung; with fewer, loud hits are dropped.
 */
const MOST_TRADES = 4;
/** Seconds without an update after which frames are taken to have stopped. */
const LONGEST_FRAME = 0.1;
/** Seconds into a hit after which no other merges into it, even within one frame. */
const ATTACK = 0.03;

/** Decides which voices sound, and keeps them in step with the listeners and the controls. */
export class Mixer implements IVoiceHost, IAdmission {
    /** The voices in the state `playing`. They alone count against the budget. */
    readonly sounding: Voice[] = [];
    readonly waiting = new WaitingVoices();
    readonly headroom = new Headroom();
    /** Labels whose voices play on, at no gain. */
    readonly muted = new Set<string>();
    readonly diving: Diving;
    medium: IMedium | null = null;
    warn?: (message: string) => void;
    /** Voices that had to make way for another. */
    stolen = 0;
    /** One-shots for which there was no room. */
    dropped = 0;
    private readonly fading: Voice[] = [];
    private readonly lastStarts = new Map<string, number>();
    private batch = 0;
    private tradesLeft = 0;
    private now = 0;
    private isLocked = false;
    private isDisposed = false;
    private isTuningDue = false;
    private hasTuningTimer = false;

    constructor(
        readonly output: Output,
        readonly listeners: Listeners,
        private readonly controls: Controls,
        private readonly random: Random,
        readonly maxVoices: number,
    ) {
        this.diving = new Diving(listeners);
        controls.onChange = () => {
            output.isMuted = controls.paused || controls.volume === 0;
            this.remix();
        };
    }

    /** The voice does not sound before `start`. */
    createVoice(request: IVoiceRequest): Voice {
        if (request.outdoors && !this.medium) {
            this.warn?.("outdoors does nothing unless CreateFoleyAsync is given acoustics.");
        }
        return new Voice(this, request, this.controls.category(request.rules.category));
    }

    /**
     * Starts voices that begin together, the most important first, and sets each one's outcome. Reorders `voices`.
     * They may merge into those of `earlier` that have only just begun.
     */
    start(voices: Voice[], earlier: readonly Voice[] = []): void {
        this.beginBatch();
        const { now } = this;
        const started = earlier.filter((voice) => voice.state === "playing" && voice.playback!.offsetAt(now) < ATTACK);
        for (const voice of voices) {
            voice.batch = this.batch;
            voice.measure(this.listeners);
        }
        if (voices.length + started.length > 1) {
            voices.sort(byImportance);
            mergeVoices(
                voices.filter((voice) => voice.request.rules.merges && !this.obstacleTo(voice)),
                started,
            );
            const starting = voices.filter(({ outcome }) => !outcome).slice(0, this.maxVoices);
            this.headroom.fit([...this.sounding, ...starting], now);
            started.forEach((voice) => voice.playback!.raise(this.gainOf(voice), now));
        }
        for (const voice of voices) {
            voice.outcome ??= this.startOne(voice);
        }
    }

    /** Once a frame, after its voices have started. `sceneTime` is in seconds. */
    update(sceneTime: number): void {
        this.output.sceneTime = sceneTime;
        this.remix();
        for (const voices of [this.sounding, this.fading]) {
            for (const voice of voices) {
                if (routeOf(voice) === "gated") {
                    this.outletOf(voice).holdGate(this.now);
                }
            }
        }
        this.output.disconnectIdle(this.now);
    }

    /** Takes back the voices that have ended. */
    reclaim(): void {
        const { now, isLocked } = this.output;
        this.isLocked = isLocked;
        // The clock moves in blocks of samples, so most calls within a frame find it where it was.
        if (now !== this.now) {
            this.now = now;
            this.reclaimFrom(this.sounding);
            this.reclaimFrom(this.fading);
        }
    }

    isPaused(voice: Voice): boolean {
        return this.controls.paused || voice.category.paused || this.isDisposed;
    }

    /** Why a measured voice cannot sound, whatever the budget; null if it can. */
    obstacleTo(voice: Voice): FoleyOutcome | null {
        if (
            this.isPaused(voice) ||
            (!voice.isLoop && voice.volume * voice.category.volume * this.controls.volume === 0)
        ) {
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

    /** Plays a measured voice if the budget has room. `margin` is that of `findRoom`. */
    admit(voice: Voice, margin: number): "played" | "limit" | "loading" {
        const { now } = this;
        const { source, take } = voice.request;
        const { name, minInterval } = voice.concurrency;
        const isTooSoon = minInterval > 0 && now - (this.lastStarts.get(name) ?? -Infinity) < minInterval;
        const room = isTooSoon ? null : findRoom(voice, this.sounding, this.maxVoices, margin);
        const isTrade = room && room !== "free" && room.concurrency.priority === voice.concurrency.priority;
        if (!room || (isTrade && this.tradesLeft-- <= 0)) {
            this.dropped += voice.isLoop ? 0 : 1;
            return "limit";
        }
        const clip = source.take(take);
        if (!clip) {
            return "loading";
        }
        if (room !== "free") {
            this.stolen++;
            this.cut(room, room.isLoop);
        }
        const chain = this.outletOf(voice).takeChain(routeOf(voice), now);
        const gain = this.gainOf(voice);
        const isVaried = voice.request.isVaried && !voice.isLoop;
        const twin = isVaried ? source.take(Math.floor(this.random.next() * source.takes)) : null;
        voice.playback = new Playback(chain, clip, twin, source.use, voice, this.random, gain, this.rateOf(voice), now);
        voice.state = "playing";
        voice.deadline = Infinity;
        this.sounding.push(voice);
        this.lastStarts.set(name, now);
        return "played";
    }

    retune(voice: Voice): void {
        if (!voice.isLoop) {
            this.reclaim();
            this.steer(voice);
            return;
        }
        // A game may steer many loops in every frame. The update at its end sees to them, or a timer if none comes.
        this.isTuningDue = true;
        if (!this.hasTuningTimer) {
            this.hasTuningTimer = true;
            this.output.defer(() => {
                this.hasTuningTimer = false;
                if (this.isTuningDue) {
                    this.reclaim();
                    [...this.sounding, ...this.fading].forEach((each) => this.steer(each));
                }
            }, LONGEST_FRAME);
        }
    }

    stop(voice: Voice, fadeSeconds: number): void {
        if (voice.state === "playing") {
            voice.playback!.finish(this.output.now, clamp(fadeSeconds, QUICK_FADE / 4, 3600));
            voice.state = "fading";
            this.fading.push(...this.sounding.splice(this.sounding.indexOf(voice), 1));
        } else if (voice.state === "waiting") {
            this.waiting.delete(voice);
            voice.state = "ended";
            voice.request.onEnd?.();
        }
    }

    /** Whatever is started afterwards stays silent. */
    dispose(): void {
        this.isDisposed = true;
        this.reclaim();
        const heard = [...this.sounding, ...this.fading];
        heard.forEach((voice) => this.cut(voice, false));
        this.medium?.remix();
        this.waiting.forEach((voice) => voice.stop());
        this.output.dispose((heard.length > 0 || this.medium) && !this.isLocked ? 3 * QUICK_FADE : 0);
    }

    private beginBatch(): void {
        this.batch++;
        this.listeners.refresh();
        this.diving.refresh(this.output.sceneTime);
        this.reclaim();
        this.tradesLeft = MOST_TRADES;
    }

    private reclaimFrom(voices: Voice[]): void {
        for (let index = voices.length - 1; index >= 0; index--) {
            const voice = voices[index];
            if (voice.playback!.endsAt <= this.now) {
                this.release(voice, "ended");
            } else {
                voice.loudness = voice.gain * voice.playback!.strengthAt(this.now);
            }
        }
    }

    /** A loop that cannot sound waits, and a one-shot is dropped, unless only its samples are missing. */
    private startOne(voice: Voice): FoleyOutcome {
        const obstacle = this.obstacleTo(voice);
        const outcome = obstacle ?? this.admit(voice, 1);
        if (outcome === "played") {
            return outcome;
        }
        if (voice.isLoop || (outcome === "loading" && !obstacle)) {
            voice.deadline = voice.isLoop ? Infinity : this.now + LONGEST_WAIT;
            this.waiting.add(voice);
        } else {
            voice.state = "ended";
        }
        return voice.isLoop ? "virtual" : outcome;
    }

    private remix(): void {
        this.beginBatch();
        this.isTuningDue = false;
        this.headroom.fit(this.sounding, this.now);
        for (const voices of [this.fading, this.sounding]) {
            for (let index = voices.length - 1; index >= 0; index--) {
                const voice = voices[index];
                if (this.isPaused(voice)) {
                    this.cut(voice, voice.isLoop || voice.request.rules.resumes);
                    continue;
                }
                this.steer(voice);
                if (voice.isOrphan) {
                    voice.stop();
                } else if (voice.isLoop && !voice.isInRange && voice.state === "playing") {
                    this.cut(voice, true);
                }
            }
        }
        this.waiting.recall(this, this.now);
        this.medium?.remix();
    }

    private steer(voice: Voice): void {
        if (voice.playback) {
            voice.measure(this.listeners);
            voice.playback.update(this.gainOf(voice), this.rateOf(voice), this.now);
            voice.loudness *= voice.playback.strengthAt(this.now);
        }
    }

    /** Silences a voice at once. One that was stopped never returns. */
    private cut(voice: Voice, mayReturn: boolean): void {
        voice.resumeAt = voice.playback!.offsetAt(this.now);
        voice.playback!.fadeOut(this.now, QUICK_FADE);
        this.release(voice, mayReturn && voice.state === "playing" ? "waiting" : "ended");
    }

    private release(voice: Voice, state: "waiting" | "ended"): void {
        const voices = voice.state === "playing" ? this.sounding : this.fading;
        voices.splice(voices.indexOf(voice), 1);
        voice.playback!.release();
        voice.playback = null;
        voice.state = state;
        if (state === "waiting") {
            this.waiting.add(voice);
        } else {
            voice.request.onEnd?.();
        }
    }

    private gainOf(voice: Voice): number {
        const isMuted = this.muted.has(voice.request.label);
        // A hearing applies the rest after the sends, so that a volume acts on the reverb's tail too.
        const gain = voice.hearing
            ? voice.volume * voice.boost * (voice.muffling?.gain ?? 1)
            : voice.gain * this.controls.volume;
        return isMuted ? 0 : gain * this.headroom.gainFor(voice);
    }

    private outletOf({ hearing, request }: Voice): Outlet {
        return (hearing ? this.medium! : this.output).outletOf(request.rules.category);
    }

    private rateOf(voice: Voice): number {
        return clamp(voice.pitch * this.controls.playbackRate * (voice.hearing?.rate ?? 1), MIN_RATE, MAX_RATE);
    }
}

function routeOf({ request, isLoop }: Voice): Route {
    if (!request.position) {
        return "background";
    }
    return isLoop && request.rules.needsFrames ? "gated" : "placed";
}
