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
    /** Seconds for which grains and bubbles go on after a blow. From 0.02 to 0.8. Default 0.15. */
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

export interface IRecipeParameter {
    readonly min: number;
    readonly max: number;
    readonly default: number;
    /** One sentence, with the unit. */
    readonly description: string;
}

export const RECIPE_MODELS: readonly IFoleyRecipe["model"][] = ["hit", "step", "slide", "roll", "creak"];

function parameter(min: number, max: number, byDefault: number, description: string): IRecipeParameter {
    return { min, max, default: byDefault, description };
}

/** The one list of a recipe's numbers: the file format and the synthesiser both follow it. */
export const RECIPE_PARAMETERS: Readonly<Record<keyof IFoleyRecipeChanges, IRecipeParameter>> = {
    frequency: parameter(40, 8000, 240, "Hertz of the body's lowest resonance."),
    topFrequency: parameter(200, 16000, 5500, "Hertz of the body's highest resonance."),
    modes: parameter(1, 64, 36, "How many resonances lie between the two: few ring like a bell, many like a plank."),
    damping: parameter(4, 400, 45, "Decay rate of every resonance, per second: 6.9 fades by 60 dB in a second."),
    lossFactor: parameter(
        0,
        0.3,
        0.03,
        "How much sooner high resonances die, as a ratio: about 0.001 for glass and 0.04 for wood.",
    ),
    ring: parameter(0, 2, 0.5, "Linear level of the body's resonances."),
    noise: parameter(
        0,
        2,
        0.5,
        "Linear level of the body's unpitched sound: the crack of a blow, the hiss of a slide.",
    ),
    thump: parameter(0, 4, 0.5, "Linear level of the low thud of a blow, or the rumble of a slide or roll."),
    thumpFrequency: parameter(40, 500, 110, "Hertz at the centre of the thump."),
    rattle: parameter(0, 1, 0.15, "Hits: linear level of the quick rebounds of a thing that does not land flat."),
    give: parameter(
        0,
        0.02,
        0.0001,
        "Seconds by which the surface's own softness lengthens a contact: longer is duller.",
    ),
    grains: parameter(0, 2, 0.1, "Linear level of the clicks of grit, stones, blades or crystals."),
    grainRate: parameter(10, 6000, 250, "Grains per second, at their densest."),
    grainFrequency: parameter(200, 10000, 2500, "Hertz of a typical grain."),
    grainRing: parameter(1, 40, 4, "A grain's quality factor, as a ratio: 1 is a dry tick, 20 a chink or a squeak."),
    settleTime: parameter(0.02, 0.8, 0.15, "Seconds for which grains and bubbles go on after a blow."),
    bubbles: parameter(0, 2, 0, "Linear level of the bubbles of a liquid."),
    bubbleFrequency: parameter(150, 5000, 1200, "Hertz of a typical bubble."),
    sinkTime: parameter(0, 0.3, 0, "Steps: seconds for which a foot sinks in, crushing steadily."),
    lift: parameter(0, 2, 0, "Steps: linear level of the foot's pulling free, as from mud or snow."),
    contactTime: parameter(
        0.00002,
        0.01,
        0.0001,
        "Seconds for which the striker is in contact with a hard surface: longer is duller.",
    ),
    footLength: parameter(0.03, 0.6, 0.28, "Steps: metres from heel to toe; a shorter foot makes a shorter step."),
    heft: parameter(0, 4, 1, "Steps: linear gain on the thump, for a heavier or lighter foot."),
    sole: parameter(0, 4, 0, "Steps: linear level of the foot's own knock, as of a hoof or a hard heel."),
    soleFrequency: parameter(150, 5000, 900, "Steps: hertz of the foot's own knock."),
    toe: parameter(0, 2, 0.5, "Steps: linear level of the toe's fall, against the heel's."),
    toeDelay: parameter(
        0,
        0.3,
        0.085,
        "Steps: seconds from the heel's fall to the toe's; less where `settleTime` is under 0.2.",
    ),
    force: parameter(
        0.2,
        3,
        1,
        "Steps: how hard the foot comes down, as a ratio to a walk; more is sharper and deeper, not louder.",
    ),
    scuff: parameter(0, 4, 0.3, "Steps: linear level of the sole's scrape over the surface's grains."),
    wetness: parameter(
        0,
        1,
        0,
        "Water on the surface, from 0 for dry to 1 for a puddle: it damps the body and adds spray.",
    ),
    unevenness: parameter(0, 1, 0.4, "Slides, rolls and creaks: how much the sound wavers and knocks, from 0 to 1."),
    slipRate: parameter(10, 1500, 90, "Creaks: slips per second; tens groan, hundreds squeal."),
};
