import { type ClipUse, type IClip, type IClipSource, isLooped } from "../../core/clip.js";
import { entryOf } from "../../core/collections.js";
import type { IResonance } from "../../core/form.js";
import { completeRecipe, type IFoleyRecipe, type Recipe } from "../../core/recipe.js";
import type { IStrike } from "../synth/strike.js";
import { finishNow } from "./blocks.js";
import type { JobRunner } from "./job-runner.js";
import type { IPreparedTake, IRecipeJob } from "./job.js";
import { bytesOf, takeCache } from "./take-cache.js";
import { toClip } from "./to-clip.js";
import { Priority } from "./work-queue.js";

/** With a full cache, a body that already has a take needs this many times more misses to get another. */
const SPARE_PATIENCE = 8;

/** Paces to the octave at which a creak is made. Its slips wander by more than one such step. */
const PACE_STEPS = 12;

/** What all the recipes of a library share. */
export interface IRecipeHost {
    readonly context: BaseAudioContext;
    readonly runner: JobRunner<IRecipeJob, IPreparedTake>;
    /** For the recipes of a recorded surface: its strike, and what tells their takes from others in the cache. */
    readonly recorded?: { readonly strike: IStrike; readonly key: string };
    /** The takes being made, by their key in the cache. */
    readonly orders: Map<string, { priority: Priority; readonly done: Promise<IClip | undefined> }>;
    reportError(error: unknown): void;
}

/** Equal for recipes that give the same samples. A one-shot is the same as an attack and as a whole. */
export function recipeKey(recipe: IFoleyRecipe, use: ClipUse): string {
    return `${use === "whole" ? "attack" : use} ${describe(recipe).text}`;
}

interface IDescription {
    readonly complete: Recipe;
    /** In one order for all recipes. */
    readonly values: readonly unknown[];
    readonly text: string;
}

/** A recipe never changes, and each hit asks for its key. */
const descriptions = new WeakMap<IFoleyRecipe, IDescription>();

function describe(recipe: IFoleyRecipe): IDescription {
    return entryOf(descriptions, recipe, () => {
        const complete = completeRecipe(recipe);
        const values = Object.values(complete);
        return { complete, values, text: values.join() };
    });
}

/** The takes of one recipe, each made when it is first wanted or likely to be. */
export class RecipeTakes implements IClipSource {
    readonly status = "ready";
    private readonly keys: readonly string[];
    private readonly values: readonly unknown[];
    /** The clip's own recipe and its versions for states, strikers and conditions. They stand in for one another. */
    private readonly family: RecipeTakes[];
    /** Held outside the cache once loaded, so that a one-shot of this family always has something to play. */
    private reserve: IClip | undefined;
    private plays = 0;
    /** Misses since `missingSince`, by the cache's clock, and how many it takes to be made while the cache is full. */
    private misses = 0;
    private missingSince = 0;
    private patience = 1;
    /** By their resonance's key, or their step of pace. Both are rounded, so there are only so many. */
    private readonly derived = new Map<string | number, RecipeTakes>();

    /** `original` is the recipe before any changes or, with a `resonance`, the one that has no form. */
    constructor(
        private readonly host: IRecipeHost,
        private readonly recipe: IFoleyRecipe,
        readonly takes: number,
        readonly use: ClipUse,
        private readonly original?: RecipeTakes,
        private readonly resonance?: IResonance,
    ) {
        const key = recipeKey(recipe, use) + (resonance?.key ?? "") + (host.recorded?.key ?? "");
        this.keys = Array.from({ length: takes }, (_, index) => `${key} ${index}`);
        this.values = describe(recipe).values;
        // Another body's take would have another pitch.
        this.family = original && !resonance ? original.family : [];
        this.family.push(this);
    }

    take(index: number): IClip | null {
        const cached = takeCache.get(this.keys[index]);
        if (this.host.runner.isOffline) {
            return cached ?? this.makeNow(index);
        }
        const isRefused = !cached && this.resonance && !this.host.orders.has(this.keys[index]) && !this.claimRoom();
        const standIn = isRefused && this.findStandIn(index);
        if (standIn) {
            return standIn;
        }
        if (!cached) {
            void this.orderAsync(index, Priority.wanted);
        }
        // Many combinations play only once, so the other takes wait for a second play, and a body's for their own.
        if (!this.resonance && (++this.plays === 2 || (!cached && this.plays > 2))) {
            this.orderAll(Priority.soon);
        }
        // A loop would keep a stand-in for as long as it plays, so it waits instead.
        return cached ?? (this.isOneShot ? this.findStandIn(index) : null);
    }

    shaped(resonance: IResonance): RecipeTakes {
        const { host, recipe, takes, use } = this;
        return entryOf(this.derived, resonance.key, () => new RecipeTakes(host, recipe, takes, use, this, resonance));
    }

    paced(pace: number): RecipeTakes {
        const { host, recipe, takes, use, original, resonance } = this;
        const step = Math.round(PACE_STEPS * Math.log2(pace));
        return entryOf(this.derived, step, () => {
            const slipRate = describe(recipe).complete.slipRate * 2 ** (step / PACE_STEPS);
            return new RecipeTakes(host, { ...recipe, slipRate }, takes, use, original, resonance);
        });
    }

    async makeAheadAsync(): Promise<number> {
        const clip = !this.hasTake && this.claimRoom() && (await this.orderAsync(0, Priority.soon));
        return clip ? bytesOf(clip) : 0;
    }

    /** Resolves when the recipe can sound at once. Never rejects. */
    async loadAsync(): Promise<void> {
        if (this.reserve || this.host.runner.isOffline) {
            return;
        }
        const first = takeCache.get(this.keys[0]) ?? (await this.orderAsync(0, Priority.loading));
        this.reserve = this.isOneShot ? first : undefined;
        if (first && !takeCache.isCrowded) {
            this.orderAll(Priority.ahead);
        }
    }

    private get isOneShot(): boolean {
        return !isLooped(this.use);
    }

    private get hasTake(): boolean {
        return this.keys.some((key) => takeCache.has(key));
    }

    /**
     * Counts a miss of a body's take, and says whether to make it. The takes of many bodies do not all fit, and would
     * push one another out for ever. So in a full cache a body must be missed several times while the take that it
     * would push out goes unplayed, and more times after each success.
     */
    private claimRoom(): boolean {
        if (!takeCache.isCrowded) {
            return true;
        }
        if (this.missingSince < takeCache.oldestPlay) {
            this.missingSince = takeCache.clock;
            this.misses = 0;
        }
        if (++this.misses < this.patience * (this.hasTake ? SPARE_PATIENCE : 1)) {
            return false;
        }
        this.misses = 0;
        this.patience *= 4;
        return true;
    }

    /** A finished take of this recipe, or else of the one in its family that differs in the fewest parameters. */
    private findStandIn(index: number): IClip | null {
        let nearest: RecipeTakes | undefined;
        let fewest = Infinity;
        for (const relative of this.family) {
            const differences = countDifferences(relative.values, this.values, fewest);
            if (differences < fewest && (relative.reserve ?? relative.hasTake)) {
                nearest = relative;
                fewest = differences;
            }
        }
        if (!nearest) {
            return this.resonance ? this.original!.findStandIn(index) : null;
        }
        const { keys, reserve } = nearest;
        const key = [...keys.slice(index), ...keys.slice(0, index)].find((candidate) => takeCache.has(candidate));
        return (key ? takeCache.get(key) : reserve) ?? null;
    }

    private makeNow(index: number): IClip | null {
        const take = this.host.runner.runNow(this.jobOf(index))?.[0];
        return take ? this.store(index, take) : null;
    }

    private orderAll(priority: Priority): void {
        this.keys.forEach((key, index) => takeCache.has(key) || this.orderAsync(index, priority));
    }

    private orderAsync(index: number, priority: Priority): Promise<IClip | undefined> {
        const { orders, runner } = this.host;
        const key = this.keys[index];
        let order = orders.get(key);
        if (!order) {
            orders.set(key, (order = { priority, done: this.makeAsync(index, priority) }));
        } else if (priority < order.priority) {
            order.priority = priority;
            runner.promote(key, priority);
        }
        return order.done;
    }

    private async makeAsync(index: number, priority: Priority): Promise<IClip | undefined> {
        const { orders, runner } = this.host;
        const key = this.keys[index];
        try {
            const [take] = await runner.runAsync(this.jobOf(index), priority, key);
            return this.store(index, take);
        } catch (error) {
            this.host.reportError(error);
            return undefined;
        } finally {
            orders.delete(key);
        }
    }

    private jobOf(index: number): IRecipeJob {
        return {
            recipe: describe(this.recipe).complete,
            resonator: this.resonance?.resonator,
            strike: this.host.recorded?.strike,
            seed: index + 1,
            use: this.use,
        };
    }

    /** A take is a few seconds at most, so it is copied at once. */
    private store(index: number, take: IPreparedTake): IClip {
        const clip = finishNow(toClip(this.host.context, take));
        takeCache.set(this.keys[index], clip);
        return clip;
    }
}

/** Counts no further than `most`. */
function countDifferences(first: readonly unknown[], second: readonly unknown[], most: number): number {
    let count = 0;
    for (let index = 0; index < first.length && count < most; index++) {
        count += first[index] === second[index] ? 0 : 1;
    }
    return count;
}
