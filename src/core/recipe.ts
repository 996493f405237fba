/**
 * The physical parameters from which the synthesiser makes a sound. A recipe describes an object about 0.4 m across,
 * struck hard. Levels set the balance of a sound's parts, not its loudness, which is the same for every recipe of a model.
 */
export interface IFoleyRecipe {
    /** A single blow, a footfall, or the steady sound of scraping, of rolling or of a joint that sticks and slips. */
    model: "hit" | "step" | "slide" | "roll" | "creak";

    /** Hertz of the body's lowest resonance. From 40 to 8000. Default 240. */
    frequency?: number;
    /** Hertz of the body's highest resonance. From 200 to 16000. Default 5500. */
    topFrequency?: number;
    /** How many resonances lie between the two: few ring like a bell, many like a plank. From 1 to 64. Default 36. */
    modes?: number;
    /** Decay rate of every resonance, per second: 6.9 fades by 60 dB in a second. From 4 to 400. Default 45. */
    damping?: number;
    /**
     * How much sooner high resonances die, as a ratio: about 0.001 for glass and 0.04 for wood. From 0 to 0.3. Default
     * 0.03.
     */
    lossFactor?: number;
    /** Linear level of the body's resonances. From 0 to 2. Default 0.5. */
    ring?: number;
    /**
     * Hits, slides and rolls: linear level of the modes of a body's own form. Above 0 they replace those of `frequency`,
     * `topFrequency` and `modes`, on a surface that has a `density` and a `stiffness`. From 0 to 2. Default 0.
     */
    resonance?: number;
    /**
     * Linear level of the body's unpitched sound: the crack of a blow, the hiss of a slide. From 0 to 2. Default 0.5.
     */
    noise?: number;
    /** Linear level of the low thud of a blow, or the rumble of a slide or roll. From 0 to 4. Default 0.5. */
    thump?: number;
    /** Hertz at the centre of the thump. From 40 to 500. Default 110. */
    thumpFrequency?: number;
    /** Hits: linear level of the quick rebounds of a thing that does not land flat. From 0 to 1. Default 0.15. */
    rattle?: number;
    /**
     * Seconds by which the surface's own softness lengthens a contact: longer is duller. From 0 to 0.02. Default
     * 0.0001.
     */
    give?: number;

    /** Linear level of the clicks of grit, stones, blades or crystals. From 0 to 2. Default 0.1. */
    grains?: number;
    /** Grains per second, at their densest. From 10 to 6000. Default 250. */
    grainRate?: number;
    /** Hertz of a typical grain. From 200 to 10000. Default 2500. */
    grainFrequency?: number;
    /** A grain's quality factor, as a ratio: 1 is a dry tick, 20 a chink or a squeak. From 1 to 40. Default 4. */
    grainRing?: number;
    /**
     * Level, as a ratio to `grains`, of ground that gives way in bursts across the body's range. From 0 to 4.
     * Default 0.
     */
    crunch?: number;
    /** Linear level of loose pieces that each ring within the body's range: fragments, links. From 0 to 2. Default 0. */
    shards?: number;
    /** Pieces that strike per second. From 5 to 200. Default 40. */
    shardRate?: number;
    /** Seconds for which grains, shards and bubbles go on after a blow. From 0.02 to 0.8. Default 0.15. */
    settleTime?: number;
    /** Linear level of the bubbles of a liquid. From 0 to 2. Default 0. */
    bubbles?: number;
    /** Hertz of a typical bubble. From 150 to 5000. Default 1200. */
    bubbleFrequency?: number;
    /** Steps: seconds for which a foot sinks in, crushing steadily. From 0 to 0.3. Default 0. */
    sinkTime?: number;
    /** Steps: linear level of the foot's pulling free, as from mud or snow. From 0 to 2. Default 0. */
    lift?: number;

    /**
     * Seconds for which the striker is in contact with a hard surface: longer is duller. From 0.00002 to 0.01. Default
     * 0.0001.
     */
    contactTime?: number;
    /** Steps: metres from heel to toe; a shorter foot makes a shorter step. From 0.03 to 0.6. Default 0.28. */
    footLength?: number;
    /** Steps: linear gain on the thump, for a heavier or lighter foot. From 0 to 4. Default 1. */
    heft?: number;
    /** Steps: linear level of the foot's own knock, as of a hoof or a hard heel. From 0 to 4. Default 0. */
    sole?: number;
    /** Steps: hertz of the foot's own knock. From 150 to 5000. Default 900. */
    soleFrequency?: number;

    /** Steps: linear level of the toe's fall, against the heel's. From 0 to 2. Default 0.5. */
    toe?: number;
    /**
     * Steps: seconds from the heel's fall to the toe's; less where `settleTime` is under 0.2. From 0 to 0.3. Default
     * 0.085.
     */
    toeDelay?: number;
    /**
     * Steps: how hard the foot comes down, as a ratio to a walk; more is sharper and deeper, not louder. From 0.2 to
     * 3. Default 1.
     */
    force?: number;
    /** Steps: linear level of the sole's scrape over the surface's grains. From 0 to 4. Default 0.3. */
    scuff?: number;

    /** Water on the surface, from 0 for dry to 1 for a puddle: it damps the body and adds spray. Default 0. */
    wetness?: number;

    /** Slides, rolls and creaks: how much the sound wavers and knocks, from 0 to 1. Default 0.4. */
    unevenness?: number;
    /** Creaks: slips per second; tens groan, hundreds squeal. From 10 to 1500. Default 90. */
    slipRate?: number;
}

/** What a state, a condition or a striker changes in every recipe that plays for it. */
export type IFoleyRecipeChanges = Partial<Omit<IFoleyRecipe, "model">>;

/** A recipe with every parameter given. */
export type Recipe = Readonly<Required<IFoleyRecipe>>;

export interface IRecipeParameter {
    readonly min: number;
    readonly max: number;
    readonly default: number;
}

export const RECIPE_MODELS: readonly IFoleyRecipe["model"][] = ["hit", "step", "slide", "roll", "creak"];

/** The one list of a recipe's numbers: the file format and the synthesiser both follow it. */
export const RECIPE_PARAMETERS: Readonly<Record<keyof IFoleyRecipeChanges, IRecipeParameter>> = {
    frequency: { min: 40, max: 8000, default: 240 },
    topFrequency: { min: 200, max: 16000, default: 5500 },
    modes: { min: 1, max: 64, default: 36 },
    damping: { min: 4, max: 400, default: 45 },
    lossFactor: { min: 0, max: 0.3, default: 0.03 },
    ring: { min: 0, max: 2, default: 0.5 },
    resonance: { min: 0, max: 2, default: 0 },
    noise: { min: 0, max: 2, default: 0.5 },
    thump: { min: 0, max: 4, default: 0.5 },
    thumpFrequency: { min: 40, max: 500, default: 110 },
    rattle: { min: 0, max: 1, default: 0.15 },
    give: { min: 0, max: 0.02, default: 0.0001 },
    grains: { min: 0, max: 2, default: 0.1 },
    grainRate: { min: 10, max: 6000, default: 250 },
    grainFrequency: { min: 200, max: 10000, default: 2500 },
    grainRing: { min: 1, max: 40, default: 4 },
    crunch: { min: 0, max: 4, default: 0 },
    shards: { min: 0, max: 2, default: 0 },
    shardRate: { min: 5, max: 200, default: 40 },
    settleTime: { min: 0.02, max: 0.8, default: 0.15 },
    bubbles: { min: 0, max: 2, default: 0 },
    bubbleFrequency: { min: 150, max: 5000, default: 1200 },
    sinkTime: { min: 0, max: 0.3, default: 0 },
    lift: { min: 0, max: 2, default: 0 },
    contactTime: { min: 0.00002, max: 0.01, default: 0.0001 },
    footLength: { min: 0.03, max: 0.6, default: 0.28 },
    heft: { min: 0, max: 4, default: 1 },
    sole: { min: 0, max: 4, default: 0 },
    soleFrequency: { min: 150, max: 5000, default: 900 },
    toe: { min: 0, max: 2, default: 0.5 },
    toeDelay: { min: 0, max: 0.3, default: 0.085 },
    force: { min: 0.2, max: 3, default: 1 },
    scuff: { min: 0, max: 4, default: 0.3 },
    wetness: { min: 0, max: 1, default: 0 },
    unevenness: { min: 0, max: 1, default: 0.4 },
    slipRate: { min: 10, max: 1500, default: 90 },
};

export function completeRecipe(recipe: IFoleyRecipe): Recipe {
    const defaults = Object.entries(RECIPE_PARAMETERS).map(([name, parameter]) => [name, parameter.default]);
    return { ...Object.fromEntries(defaults), ...recipe } as Recipe;
}
