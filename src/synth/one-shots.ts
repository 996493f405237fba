import { addBlow, decayAt, excitation } from "./body.js";
import { addGrains, addLooseMatter } from "./loose-matter.js";
import { addBurst, addTone } from "./signals.js";
import type { ITake, Recipe, Work } from "./take.js";
import { FADE_OUT, spread } from "./take.js";

const { max, sqrt } = Math;

/** Seconds for which a sole scrapes. */
const SCUFF_TIME = 0.16;
/** Ratios of the resonances of a hoof or a heel, which is a small, damped shell. */
const SOLE_MODES = [1, 1.47, 2.3, 3.4];

/** Seconds within which a hit or a step has died away. */
export function oneShotDuration(recipe: Recipe): number {
    const ringing = FADE_OUT / (0.7 * sqrt(decayAt(recipe, recipe.frequency) * recipe.damping));
    const lastBlow = recipe.model === "step" ? 1.3 * recipe.toeDelay : 0;
    return lastBlow + max(ringing, 1.2 * recipe.settleTime + 0.08, 0.28);
}

export function* addHit(take: ITake): Work {
    const { contactTime, give, settleTime } = take.recipe;
    yield* addBlow(take, { time: 0, level: 1, contact: contactTime + give, heft: 1 });
    yield* addLooseMatter(take, { time: 0, duration: settleTime, level: 1, settles: true });
}

/** The heel, then the toe, with the ground stirred under both. */
export function* addStep(take: ITake): Work {
    const { recipe, random } = take;
    const contact = ((recipe.contactTime + recipe.give) / recipe.force) * spread(random, 1.3);
    const heft = recipe.heft * sqrt(recipe.force);
    const toeTime = recipe.toeDelay * spread(random, 1.3);
    const toeLevel = recipe.toe * spread(random, 1.4);
    // A soft foot presses loose matter where a hard one crushes it.
    const crush = sqrt(excitation(recipe.contactTime / recipe.force, recipe.grainFrequency));

    yield* addBlow(take, { time: 0, level: 1, contact, heft });
    yield* addBlow(take, { time: toeTime, level: toeLevel, contact, heft: 0.5 * heft });
    addSole(take, 0, 1);
    addSole(take, toeTime, toeLevel);
    const duration = (recipe.settleTime + toeTime) * spread(random, 1.2);
    yield* addLooseMatter(take, { time: 0.002, duration, level: crush, settles: true });
    const scuff = { time: 0.6 * toeTime, duration: SCUFF_TIME, level: crush, settles: true };
    yield* addGrains(take, scuff, { level: 0.15 * recipe.scuff, rate: 1500, frequency: 0.8 * recipe.grainFrequency, quality: 2 });
}

/** The foot's own knock, which soft ground muffles. */
function addSole(take: ITake, time: number, level: number): void {
    const { recipe, random, samples } = take;
    const lowest = recipe.soleFrequency * spread(random, 1.15);
    const strength = level * recipe.sole * excitation(recipe.give, lowest);
    for (const ratio of SOLE_MODES) {
        const frequency = lowest * ratio * spread(random, 1.08);
        addTone(samples, time, frequency, 60 + 0.12 * frequency, strength / ratio);
    }
    addBurst(take, time, { frequency: 1.5 * lowest, quality: 0.8 }, 0, 250, 0.5 * strength);
}
