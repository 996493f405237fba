import { clamp } from "../core/range.js";
import type { IFoleyRecipe } from "../core/recipe.js";
import { SYNTH_SAMPLE_RATE, synthesise } from "../synth/synthesise.js";
import { createClip, type ClipUse, type IClip, type IClipSource } from "./clip.js";
import { makeTexture, mendLoop } from "./loop.js";

const CACHE_BYTES = 28 * 2 ** 20;
/** Milliseconds of synthesis in one frame: for sounds that are wanted now, and up to which more are made ahead. */
const URGENT_BUDGET = 3;
const AHEAD_BUDGET = 1.5;
/** A slow device has fewer frames in which to get ahead, so each gives this share of its time, up to so many milliseconds. */
const AHEAD_SHARE = 0.09;
const MOST_AHEAD = 4.5;
/** Seconds after creation in which no hit or step waits, and this share of each frame's time goes to making more. */
const WARM_UP = 2;
const WARM_UP_SHARE = 0.35;
/** Seconds. With frames longer than this, a one-shot made in slices would come too late to be played. */
const SLOW_FRAME = 0.04;
/** Milliseconds after which work counts as another frame's, also when no frame came. */
const LONGEST_FRAME = 100;

/** Finished takes, least recently played first. A buffer belongs to no context, so all scenes share these. */
const cache = new Map<string, IClip>();
let cachedBytes = 0;

export function synthesisedBytes(): number {
    return cachedBytes;
}

type Job = Generator<void, IClip>;

/** Makes the takes of recipes when they are wanted, and in spare time those that are likely to be. */
export class Synthesiser {
    /** Milliseconds since the last frame ended. */
    private spent = 0;
    private workedAt = 0;
    /** Seconds of scene time. */
    private age = 0;
    /** The one-shots that were asked for in this frame. */
    private readonly wanted = new Set<string>();
    /** One that a slow frame left unfinished. It is finished whatever that takes, or a slow device would lose steps. */
    private overdue: string | undefined;
    private readonly jobs = new Map<string, Job>();
    /** The jobs of recipes that have begun to play, whose other takes come before those of any that may never. */
    private readonly soon = new Set<string>();

    /** Offline, time may not decide what is heard: a take that is wanted is made, however long that takes. */
    constructor(
        private readonly context: BaseAudioContext,
        private readonly isOffline: boolean,
    ) {}

    sourceOf(recipe: IFoleyRecipe, takes: number, use: ClipUse): IClipSource & { makeAhead(take: number): void } {
        const name = `${use === "whole" ? "attack" : use} ${JSON.stringify(Object.entries(recipe).sort())} `;
        const keys = Array.from({ length: takes }, (_, take) => name + take);
        const makeAhead = (take: number): void => {
            if (!cache.has(keys[take]) && !this.jobs.has(keys[take])) {
                this.jobs.set(keys[take], this.createJob(recipe, take, use));
            }
        };
        let hasPlayed = false;
        const take = (index: number): IClip | null => {
            const key = keys[index];
            if (!hasPlayed || !cache.has(key)) {
                hasPlayed = true;
                keys.forEach((_, sibling) => makeAhead(sibling));
                keys.filter((sibling) => this.jobs.has(sibling)).forEach((sibling) => this.soon.add(sibling));
            }
            if (!cache.has(key)) {
                this.run(key, this.budgetFor(key, use));
            }
            const clip = cache.get(key);
            if (clip) {
                cache.delete(key);
                cache.set(key, clip);
            }
            return clip ?? null;
        };
        return { use, status: "ready", takes, take, makeAhead };
    }

    endFrame(seconds: number): void {
        this.age += seconds;
        const budget =
            this.age < WARM_UP
                ? 1000 * seconds * WARM_UP_SHARE
                : clamp(1000 * seconds * AHEAD_SHARE, AHEAD_BUDGET, MOST_AHEAD);
        this.runInOrder(this.soon, budget);
        this.runInOrder(this.jobs.keys(), budget);
        this.spent = 0;
        this.overdue = seconds > SLOW_FRAME ? [...this.wanted].find((key) => this.jobs.has(key)) : undefined;
        this.wanted.clear();
    }

    private budgetFor(key: string, use: ClipUse): number {
        if (performance.now() - this.workedAt > LONGEST_FRAME) {
            this.spent = 0;
        }
        const isOneShot = use === "attack" || use === "whole";
        if (this.isOffline || (isOneShot && this.age < WARM_UP) || key === this.overdue) {
            return Infinity;
        }
        if (isOneShot) {
            this.wanted.add(key);
        }
        return URGENT_BUDGET;
    }

    private runInOrder(keys: Iterable<string>, budget: number): void {
        for (const key of keys) {
            if (!this.run(key, budget)) {
                break;
            }
        }
    }

    /** Works on one job until `spent` reaches `budget`. Returns whether it is done. */
    private run(key: string, budget: number): boolean {
        const job = this.jobs.get(key)!;
        const start = performance.now() - this.spent;
        while (!cache.has(key)) {
            if (this.spent >= budget) {
                return false;
            }
            const step = job.next();
            this.workedAt = performance.now();
            this.spent = this.workedAt - start;
            if (step.done) {
                store(key, step.value);
            }
        }
        this.jobs.delete(key);
        this.soon.delete(key);
        return true;
    }

    private *createJob(recipe: IFoleyRecipe, take: number, use: ClipUse): Job {
        let samples = yield* synthesise(recipe, take + 1);
        yield;
        if (use === "texture") {
            samples = makeTexture(samples, SYNTH_SAMPLE_RATE);
            yield;
        } else if (use === "loop") {
            [samples] = mendLoop([samples], SYNTH_SAMPLE_RATE);
            yield;
        }
        return createClip(this.context, [samples], SYNTH_SAMPLE_RATE);
    }
}

function store(key: string, clip: IClip): void {
    const bytesOf = ({ buffer }: IClip): number => buffer.length * Float32Array.BYTES_PER_ELEMENT;
    cache.set(key, clip);
    cachedBytes += bytesOf(clip);
    for (const [oldKey, oldClip] of cache) {
        if (cachedBytes <= CACHE_BYTES) {
            break;
        }
        cache.delete(oldKey);
        cachedBytes -= bytesOf(oldClip);
    }
}
