// Makes a recipe's take. The worker and the main thread run the same code.
import { remake } from "../synth/remake.js";
import { synthesise } from "../synth/synthesise.js";
import { SYNTH_SAMPLE_RATE, type Work } from "../synth/take.js";
import { withDecay } from "./decay.js";
import type { IPreparedTake, IRecipeJob } from "./job.js";
import { makeTexture, mendLoop } from "./loop.js";
import type { Channels } from "./samples.js";

export function* runJob(job: IRecipeJob): Work<IPreparedTake[]> {
    return [yield* withDecay(yield* renderRecipe(job), SYNTH_SAMPLE_RATE)];
}

function* renderRecipe({ recipe, resonator, strike, seed, use }: IRecipeJob): Work<Channels> {
    const samples = yield* strike ? remake(strike, recipe, seed) : synthesise(recipe, seed, resonator);
    if (use === "texture") {
        return [yield* makeTexture(samples, SYNTH_SAMPLE_RATE)];
    }
    return use === "loop" ? yield* mendLoop([samples], SYNTH_SAMPLE_RATE) : [samples];
}
