// Takes a surface's recording apart. Its worker and the main thread run the same code.
import type { IStrike } from "../../synth/strike.js";
import type { Work } from "../../synth/take.js";
import { mixToMono, mixToStereo } from "../channels.js";
import type { IAudio } from "../job.js";
import { peakOf, removeDcOffset } from "../samples.js";
import { extractModes } from "./find-modes.js";
import { findStrike, meanTimeOf } from "./find-strike.js";

export function* runJob({ channels, sampleRate }: IAudio): Work<[IStrike]> {
    const mono = yield* mixToMono(yield* mixToStereo(channels));
    yield* removeDcOffset(mono, sampleRate);
    const found = yield* findStrike(mono, sampleRate);
    const peak = peakOf(found);
    const samples = found.map((sample) => sample / peak);
    const meanTime = meanTimeOf(samples, sampleRate);
    const modes = yield* extractModes(samples, sampleRate);
    return [{ modes, channels: [samples], sampleRate, meanTime }];
}
