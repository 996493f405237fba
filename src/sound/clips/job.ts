// What crosses between the main thread and the worker. All of it is plain data.
import type { IResonator } from "../../core/form.js";
import type { IFoleyRecipe } from "../../core/recipe.js";
import type { Samples, Work } from "../synth/take.js";
import type { ClipUse, ILoopPoints } from "../../core/clip.js";
import type { Priority } from "./work-queue.js";

export interface IRecipeJob {
    readonly recipe: IFoleyRecipe;
    readonly resonator?: IResonator;
    readonly seed: number;
    readonly use: ClipUse;
}

export interface IRecordingJob {
    /** As many as the file has. The job overwrites them. */
    readonly channels: Samples[];
    readonly sampleRate: number;
    readonly use: ClipUse;
    readonly isSliced: boolean;
    readonly loop?: ILoopPoints;
}

/** What a job gives: one of these for a recipe, and one for each slice of a recording. */
export interface IPreparedTake {
    readonly channels: Samples[];
    readonly sampleRate: number;
    /** See `IClip.decay`. */
    readonly decay: Samples;
    readonly loop?: ILoopPoints;
}

export type RunJob<Job> = (job: Job) => Work<IPreparedTake[]>;

/** Without `job`, it raises the priority of an earlier request. */
export interface IJobRequest<Job> {
    readonly id: string;
    readonly priority: Priority;
    readonly job?: Job;
}

export type JobReply = { id: string; takes: IPreparedTake[] } | { id: string; error: Error };
