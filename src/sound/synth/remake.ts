// Makes a hit, a step, a slide or a roll from the modes and the blow of a recorded strike.
import { Random } from "../../core/random.js";
import type { Recipe } from "../../core/recipe.js";
import { finish } from "./finish.js";
import { SHOE_LENGTH } from "./one-shots.js";
import { addTone, lowPass } from "./signals.js";
import { loudnessOf, synthesise } from "./synthesise.js";
import { FADE_OUT, type Samples, spread, SYNTH_SAMPLE_RATE, toSamples, type Work } from "./take.js";
import { convolve } from "./spectrum.js";
import type { IStrike } from "./strike.js";

const { PI, cos, exp, floor, max, min } = Math;

/** Seconds: the longest that a take rings. */
const LONGEST_RING = 2.5;
/** Decay rates, per second, that are added by a foot that stays down, by a rubbing contact, and by a puddle. */
const UNDER_FOOT = 14;
const RUBBED = 90;
const SOAKED = 12;
/** Seconds of a strike that remain under a rubbing contact. */
const RUBBED_SECONDS = 0.08;
/** Seconds by which a sole lengthens a contact. */
const SOLE_GIVE = 0.0002;
/** The most by which a mode is stronger or weaker in one take, as the place of the blow changes. */
const MODE_SPREAD = 1.8;
/** The most by which the blow is played faster or slower, and by which its level wanders. It has no pitch to lose. */
const BLOW_STRETCH = 0.05;
const BLOW_WANDER = 1.7;
/** The golden ratio. Its multiples, modulo 1, never repeat and keep consecutive takes far apart. */
const GOLDEN = 0.618;

/**
 * Mono samples at `SYNTH_SAMPLE_RATE`, as loud as the built-in sound of the recipe's model. The recipe's own sound
 * drives a slide or a roll. To a hit or a step it adds what is not the struck thing: a bullet, a sole, spray.
 */
export function* remake(strike: IStrike, recipe: Recipe, seed: number): Work<Samples> {
    const loudness = loudnessOf(recipe.model);
    const { wetness } = recipe;
    const added = yield* synthesise(recipe, seed);
    if (recipe.model !== "hit" && recipe.model !== "step") {
        const response = yield* strikeAgain(strike, seed, RUBBED);
        return yield* finish(yield* convolve(added, response.subarray(0, toSamples(RUBBED_SECONDS))), loudness);
    }
    const struck =
        recipe.model === "step"
            ? yield* tread(strike, recipe, seed)
            : yield* strikeAgain(strike, seed, SOAKED * wetness);
    const share = min(1, 0.5 * recipe.noise + 0.4 * recipe.sole + 0.6 * wetness);
    return yield* finish(mix(yield* finish(struck, loudness), added, 0, share), loudness);
}

/** The heel, then the toe, both dulled by the footwear. */
function* tread(strike: IStrike, recipe: Recipe, seed: number): Work<Samples> {
    const random = new Random(seed);
    const damping = UNDER_FOOT + SOAKED * recipe.wetness;
    const heel = yield* strikeAgain(strike, 2 * seed, damping);
    const toe = yield* strikeAgain(strike, 2 * seed + 1, damping);
    const stride = recipe.footLength / SHOE_LENGTH;
    const delay = 0.6 * recipe.toeDelay * stride * spread(random, 1.3);
    const step = mix(heel, toe, delay, recipe.toe * spread(random, 1.4));
    lowPass(step, recipe.force / (recipe.contactTime + SOLE_GIVE));
    return step;
}

/** The same thing struck in another place: its modes keep their pitch. `damping`, per second, shortens all of it. */
function* strikeAgain(strike: IStrike, seed: number, damping: number): Work<Samples> {
    const random = new Random(seed);
    const blow = varyBlow(strike, seed, damping, random);
    const ringing = min(LONGEST_RING, max(0, ...strike.modes.map(({ decay }) => FADE_OUT / (decay + damping))));
    // `finish` fades the end, which must not be the click itself.
    const samples = new Float32Array(max(blow.length, toSamples(ringing)) + toSamples(0.02));
    samples.set(blow);
    for (const { frequency, decay, level } of strike.modes) {
        const strength = level * spread(random, MODE_SPREAD) * (random.next() < 0.5 ? -1 : 1);
        addTone(samples, random.next() / max(frequency, 1000), frequency, decay + damping, strength);
        yield;
    }
    return samples;
}

function varyBlow({ channels, sampleRate, meanTime }: IStrike, seed: number, damping: number, random: Random): Samples {
    const [recorded] = channels;
    const stride = (sampleRate / SYNTH_SAMPLE_RATE) * (1 + BLOW_STRETCH * (2 * ((seed * GOLDEN) % 1) - 1));
    const blow = new Float32Array(floor((recorded.length - 1) / stride));
    const period = toSamples(max(0.001, meanTime / 2));
    let [from, to] = [1, 1];
    for (let index = 0; index < blow.length; index++) {
        if (index % period === 0) {
            [from, to] = [to, spread(random, BLOW_WANDER)];
        }
        const wander = from + ((to - from) * (1 - cos((PI * (index % period)) / period))) / 2;
        const before = floor(index * stride);
        const value = recorded[before] + (index * stride - before) * (recorded[before + 1] - recorded[before]);
        blow[index] = value * wander * exp((-damping * index) / SYNTH_SAMPLE_RATE);
    }
    return blow;
}

/** `first`, with `second` at `level` after `delay` seconds. */
function mix(first: Samples, second: Samples, delay: number, level: number): Samples {
    const start = toSamples(delay);
    const sum = new Float32Array(max(first.length, start + second.length));
    sum.set(first);
    second.forEach((value, index) => (sum[start + index] += level * value));
    return sum;
}
