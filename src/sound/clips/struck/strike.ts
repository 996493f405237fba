// What crosses between the main thread and the worker for recorded surfaces. All of it is plain data.
import type { Samples } from "../../synth/take.js";
import type { IPreparedTake, IRecipeJob, IRecordingJob } from "../job.js";

/** A decaying sine. */
export interface IRecordedMode {
    /** Hertz. */
    readonly frequency: number;
    /** Per second. */
    readonly decay: number;
    /** Its amplitude at the start of the strike. */
    readonly level: number;
}

/** A recorded strike, taken apart. Its one channel is the blow: all that the modes do not account for. */
export interface IStrike extends IPreparedTake {
    /** Empty for a dull thud. */
    readonly modes: readonly IRecordedMode[];
    /** Seconds from its start to the middle of its energy. */
    readonly meanTime: number;
}

/** Makes one take. The recipe says what is done to the struck thing. */
export interface IStrikeJob extends IRecipeJob {
    readonly strike: IStrike;
}

export type StruckJob = IRecordingJob | IStrikeJob;

/** Seconds from the start of `samples` to the middle of their energy. */
export function meanTimeOf(samples: Samples, sampleRate: number): number {
    let energy = 0;
    let moment = 0;
    for (let index = 0; index < samples.length; index++) {
        energy += samples[index] ** 2;
        moment += index * samples[index] ** 2;
    }
    return moment / energy / sampleRate;
}
