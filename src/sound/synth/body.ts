import { Random } from "../../core/random.js";
import type { Recipe } from "../../core/recipe.js";
import { addBurst, addTone } from "./signals.js";
import { spread, type ITake, type Work } from "./take.js";

const { PI, ceil, log2, max, sqrt } = Math;

/** One blow on the surface. */
export interface IBlow {
    /** Seconds into the take. */
    readonly time: number;
    readonly level: number;
    /** Seconds for which the two touch. */
    readonly contact: number;
    /** Gain on the thump. */
    readonly heft: number;
}

/** The rate, per second, at which the body's vibration at `frequency` hertz decays. */
export function decayAt({ damping, lossFactor, wetness }: Recipe, frequency: number): number {
    return (damping + PI * lossFactor * frequency) * (1 + 0.6 * wetness);
}

/** The share of its amplitude that a contact of `contact` seconds leaves at `frequency` hertz. */
export function excitation(contact: number, frequency: number): number {
    return 1 / (1 + (contact * frequency) ** 1.5);
}

/** Hertz at `share`, from 0 to 1, of the way through the body's range, by octaves. */
export function frequencyAt({ frequency, topFrequency }: Recipe, share: number): number {
    return frequency * (max(topFrequency, frequency) / frequency) ** share;
}

/** Adds the body's answer to a blow: its modes, the noise between them, and a thump. */
export function* addBlow(take: ITake, blow: IBlow): Work {
    yield* addModes(take, blow);
    yield* addCrack(take, blow);
    addThump(take, blow);
    yield;
}

function* addModes({ recipe, random, samples }: ITake, { time, level, contact }: IBlow): Work {
    // Every take is of one object, struck in another place: the modes keep their order and change in strength.
    const layout = new Random(1);
    const count = ceil(recipe.modes);
    const scale = (2 * level * recipe.ring) / sqrt(count);
    for (let mode = 0; mode < count; mode++) {
        const share = mode === 0 ? 0 : ((mode + layout.between(-0.5, 0.5)) / (count - 0.5)) ** 0.8;
        const frequency = frequencyAt(recipe, share) * spread(random, 1.04);
        const decay = decayAt(recipe, frequency) * spread(random, 1.5);
        const strength = (random.next() < 0.5 ? -1 : 1) * random.between(0.25, 1.5);
        addTone(
            samples,
            time + random.between(0, 0.0008),
            frequency,
            decay,
            scale * strength * excitation(contact, frequency),
        );
        yield;
    }
}

/** Modes alone are heard as a drum or a telephone. Each band has a sharp crack, then a faint, diffuse tail. */
function* addCrack(take: ITake, { time, level, contact }: IBlow): Work {
    const { recipe, random } = take;
    const count = ceil(max(1, log2(recipe.topFrequency / recipe.frequency) / 1.5));
    for (let index = 0; index < count; index++) {
        const frequency = frequencyAt(recipe, (index + 0.6) / count) * spread(random, 1.2);
        const band = { frequency, quality: 0.6 };
        const strength = (level * recipe.noise * excitation(contact, frequency)) / sqrt(count);
        const decay = decayAt(recipe, frequency);
        addBurst(take, time, band, contact, max(decay, 260 / (1 + 300 * contact)), 2 * strength);
        addBurst(take, time, band, 0.003, sqrt(decay * recipe.damping) * 0.7, 0.16 * strength);
        yield;
    }
}

function addThump(take: ITake, { time, level, contact, heft }: IBlow): void {
    const { recipe, random, samples } = take;
    const frequency = recipe.thumpFrequency * spread(random, 1.2);
    const strength = level * recipe.thump * heft;
    addTone(samples, time, frequency, frequency * 0.9, 1.5 * strength);
    addBurst(take, time, { frequency: frequency * 1.3, quality: 0.5 }, contact, 75, 0.8 * strength);
}
