import type { Random } from "../../core/random.js";
import type { Recipe } from "../../core/recipe.js";

const { ceil, exp, hypot, log } = Math;

/** Samples per second of everything that the synthesiser makes. */
export const SYNTH_SAMPLE_RATE: number = 44100;

/** The natural logarithm of the fall, 60 dB, after which a decaying sound is dropped. */
export const FADE_OUT = 6.91;

/** Work that pauses now and then, so that it can be spread over frames. */
export type Work<Result = void> = Generator<void, Result>;

export type Samples = Float32Array<ArrayBuffer>;

/** One rendering of a recipe, while its parts are being added. */
export interface ITake {
    readonly recipe: Recipe;
    readonly random: Random;
    readonly samples: Samples;
    /** Slides and rolls: hertz of the modes of the body's own form, lowest first; none without one. */
    readonly resonances: readonly number[];
}

export function toSamples(seconds: number): number {
    return ceil(seconds * SYNTH_SAMPLE_RATE);
}

/** Levels are only a balance, so what a striker or a condition adds is set against this sum of the surface's own. */
export function surfaceLevel({ thump, ring, noise, grains, bubbles }: Recipe): number {
    return hypot(thump, 0.5 * ring, noise, grains, bubbles);
}

/** A factor from `1 / ratio` to `ratio`, most often near 1. */
export function spread(random: Random, ratio: number): number {
    return exp((random.next() - random.next()) * log(ratio));
}
