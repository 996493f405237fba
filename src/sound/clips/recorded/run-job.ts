// Makes a recording ready to play. Its worker and the main thread run the same code.
import type { Work } from "../../synth/take.js";
import { mixToMono, mixToStereo } from "../channels.js";
import { withDecay } from "../decay.js";
import type { IPreparedTake, IRecordingJob } from "../job.js";
import { makeTexture, mendLoop } from "../loop.js";
import { type Channels, cut, removeDcOffset, removeMean } from "../samples.js";
import { joinLoop } from "./join-loop.js";
import { findSliceStarts } from "./slice.js";
import { trimOneShot } from "./trim.js";

/** Seconds over which a slice fades before the next one begins. */
const SLICE_FADE = 0.03;

export function* runJob(job: IRecordingJob): Work<IPreparedTake[]> {
    const stereo = yield* mixToStereo(job.channels);
    if (job.use === "loop") {
        return [yield* prepareLoop(stereo, job)];
    }
    const takes: IPreparedTake[] = [];
    for (const channels of yield* shapeRecording(stereo, job)) {
        takes.push(yield* withDecay(channels, job.sampleRate));
    }
    return takes;
}

function* prepareLoop(stereo: Channels, { sampleRate, loop }: IRecordingJob): Work<IPreparedTake> {
    // A filter's state would differ at the two ends, and break a seam that was whole.
    for (const samples of stereo) {
        yield* removeMean(samples);
    }
    const joined = loop && (yield* joinLoop(stereo, sampleRate, loop));
    const channels = joined?.channels ?? (yield* mendLoop(stereo, sampleRate));
    return { ...(yield* withDecay(channels, sampleRate)), loop: joined?.loop };
}

function* shapeRecording(stereo: Channels, { sampleRate, use, isSliced }: IRecordingJob): Work<Channels[]> {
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
