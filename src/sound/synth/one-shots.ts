import type { Recipe } from "../../core/recipe.js";
import { addBlow, decayAt, excitation } from "./body.js";
import { addGrains, addLooseMatter } from "./loose-matter.js";
import { addBurst, addTone } from "./signals.js";
import { FADE_OUT, spread, surfaceLevel, toSamples, type ITake, type Work } from "./take.js";

const { max, min, sqrt } = Math;

/** Metres: the foot for which a recipe's times are given. */
export const SHOE_LENGTH = 0.28;
const REBOUNDS = 3;
/** Seconds between rebounds, typically. */
const REBOUND_TIME = 0.022;
/** Seconds that a foot takes to pull free. */
const LIFT_TIME = 0.07;
/** Ratios of the resonances of a hoof or a heel, which is a small, damped shell. */
const SOLE_MODES = [1, 1.47, 2.3, 3.4];

/** Seconds within which a hit or a step has died away. */
export function oneShotDuration(recipe: Recipe): number {
    const ringing = FADE_OUT / (0.7 * sqrt(decayAt(recipe, recipe.frequency) * recipe.damping));
    const lastBlow = recipe.model === "step" ? liftDelayOn(recipe) : REBOUNDS * REBOUND_TIME;
    const settling = recipe.model === "step" ? settleTimeUnderFoot(recipe) : recipe.settleTime;
    return 1.6 * lastBlow + max(ringing, 1.5 * settling + 0.08, 0.28);
}

/** A foot rolls through loose ground more slowly than it slaps down on a bare floor. */
function toeDelayOn({ toeDelay, settleTime, footLength }: Recipe): number {
    return toeDelay * (footLength / SHOE_LENGTH) * min(1, 0.2 + 4 * settleTime);
}

/** A short foot, or one that comes down hard, has sunk in sooner. */
function sinkTimeOf({ sinkTime, footLength, force }: Recipe): number {
    return sinkTime * sqrt(footLength / SHOE_LENGTH / max(1, force));
}

/** Seconds from the heel's fall until the foot starts to pull free. */
function liftDelayOn(recipe: Recipe): number {
    return sinkTimeOf(recipe) + toeDelayOn(recipe) + 0.5 * settleTimeUnderFoot(recipe);
}

function settleTimeUnderFoot({ settleTime, footLength }: Recipe): number {
    return settleTime * sqrt(footLength / SHOE_LENGTH);
}

export function* addHit(take: ITake): Work {
    const { contactTime, give, settleTime } = take.recipe;
    yield* addBlow(take, { time: 0, level: 1, contact: contactTime + give, heft: 1 });
    yield* addRebounds(take);
    yield* addLooseMatter(take, { time: 0, duration: settleTime, level: 1, settles: true });
}

/** Repeats the blow that is in the take, fainter each time, as one corner lands after another. */
function* addRebounds({ recipe, random, samples }: ITake): Work {
    const blow = samples.slice();
    let delay = 0;
    let level = 1;
    for (let rebound = 0; rebound < REBOUNDS && recipe.rattle > 0; rebound++) {
        delay += toSamples(REBOUND_TIME * spread(random, 2.5));
        level *= -recipe.rattle * random.between(0.5, 1);
        for (let index = delay; index < samples.length; index++) {
            samples[index] += level * blow[index - delay];
        }
        yield;
    }
}

/** The heel, then the toe, with the ground stirred under both and again as the foot lifts. */
export function* addStep(take: ITake): Work {
    const { recipe, random } = take;
    const contact = ((recipe.contactTime + recipe.give) / recipe.force) * spread(random, 1.3);
    // A film of water cushions the foot, and clings to it as it lifts.
    const heft = recipe.heft * recipe.force ** 0.3 * (1 - 0.5 * recipe.wetness);
    const lift = max(recipe.lift, recipe.wetness);
    const toeTime = toeDelayOn(recipe) * spread(random, 1.3);
    const settleTime = settleTimeUnderFoot(recipe);
    const toeLevel = recipe.toe * spread(random, 1.4);
    // A soft foot presses loose matter where a hard one crushes it.
    const crush = sqrt(excitation(recipe.contactTime / recipe.force, recipe.grainFrequency));
    // The heavier the load, the lower the thump and the larger the bubbles.
    const depth = max(0.1, heft * recipe.force) ** 0.25;
    const thumpFrequency = recipe.thumpFrequency / depth;
    take = { ...take, recipe: { ...recipe, thumpFrequency, bubbleFrequency: recipe.bubbleFrequency / depth ** 2 } };

    yield* addBlow(take, { time: 0, level: 1, contact, heft });
    yield* addBlow(take, { time: toeTime, level: toeLevel, contact, heft: 0.5 * heft });
    addSole(take, 0, 1);
    addSole(take, toeTime, toeLevel);
    const duration = (settleTime + toeTime) * spread(random, 1.2);
    const sinkTime = sinkTimeOf(recipe) * spread(random, 1.3);
    if (sinkTime > 0) {
        yield* addLooseMatter(take, { time: 0.002, duration: sinkTime, level: 0.7 * crush, settles: false });
    }
    yield* addLooseMatter(take, { time: 0.002 + sinkTime, duration, level: crush, settles: true });
    if (lift > 0) {
        const time = liftDelayOn(recipe) * spread(random, 1.15);
        yield* addLooseMatter(take, { time, duration: LIFT_TIME, level: lift * crush, settles: true });
    }
    const scuff = { time: 0.6 * toeTime, duration: 0.04 + 0.6 * settleTime, level: crush, settles: true };
    yield* addGrains(take, scuff, {
        level: 0.4 * recipe.scuff * sqrt(recipe.grains),
        rate: 1500,
        frequency: 0.8 * recipe.grainFrequency,
        quality: 2,
    });
}

/** The foot's own knock, which soft ground muffles. */
function addSole(take: ITake, time: number, level: number): void {
    const { recipe, random, samples } = take;
    const lowest = recipe.soleFrequency * spread(random, 1.15);
    const strength = level * recipe.sole * surfaceLevel(recipe) * excitation(recipe.give, lowest);
    for (const ratio of SOLE_MODES) {
        const frequency = lowest * ratio * spread(random, 1.08);
        addTone(samples, time, frequency, 60 + 0.12 * frequency, strength / ratio);
    }
    addBurst(take, time, { frequency: 1.5 * lowest, quality: 0.8 }, 0, 250, 0.5 * strength);
}
