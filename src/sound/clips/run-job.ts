// All heavy work starts here. The worker and the main thread run the same code.
import { SYNTH_SAMPLE_RATE, synthesise } from "../synth/synthesise.js";
import type { Work } from "../synth/take.js";
import { mixToMono, mixToStereo } from "./channels.js";
import { DECAY_STEP } from "../../core/clip.js";
import type { IPreparedTake, IRecipeJob, IRecordingJob, Job } from "./job.js";
import { makeTexture, mendLoop } from "./loop.js";
import { cut, envelopeOf, removeDcOffset, removeMean, type Channels } from "./samples.js";
import { findSliceStarts } from "./slice.js";
import { trimOneShot } from "./trim.js";

/** Seconds over which a slice fades before the next one begins. */
const SLICE_FADE = 0.03;

export function* runJob(job: Job): Work<IPreparedTake[]> {
    const sampleRate = "recipe" in job ? SYNTH_SAMPLE_RATE : job.sampleRate;
    const takes: IPreparedTake[] = [];
    for (const channels of "recipe" in job ? [yield* renderRecipe(job)] : yield* shapeRecording(job)) {
        takes.push(yield* withDecay(channels, sampleRate));
    }
    return takes;
}

function* renderRecipe({ recipe, resonator, seed, use }: IRecipeJob): Work<Channels> {
    const samples = yield* synthesise(recipe, seed, resonator);
    if (use === "texture") {
        return [yield* makeTexture(samples, SYNTH_SAMPLE_RATE)];
    }
    return use === "loop" ? yield* mendLoop([samples], SYNTH_SAMPLE_RATE) : [samples];
}

function* shapeRecording({ channels: recorded, sampleRate, use, isSliced }: IRecordingJob): Work<Channels[]> {
    const stereo = yield* mixToStereo(recorded);
    if (use === "loop") {
        // A filter's state would differ at the two ends, and break a seam that was whole.
        for (const samples of stereo) {
            yield* removeMean(samples);
        }
        return [yield* mendLoop(stereo, sampleRate)];
    }
    const channels = use === "whole" ? stereo : [yield* mixToMono(stereo)];
    for (const samples of channels) {
        yield* removeDcOffset(samples, sampleRate);
    }
    if (use === "texture") {
        return [[yield* makeTexture(channels[0], sampleRate)]];
    }
    if (!isSliced) {
        return [yield* trimOneShot(channels, sampleRate, use === "attack")];
    }
    const starts = yield* findSliceStarts(yield* mixToMono(channels), sampleRate);
    const slices: Channels[] = [];
    for (const [index, start] of starts.entries()) {
        const slice = yield* cut(
            channels,
            start,
            starts[index + 1] ?? Infinity,
            0,
            Math.round(SLICE_FADE * sampleRate),
        );
        slices.push(yield* trimOneShot(slice, sampleRate, true));
    }
    return slices;
}

function* withDecay(channels: Channels, sampleRate: number): Work<IPreparedTake> {
    const levels = yield* envelopeOf(yield* mixToMono(channels), Math.round(DECAY_STEP * sampleRate));
    for (let index = levels.length - 2; index >= 0; index--) {
        levels[index] = Math.max(levels[index], levels[index + 1]);
    }
    const loudest = levels[0] || 1;
    return { channels, sampleRate, decay: levels.map((level) => level / loudest) };
}
