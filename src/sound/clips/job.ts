// What crosses between the main thread and a worker. All of it is plain data.
import type { ClipUse, ILoopPoints } from "../../core/clip.js";
import type { IResonator } from "../../core/form.js";
import type { Recipe } from "../../core/recipe.js";
import type { IFoleyClip } from "../database/format.js";
import type { IStrike } from "../synth/strike.js";
import type { Samples, Work } from "../synth/take.js";
import type { Priority } from "./work-queue.js";

/** Its samples are transferred between threads, not copied, and a job may overwrite them. */
export interface IAudio {
    readonly channels: Samples[];
    readonly sampleRate: number;
}

export interface IRecipeJob {
    readonly recipe: Recipe;
    readonly resonator?: IResonator;
    /** For a surface with a `recording`: its analysed strike, whose modes the take rings with. */
    readonly strike?: IStrike;
    readonly seed: number;
    readonly use: ClipUse;
}

/** Which part of a file to play. */
export type RecordingCut = Pick<IFoleyClip, "start" | "end" | "loopStart" | "loopEnd" | "slice">;

export interface IRecordingJob extends IAudio {
    readonly use: ClipUse;
    readonly isSliced: boolean;
    readonly loop?: ILoopPoints;
}

/** A recipe gives one of these, and a recording one for each slice. */
export interface IPreparedTake extends IAudio {
    /** See `IClip.decay`. */
    readonly decay: Samples;
    readonly loop?: ILoopPoints;
}

export type RunJob<Job, Result extends IAudio> = (job: Job) => Work<Result[]>;

/** Without `job`, it raises the priority of an earlier request. */
export interface IJobRequest<Job> {
    readonly id: string;
    readonly priority: Priority;
    readonly job?: Job;
}

export type JobReply = { id: string; results: IAudio[] } | { id: string; error: Error };
