import { decayAt, frequencyAt } from "./body.js";
import { addBurst, addChirp, addTone, HIGHEST } from "./signals.js";
import type { ITake, Work } from "./take.js";
import { spread, surfaceLevel } from "./take.js";

const { PI, ceil, max, min, sqrt } = Math;

const BUBBLES_PER_SECOND = 500;
const CRUNCHES_PER_SECOND = 250;
/** Seconds: a shorter stir throws nothing high enough to be heard landing. */
const SHORTEST_THROW = 0.5;
/** Ratios of the first modes of a small, irregular plate. */
const SHARD_MODES = [1, 1.6, 2.5, 3.7];

/** A stretch of time in which what lies on the surface is stirred. */
export interface IStir {
    /** Seconds into the take. */
    readonly time: number;
    /** Seconds. */
    readonly duration: number;
    readonly level: number;
    /** Whether it dies down, as after a blow, or keeps on, as under a slide. */
    readonly settles: boolean;
}

interface IGrains {
    readonly level: number;
    /** Per second. */
    readonly rate: number;
    /** Hertz. */
    readonly frequency: number;
    readonly quality: number;
}

/** Adds what a stir makes of the surface. Pieces and water that a long one throws up are heard again as they land. */
export function* addLooseMatter(take: ITake, stir: IStir): Work {
    const { recipe, random } = take;
    const { time, duration, level } = stir;
    yield* addStir(take, stir);
    if (stir.settles && duration >= SHORTEST_THROW && recipe.shards + recipe.bubbles > 0) {
        const landing = time + duration * random.between(0.3, 0.55);
        yield* addStir(take, { time: landing, duration: 0.8 * duration, level: 0.6 * level, settles: true });
    }
}

/** Adds the surface's grains, crunch, shards and bubbles, and the spray of any water on it. */
function* addStir(take: ITake, stir: IStir): Work {
    const { grains, grainRate, grainFrequency, grainRing, bubbles, bubbleFrequency, wetness } = take.recipe;
    yield* addGrains(take, stir, {
        level: grains * (1 - 0.4 * wetness),
        rate: grainRate,
        frequency: grainFrequency,
        quality: grainRing,
    });
    yield* addCrunch(take, stir);
    yield* addShards(take, stir);
    yield* addBubbles(take, stir, bubbles, bubbleFrequency);

    const splash = wetness * surfaceLevel(take.recipe);
    const spray = { ...stir, duration: stir.settles ? 0.1 + 0.12 * wetness : stir.duration };
    yield* addGrains(take, spray, { level: 0.27 * splash, rate: 1200, frequency: 5000, quality: 3 });
    yield* addBubbles(take, spray, 0.2 * splash, 2400);
}

/** Separate clicks, of random pitch and mostly small: smooth noise in their place is not heard as ground. */
export function* addGrains(take: ITake, stir: IStir, grains: IGrains): Work {
    if (grains.level === 0) {
        return;
    }
    const { random, samples } = take;
    const count = ceil(grains.rate * stir.duration * (stir.settles ? 0.6 : 1));
    // Denser grains are smaller, so that the rate changes the texture more than the level.
    const scale = stir.level * grains.level * min(1, (250 / grains.rate) ** 0.3);
    for (let grain = 1; grain <= count; grain++) {
        const share = stir.settles ? random.next() ** 1.5 : random.next();
        const size = 0.3 / (0.03 + random.next()) ** 0.7;
        const frequency = grains.frequency * spread(random, 4);
        const level = scale * size * (stir.settles ? (1 - 0.9 * share) ** 1.5 : 1) * (grain % 2 ? 1 : -1);
        addTone(
            samples,
            stir.time + share * stir.duration,
            frequency,
            max(80, (PI * frequency) / grains.quality),
            level,
        );
        yield;
    }
    if (stir.settles) {
        // Grains too small to be told apart fill the gaps, and carry on after the last click.
        const band = { frequency: grains.frequency, quality: 0.35 };
        addBurst(take, stir.time, band, 0.015, 3.5 / stir.duration, 0.004 * scale * sqrt(grains.rate));
    }
    yield;
}

/** Many grains slip at once, in a short burst of broad noise. Grains alone are each at one pitch, and sound thin. */
function* addCrunch(take: ITake, stir: IStir): Work {
    const { recipe, random } = take;
    const scale = stir.level * recipe.grains * recipe.crunch;
    for (let burst = 0; scale > 0 && burst < CRUNCHES_PER_SECOND * stir.duration; burst++) {
        const share = (burst + random.next()) / ceil(CRUNCHES_PER_SECOND * stir.duration);
        // Steps of the golden ratio cover the range evenly, so that takes differ in detail more than in colour.
        const band = { frequency: frequencyAt(recipe, (0.618 * burst + 0.3 * random.next()) % 1), quality: 0.5 };
        const size = (0.3 / sqrt(0.05 + random.next())) * (stir.settles ? (1 - share) ** 3 : 1);
        addBurst(take, stir.time + share * stir.duration, band, 0.001, 220, scale * size);
        yield;
    }
}

/** Pieces of the body's own stuff: each is a click and a few modes, which ring far longer than a grain. */
function* addShards(take: ITake, stir: IStir): Work {
    const { recipe, random, samples } = take;
    const count = recipe.shards && ceil(recipe.shardRate * stir.duration);
    for (let shard = 0; shard < count; shard++) {
        const share = ((shard + random.next()) / count) ** (stir.settles ? 1.8 : 1);
        const time = stir.time + share * stir.duration;
        const lowest = frequencyAt(recipe, 0.7 * random.next());
        const level = stir.level * recipe.shards * (0.1 + random.next() ** 3) * (stir.settles ? 1 - 0.85 * share : 1);
        for (const ratio of SHARD_MODES) {
            const frequency = lowest * ratio * spread(random, 1.2);
            if (frequency < HIGHEST) {
                addTone(samples, time, frequency, decayAt(recipe, frequency), level * random.between(-0.6, 0.6));
            }
        }
        addBurst(take, time, { frequency: 1.5 * lowest, quality: 0.5 }, 0, 300, 0.6 * level);
        yield;
    }
}

function* addBubbles(take: ITake, stir: IStir, level: number, typical: number): Work {
    if (level === 0) {
        return;
    }
    const { random, samples } = take;
    const count = ceil(BUBBLES_PER_SECOND * stir.duration);
    for (let bubble = 1; bubble <= count; bubble++) {
        const share = stir.settles ? random.next() ** 1.3 : random.next();
        const frequency = typical * spread(random, 4);
        // Small bubbles are higher, fainter and sooner over. To a free bubble's losses, to radiation and heat,
        // is added one for stirred water, without which large bubbles whistle.
        const decay = (50 + 0.043 * frequency + 0.0014 * frequency ** 1.5) * spread(random, 2);
        // Nearly all are faint, so that a few stand out and are heard as bubbles, not as noise.
        const size = random.next() ** 8 * (typical / frequency) ** 0.25 * (stir.settles ? (1 - 0.9 * share) ** 1.5 : 1);
        addChirp(
            samples,
            stir.time + share * stir.duration,
            frequency,
            decay,
            stir.level * level * size,
            random.between(0.05, 0.5),
        );
        yield;
    }
    if (stir.settles) {
        addBurst(
            take,
            stir.time,
            { frequency: typical * 2, quality: 0.4 },
            0.02,
            5 / stir.duration,
            0.15 * stir.level * level,
        );
    }
    yield;
}
