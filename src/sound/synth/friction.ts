import { Random } from "../../core/random.js";
import { decayAt, excitation, frequencyAt } from "./body.js";
import { addLooseMatter } from "./loose-matter.js";
import { addNoise, addResonance, lowPass } from "./signals.js";
import type { ITake, Samples, Work } from "./take.js";
import { SYNTH_SAMPLE_RATE, spread, toSamples } from "./take.js";

const { PI, floor, max, min, sqrt } = Math;

/** Seconds of steady sound that a slide, a roll or a creak is given. */
export const FRICTION_DURATION = 1;

/** Resonances that stand for the body's modes under friction. */
const RESONANCES = 7;

export function* addSlide(take: ITake): Work {
    const drive = roughness(take, 0.012, 45);
    lowPass(drive, frequencyAt(take.recipe, 0.7));
    yield;
    // Narrow resonances would be fixed lines in the spectrum, which sound false under a changing speed.
    yield* addDrivenBody(take, drive, 2);
    yield* addSurroundings(take, drive);
}

export function* addRoll(take: ITake): Work {
    const drive = roughness(take, 0.035, 28);
    yield;
    // A rolling body bridges the finest bumps.
    lowPass(drive, take.recipe.frequency);
    yield* addDrivenBody(take, drive, 3);
    yield* addSurroundings(take, drive);
}

/** A joint sticks and slips: a train of small blows, whose pace wanders. */
export function* addCreak(take: ITake): Work {
    const { recipe, samples } = take;
    // The slips have a stream of their own, so that the resonances are the same however many slips there are.
    const random = new Random(take.random.next() * 2 ** 32);
    const drive = new Float32Array(samples.length);
    addNoise({ ...take, samples: drive }, 0, drive.length, 0.08, 0.08);
    let pace = 1;
    let aim = 1;
    let nextTurn = 0;
    for (let position = 0; position < drive.length - 1;) {
        if (position >= nextTurn) {
            aim = spread(random, 1 + 1.5 * recipe.unevenness);
            nextTurn = position + toSamples(random.between(0.05, 0.2));
        }
        const period = SYNTH_SAMPLE_RATE / (recipe.slipRate * pace);
        const strength = sqrt(period) * spread(random, 1 + recipe.unevenness);
        const index = floor(position);
        drive[index] += strength * (1 - position + index);
        drive[index + 1] += strength * (position - index);
        pace += (aim - pace) * min(1, period / toSamples(0.07));
        position += period * spread(random, 1 + 0.08 * recipe.unevenness);
    }
    lowPass(drive, frequencyAt(recipe, 0.6));
    yield;
    yield* addDrivenBody(take, drive, 5);
    yield* addSurroundings(take, drive);
}

/** The force between two rough faces: noise that wavers about every `waver` seconds, with some knocks. */
function roughness(take: ITake, waver: number, knocksPerSecond: number): Samples {
    const { recipe, random } = take;
    const drive = { ...take, samples: new Float32Array(take.samples.length) };
    const length = drive.samples.length;
    let level = 1;
    for (let start = 0; start < length;) {
        const end = start + toSamples(waver * spread(random, 3));
        const next = spread(random, 1 + 2.5 * recipe.unevenness);
        addNoise(drive, start, end, level, next);
        level = next;
        start = end;
    }
    for (let knock = 0; knock < knocksPerSecond * FRICTION_DURATION; knock++) {
        const start = floor(random.next() * length);
        addNoise(drive, start, start + toSamples(0.003), 12 * recipe.unevenness * random.next() ** 2, 0);
    }
    return drive.samples;
}

/** Adds what the body makes of `drive`, through resonances that `sharpness` narrows. */
function* addDrivenBody({ recipe, random, samples, resonances }: ITake, drive: Samples, sharpness: number): Work {
    const contact = recipe.contactTime + recipe.give;
    for (let index = 0; index < RESONANCES; index++) {
        const drawn = frequencyAt(recipe, (index + random.between(0.2, 0.8)) / RESONANCES);
        // The first three are the body's first three, and the others are spread over the rest.
        const own = resonances[index < 3 ? index : max(index, floor((resonances.length * (index - 2)) / RESONANCES))];
        const frequency = own ?? drawn;
        const level = own ? recipe.resonance * (index < 3 ? 1.5 : 0.8) : resonances.length > 0 ? 0.5 : 1;
        // The contact damps the body: glass still rings more than wood, but far less than after a blow.
        const quality = max(1, sharpness * sqrt((PI * frequency) / (decayAt(recipe, frequency) + 0.01 * frequency)));
        addResonance(
            samples,
            drive,
            { frequency, quality },
            (0.3 * level * recipe.ring * excitation(contact, frequency)) / sqrt(RESONANCES),
        );
        yield;
    }
    const frequency = frequencyAt(recipe, 0.6);
    addResonance(samples, drive, { frequency, quality: 0.5 }, 0.3 * recipe.noise * excitation(contact, frequency));
    yield;
}

/** Adds the rumble, and what lies on the surface. */
function* addSurroundings(take: ITake, drive: Samples): Work {
    const { recipe, samples } = take;
    lowPass(drive, 6 * recipe.thumpFrequency);
    addResonance(samples, drive, { frequency: recipe.thumpFrequency, quality: 1 }, 0.3 * recipe.thump);
    yield;
    yield* addLooseMatter(take, { time: 0, duration: FRICTION_DURATION, level: 1, settles: false });
}
