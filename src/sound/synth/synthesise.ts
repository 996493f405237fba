import type { IResonator } from "../../core/form.js";
import { Random } from "../../core/random.js";
import type { Recipe } from "../../core/recipe.js";
import { finish, type ILoudness } from "./finish.js";
import { FRICTION_DURATION, addCreak, addRoll, addSlide } from "./friction.js";
import { modesOf } from "./modes.js";
import { addHit, addStep, oneShotDuration } from "./one-shots.js";
import { addResonatingHit, resized, ringingSeconds } from "./resonating.js";
import { toSamples, type ITake, type Samples, type Work } from "./take.js";

const { max } = Math;

/** Hertz: lower modes add nothing to a slide or a roll but rumble. */
const LOWEST_RUBBED = 100;
/** The peak of a small body's hit. */
const HIGHEST_CLICK = 0.9;

interface IModel extends ILoudness {
    readonly add: (take: ITake) => Work;
    /** Seconds to make room for. */
    readonly duration: (recipe: Recipe) => number;
}

const steadyDuration = (): number => FRICTION_DURATION;

const MODELS: Readonly<Record<Recipe["model"], IModel>> = {
    hit: { add: addHit, duration: oneShotDuration, level: 0.08, window: 0.1 },
    step: { add: addStep, duration: oneShotDuration, level: 0.06, window: 0.1 },
    slide: { add: addSlide, duration: steadyDuration, level: 0.045, window: FRICTION_DURATION },
    roll: { add: addRoll, duration: steadyDuration, level: 0.045, window: FRICTION_DURATION },
    creak: { add: addCreak, duration: steadyDuration, level: 0.045, window: FRICTION_DURATION },
};

/**
 * Makes the mono samples of `recipe`, at `SYNTH_SAMPLE_RATE`. The same recipe and seed give the same samples.
 * It yields after each small piece of work, so that the caller may spread it over frames or drain it at once.
 */
export function* synthesise(recipe: Recipe, seed: number, resonator?: IResonator): Work<Samples> {
    const model = MODELS[recipe.model];
    const sized = resonator ? resized(recipe, resonator) : recipe;
    const modes = resonator ? modesOf(resonator, sized.frequency) : [];
    const rings = recipe.model === "hit" && resonator;
    const samples = new Float32Array(toSamples(max(model.duration(sized), rings ? ringingSeconds(modes) : 0)));
    const resonances = modes.map(({ frequency }) => frequency).filter((hertz) => hertz > LOWEST_RUBBED);
    const take = { recipe: sized, random: new Random(seed), samples, resonances: resonances.sort((a, b) => a - b) };
    yield* rings ? addResonatingHit(take, modes, seed) : model.add(take);
    return yield* finish(samples, rings ? { ...model, peak: HIGHEST_CLICK } : model);
}

export function loudnessOf(model: Recipe["model"]): ILoudness {
    return MODELS[model];
}
