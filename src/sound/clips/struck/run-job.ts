// Takes a surface's recording apart, or makes a take from the parts. Its worker and the main thread run the same code.
import { SYNTH_SAMPLE_RATE, type Work } from "../../synth/take.js";
import { mixToMono, mixToStereo } from "../channels.js";
import { withDecay } from "../decay.js";
import type { IPreparedTake, IRecordingJob } from "../job.js";
import { makeTexture } from "../loop.js";
import { peakOf, removeDcOffset } from "../samples.js";
import { extractModes } from "./find-modes.js";
import { findStrike } from "./find-strike.js";
import { remake } from "./remake.js";
import { type IStrike, meanTimeOf, type StruckJob } from "./strike.js";

export function* runJob(job: StruckJob): Work<IPreparedTake[]> {
    if ("channels" in job) {
        return [yield* analyse(job)];
    }
    const samples = yield* remake(job.strike, job.recipe, job.seed);
    const take = job.use === "texture" ? yield* makeTexture(samples, SYNTH_SAMPLE_RATE) : samples;
    return [yield* withDecay([take], SYNTH_SAMPLE_RATE)];
}

export function* analyse({ channels, sampleRate }: Pick<IRecordingJob, "channels" | "sampleRate">): Work<IStrike> {
    const mono = yield* mixToMono(yield* mixToStereo(channels));
    yield* removeDcOffset(mono, sampleRate);
    const found = yield* findStrike(mono, sampleRate);
    const peak = peakOf(found);
    const samples = found.map((sample) => sample / peak);
    const meanTime = meanTimeOf(samples, sampleRate);
    const modes = yield* extractModes(samples, sampleRate);
    return { ...(yield* withDecay([samples], sampleRate)), modes, meanTime };
}
