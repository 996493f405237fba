import type { FoleyRange } from "../../core/range.js";
import type { IFoleyRecipe, IFoleyRecipeChanges } from "../../core/recipe.js";

/** The keys of a row, which are those of a query. */
export type FoleyKey = "state" | "surface" | "condition" | "striker";

/** A recording or a recipe, with what limits and tunes it. It has either `url` or `synth`. */
export interface IFoleyClip {
    /** Relative to the database file. `{000..004}` stands for five files. */
    url?: string;
    /** A recipe to synthesise, in place of a recording. */
    synth?: IFoleyRecipe;
    /** How many takes of a recipe to choose among. Default 6. */
    variants?: number;
    /** Linear gain. Default 1. */
    volume?: FoleyRange;
    /** Playback rate. Default 1. */
    pitch?: FoleyRange;
    /** How often it is picked, against the row's other clips. Default 1. */
    weight?: number;
    /** Plays only from and to these metres per second. */
    speed?: readonly [number, number];
    /** Plays only for movers from and to these kilograms. */
    mass?: readonly [number, number];
    /** Plays only when the striker's hardness lies from and to these. */
    strikerHardness?: readonly [number, number];
    /** Seconds into the recording at which the clip begins. */
    start?: number;
    /** Seconds into the recording at which the clip ends. */
    end?: number;
    /** Seconds into the recording at which a loop begins. What lies before plays once. Default: a WAV's own loop. */
    loopStart?: number;
    /** Seconds into the recording at which a loop ends. What lies after plays at `stop`. Default: a WAV's own loop. */
    loopEnd?: number;
    /** `"auto"` cuts a long recording at each attack, and plays one piece at a time. */
    slice?: "auto";
}

/** Clips and the way to play them: an entry of `sounds`, and the audible part of a row. */
export interface IFoleyClipSet {
    /** A string is short for `{ url }`. */
    clips?: readonly (string | IFoleyClip)[];
    /** Default `"random"`: by weight, never the same clip twice running. */
    pick?: "random" | "in-order";
    /** Linear gain. Default 1. */
    volume?: FoleyRange;
    /** Playback rate. Default 1. */
    pitch?: FoleyRange;
    /**
     * A name under `attenuations`, or a preset: `footsteps`, `impacts`, `friction` or `sounds`. Default: that of its
     * kind.
     */
    attenuation?: string;
    /**
     * A name under `concurrencies`, or a preset: `footsteps`, `impacts`, `friction` or `sounds`. Default: that of its
     * kind.
     */
    concurrency?: string;
    /**
     * The slider of `Foley.category` that it follows. Default: `steps` for a step, `props` for a contact, `sounds` for a
     * named sound; for a `lift`, its row's.
     */
    category?: string;
}

/** A burst of particles at the touch. */
export interface IFoleyParticle {
    /** A built-in effect, or a name given to `registerParticle`. */
    name: string;
    /** Default 1. */
    scale?: number;
    /** Degrees about x, y and z, after y is turned to the surface's normal. */
    rotation?: readonly [number, number, number];
}

/** A mark left at the touch. */
export interface IFoleyDecal {
    /** A built-in effect, or a name given to `registerDecal`. */
    name: string;
    /** Width, length and depth, in metres. Default `[0.12, 0.3, 0.1]`. */
    size?: readonly [number, number, number];
    /** Seconds until it has faded; 0 never fades. Default 10. */
    lifeSpan?: number;
}

/** What happens for the events that match its keys. A key that is left out matches any name. */
export interface IFoleyRow extends IFoleyClipSet {
    /** Such as `"run"`. It also serves dotted children, such as `"run.fast"`. */
    state?: string;
    /** For a step, the ground; for a contact, the surface that sounds. */
    surface?: string;
    /** Such as `"wet"`. */
    condition?: string;
    /** For a step, the footwear; for a contact, the other surface. */
    striker?: string;
    /** Ends the search with no sound. */
    silent?: boolean;
    /** Never wins: plays on top of the row that does. */
    overlay?: boolean;
    /** Is searched in the place of the built-in row with the same keys, and so hides no other row. */
    replaces?: boolean;
    /** Contacts: how far the lighter party's mass and size set the loudness, from 0 to 1. Default 1. */
    massGain?: number;
    /** Steps: plays as one loop for a walker in `loop` mode. */
    loop?: boolean;
    /** Steps: what is heard when the foot leaves the ground. */
    lift?: IFoleyClipSet;
    /** A string is short for `{ name }`. */
    particle?: string | IFoleyParticle;
    /** A string is short for `{ name }`. */
    decal?: string | IFoleyDecal;
    /** Names given to `registerAction`. */
    actions?: readonly string[];
    /** Added to the tags of its events. */
    tags?: readonly string[];
}

/** What a file says about a state, a condition or a striker. */
export interface IFoleyNameSettings {
    /** Linear gain on every event with this name, whichever row wins. Default 1. */
    volume?: FoleyRange;
    /** Steps: this name's rows serve when no other row of the file does. One name per key. */
    fallback?: boolean;
    /** Replaces these parameters in every recipe that plays for this name. */
    synth?: IFoleyRecipeChanges;
}

/** What a file says about footwear. */
export interface IFoleyStrikerSettings extends IFoleyNameSettings {
    /** 0 to 1, for clips limited by `strikerHardness`. Default 0.7. */
    hardness?: number;
}

/** What a file says about a surface. */
export interface IFoleySurfaceSettings {
    /** Added to the tags of its events. */
    tags?: readonly string[];
    /** 0 to 1: how bright it makes what strikes it. Default 0.7. */
    hardness?: number;
    /** 0 to 1: the grain of slides and rolls on it. Default 0.5. */
    roughness?: number;
    /** Kilograms per cubic metre. With `stiffness`, it lets a body ring at the modes of its own form. */
    density?: number;
    /** Young's modulus, in gigapascals. */
    stiffness?: number;
    /** 0 to 0.3: how soon those modes die, about 0.001 for glass and 0.03 for wood. Default 0.01. */
    lossFactor?: number;
    /** Metres: the thinnest wall or sheet that a light body is taken to have. Default 0.002. */
    minWall?: number;
    /** The path of one recorded strike on it, from which its built-in hits, shots, steps, slides and rolls are made. */
    recording?: string | IFoleySurfaceRecording;
    /** With acoustics, 0 to 1: the share of a sound that it absorbs. Three numbers are for 250 Hz, 1 kHz and 4 kHz. Default 0.1. */
    absorption?: number | readonly [number, number, number];
    /** With acoustics: the decibels that a wall of it takes, likewise. Default `[17, 24, 32]`. */
    transmissionLoss?: number | readonly [number, number, number];
    /** Globs for the names of materials and nodes that have this surface. */
    match?: readonly string[];
    /** Likewise, for things that are usually made of it, such as "chair". They yield to any `match`, as in "steel_chair". */
    things?: readonly string[];
    /** Steps: this surface's rows serve when no other row of the file does. One surface per file. */
    fallback?: boolean;
}

/** One recorded strike on a surface. */
export interface IFoleySurfaceRecording {
    /** Its path, from this file. */
    url: string;
    /** Metres across the thing that was struck. Larger things sound lower. Default 0.4. */
    size?: number;
}

/**
 * How a sound fades with distance. One that has a preset's name changes that preset, and takes its defaults from
 * it.
 */
export interface IFoleyAttenuation {
    /**
     * Metres within which it plays at full volume. Default: from the preset of the sound's kind, 2 or 3; half of
     * `maxDistance` if that is no farther.
     */
    minDistance?: number;
    /**
     * Metres beyond which it is not heard. Default: from the preset of the sound's kind, 40 to 80; twice `minDistance`
     * if that is no nearer.
     */
    maxDistance?: number;
    /** How fast it fades between the two: 1 halves the gain when the distance doubles. Default 1. */
    rolloff?: number;
}

/**
 * How many sounds of one group may play at once. One that has a preset's name changes that preset, and takes its
 * defaults from it.
 */
export interface IFoleyConcurrency {
    /** Voices. Default: no limit but `maxVoices`; under a preset's name, that preset's. */
    max?: number;
    /** Which voice a new sound takes over when there is none free. Default `"quietest"`. */
    steal?: "oldest" | "quietest" | "farthest" | "none";
    /** Seconds that must pass between two starts. Default 0. */
    minInterval?: number;
    /**
     * A sound never takes the voice of a higher priority. Default: from the preset of the sound's kind: 0 for
     * contacts, 1 for steps, 2 for `sounds`.
     */
    priority?: number;
}

/** A database file. */
export interface IFoleyDatabaseJson {
    /** The path of `foley.schema.json`, for an editor's completion. Foley ignores it. */
    $schema?: string;
    /** The format's version. Default 1. */
    version?: number;
    /** Whether `movement.run` also finds the rows of `movement`. Default true. */
    matchParentStates?: boolean;
    /** The order in which keys are settled. Default state, surface, condition, striker. */
    order?: readonly FoleyKey[];
    /** By name: how hard and rough each is, and which materials have it. */
    surfaces?: Readonly<Record<string, IFoleySurfaceSettings>>;
    /** The surface of each material, by its exact name. It wins over a guess. */
    materials?: Readonly<Record<string, string>>;
    /** The surface of each mesh, by its exact name. It wins over `materials`. */
    meshes?: Readonly<Record<string, string>>;
    /** By name, such as `"run"`. */
    states?: Readonly<Record<string, IFoleyNameSettings>>;
    /** By name, such as `"wet"`. */
    conditions?: Readonly<Record<string, IFoleyNameSettings>>;
    /** Footwear, by name. */
    strikers?: Readonly<Record<string, IFoleyStrikerSettings>>;
    /** By the name that a row's `attenuation` gives. */
    attenuations?: Readonly<Record<string, IFoleyAttenuation>>;
    /** By the name that a row's `concurrency` gives. */
    concurrencies?: Readonly<Record<string, IFoleyConcurrency>>;
    /** The rows for footsteps, jumps and landings. */
    steps?: readonly IFoleyRow[];
    /** The rows for impacts, and for joints that meet a limit. */
    hits?: readonly IFoleyRow[];
    /** The rows for scraping, and for joints that move. Their clips loop. */
    slides?: readonly IFoleyRow[];
    /** The rows for rolling. Their clips loop. */
    rolls?: readonly IFoleyRow[];
    /** For `foley.play`. */
    sounds?: Readonly<Record<string, IFoleyClipSet>>;
}
