import type { IResonance } from "./form.js";
import type { IFoleyRecipeChanges } from "./recipe.js";

/**
 * What a clip is made ready for.
 *
 * - `attack`: a step or a hit, which must start at its attack.
 * - `whole`: any other one-shot.
 * - `loop`: played round and round, whole or between its loop points.
 * - `texture`: steady material for a slide or a roll.
 */
export type ClipUse = "attack" | "whole" | "loop" | "texture";

/** Whether a clip for this use plays until it is stopped. */
export function isLooped(use: ClipUse): boolean {
    return use === "loop" || use === "texture";
}

/** Seconds between two values of `IClip.decay`. */
export const DECAY_STEP = 0.02;

/** The part of a clip that repeats, in seconds. Before it lies the start-up, and after it the run-down. */
export interface ILoopPoints {
    readonly start: number;
    readonly end: number;
}

export interface IClip {
    readonly buffer: AudioBuffer;
    /** A node of the game's own, which is heard in place of `buffer`. */
    readonly node?: AudioNode;
    readonly seconds: number;
    /** The loudest that is still to come, over the loudest of all. */
    readonly decay: Float32Array;
    /** Only on a clip for the use `loop`. Without it, all of the clip repeats. */
    readonly loop?: ILoopPoints;
}

/** A recording or a recipe, and the takes that it gives: slices of the one, variants of the other. */
export interface IClipSource {
    readonly use: ClipUse;
    readonly status: "loading" | "ready" | "failed";
    /** 1 until a recording has loaded. */
    readonly takes: number;
    /** Null when the samples cannot be had in this frame. A one-shot recipe may give a similar take instead. */
    take(index: number): IClip | null;
    /** Recipes: the same one on a body's own modes. */
    shaped?(resonance: IResonance): IClipSource;
    /** Recipes: the same creak, with its slips about `pace` times as frequent. */
    paced?(pace: number): IClipSource;
    /** Recipes: makes the first take, in the background. Resolves with the bytes that this added; never rejects. */
    makeAheadAsync?(): Promise<number>;
}

/** The sounds that are made from a surface's `recording`. */
export type StruckSound = "hit" | "shot" | "step" | "slide" | "roll";

/** A surface's `recording`, and what is made from it. */
export interface IRecordedSurface {
    /** Undefined until it has been analysed, and if that failed. */
    sourceOf(sound: StruckSound, changes?: IFoleyRecipeChanges): IClipSource | undefined;
}
