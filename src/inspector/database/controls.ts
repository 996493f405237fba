// The control of each plain field of the format, in the groups and the order in which the panel shows them.
import { RECIPE_MODELS, RECIPE_PARAMETERS, type IFoleyRecipe, type IFoleyRecipeChanges } from "../../core/recipe.js";
import { DEFAULT_HARDNESS, DEFAULT_ROUGHNESS } from "../../core/response.js";
import type * as Format from "../../sound/database/format.js";
import { KEYS } from "../../sound/database/tables.js";
import { capitalise } from "../words.js";
import { RECIPE_HINTS } from "./recipe-hints.js";

export type Control = { label: string; hint?: string; placeholder?: string } & (
    | { type: "text" | "names" }
    /** A path, and the size of what was struck. */
    | { type: "recording" }
    | { type: "slider"; byDefault: number; min?: number; max: number; isWhole?: boolean }
    /** One number, or a list: the database says which it takes. */
    | { type: "numbers"; joint?: string }
    /** Writes `on`, or nothing. */
    | { type: "switch"; on: boolean | string }
    | { type: "choice"; choices: readonly string[] }
);

export type Controls<Value> = { readonly [Key in keyof Value]?: Control };

const text = (label: string, placeholder?: string, hint?: string): Control => ({
    type: "text",
    label,
    placeholder,
    hint,
});
const names = (label: string, hint?: string, placeholder = "names, with commas"): Control => ({
    type: "names",
    label,
    hint,
    placeholder,
});
const numbers = (label: string, placeholder: string, hint: string, joint?: string): Control => ({
    type: "numbers",
    label,
    placeholder,
    hint,
    joint,
});
const limits = (label: string, example: string, hint: string): Control =>
    numbers(label, `any, or ${example}`, `Plays only ${hint}`, " to ");
const bands = (label: string, hint: string): Control =>
    numbers(label, "one number, or three", `With acoustics: ${hint} Three numbers are for 250 Hz, 1 kHz and 4 kHz.`);
const toggle = (label: string, hint?: string, on: boolean | string = true): Control => ({
    type: "switch",
    label,
    hint,
    on,
});
const slider = (label: string, byDefault: number, max: number, hint?: string, min?: number): Control => ({
    type: "slider",
    label,
    byDefault,
    min,
    max,
    hint,
});
const volume = (label: string): Control => slider(label, 1, 2, "Linear gain. Type 0.8 to 1 for a range.");
const pitch = (label: string): Control => slider(label, 1, 4, "Playback rate. Type 0.9 to 1.1 for a range.", 0.25);

export const LEVELS: Controls<Format.IFoleyClipSet> = { volume: volume("Volume"), pitch: pitch("Pitch") };

export const PLAYBACK: Controls<Format.IFoleyClipSet> = {
    pick: toggle("In order", "Plays the clips in turn, not at random.", "in-order"),
    attenuation: text("Attenuation", "as for its kind", "A name under Attenuations, or a preset."),
    concurrency: text("Concurrency", "as for its kind", "A name under Concurrencies, or a preset."),
    category: text("Category", "as for its kind", "The volume and pause that it follows, in the Voices tab."),
};

export const SILENCE: Controls<Format.IFoleyRow> = { silent: toggle("Silent") };

export const STEP_ROW: Controls<Format.IFoleyRow> = {
    loop: toggle("Loop", "Plays as one loop for a walker in loop mode."),
};

export const CONTACT_ROW: Controls<Format.IFoleyRow> = {
    massGain: slider("Mass gain", 1, 1, "How far the lighter party's mass and size set the loudness."),
};

export const ROW_KEYS: Controls<Format.IFoleyRow> = {
    ...Object.fromEntries(KEYS.map((key) => [key, text(capitalise(key), "any")])),
    overlay: toggle("Overlay", "Plays on top of the row that wins."),
    replaces: toggle("Replaces built-in", "Plays only where the built-in row with these keys would."),
};

export const GAMEPLAY: Controls<Format.IFoleyRow> = {
    actions: names("Actions", "Names that the game has given to registerAction."),
    tags: names("Tags"),
};

export const PARTICLE: Controls<Format.IFoleyParticle> = {
    name: text("Particle", "such as dust"),
    scale: slider("Scale", 1, 4),
    rotation: numbers("Rotation", "0, 0, 0", "Degrees about x, y and z."),
};

export const DECAL: Controls<Format.IFoleyDecal> = {
    name: text("Decal", "such as footprint"),
    size: numbers("Size", "0.12, 0.3, 0.1", "Width, length and depth, in metres."),
    lifeSpan: slider("Life span", 10, 60, "Seconds until it has faded; 0 never fades."),
};

export const RECORDING: Controls<Format.IFoleyClip> = {
    url: text("Path"),
    start: numbers("Start", "0", "Seconds into the recording at which the clip begins."),
    end: numbers("End", "its end", "Seconds into the recording at which the clip ends."),
    loopStart: numbers("Loop start", "the file's own", "Seconds into the recording. What lies before plays once."),
    loopEnd: numbers("Loop end", "the file's own", "Seconds into the recording. What lies after plays at the stop."),
    slice: toggle("Slice", "Cuts a long recording at each attack, and plays one piece at a time.", "auto"),
};

export const CLIP: Controls<Format.IFoleyClip> = {
    volume: volume("Clip volume"),
    pitch: pitch("Clip pitch"),
    weight: slider("Weight", 1, 5, "How often it is picked, against the other clips."),
    speed: limits("Speed", "0 to 2", "from and to these metres per second."),
    mass: limits("Mass", "0 to 10", "for movers from and to these kilograms."),
    strikerHardness: limits("Striker hardness", "0 to 0.5", "when the striker's hardness lies from and to these."),
};

export const TAKES: Controls<Format.IFoleyClip> = {
    variants: numbers("Variants", "6 (loops: 1)", "How many takes of the recipe to choose among."),
};

export const MODEL: Controls<IFoleyRecipe> = { model: { type: "choice", label: "Model", choices: RECIPE_MODELS } };

/** The sliders that a model heeds; with none, all of them. */
export function recipeControls(model = ""): Controls<IFoleyRecipeChanges> {
    const entries = Object.entries(RECIPE_PARAMETERS).flatMap(([name, { default: byDefault, min, max }]) => {
        const hint = RECIPE_HINTS[name as keyof IFoleyRecipeChanges];
        // A description such as "Steps: ..." names the models that heed the parameter.
        const models = /^(?:Hits|Steps|Slides|Creaks)[^:]*:/.exec(hint)?.[0].toLowerCase();
        const label = capitalise(name.replace(/[A-Z]/g, " $&").toLowerCase()).replace("frequency", "Hz");
        const control = { ...slider(label, byDefault, max, hint, min), isWhole: name === "modes" };
        return !models || models.includes(model) ? [[name, control]] : [];
    });
    return Object.fromEntries(entries) as Controls<IFoleyRecipeChanges>;
}

const HARDNESS = slider("Hardness", DEFAULT_HARDNESS, 1);

const NAME: Controls<Format.IFoleyNameSettings> = {
    volume: slider("Volume", 1, 2, "Linear gain on every event with this name."),
};

const SURFACE: Controls<Format.IFoleySurfaceSettings> = {
    hardness: HARDNESS,
    roughness: slider("Roughness", DEFAULT_ROUGHNESS, 1, "The grain of slides and rolls on it."),
    density: numbers("Density", "none", "Kilograms per cubic metre. With stiffness, a body rings at its form's modes."),
    stiffness: numbers("Stiffness", "none", "Young's modulus, in gigapascals."),
    lossFactor: numbers("Loss factor", "0.01", "How soon those modes die: 0.001 for glass, 0.03 for wood."),
    minWall: numbers("Thinnest wall", "0.002", "Metres: the thinnest wall or sheet of a light body."),
    recording: {
        type: "recording",
        label: "Recording",
        placeholder: "none, or a path",
        hint: "One recorded strike, from which its built-in hits, shots, steps, slides and rolls are made.",
    },
    absorption: bands("Absorption", "the share of a sound that it absorbs, from 0 to 1."),
    transmissionLoss: bands("Transmission loss", "the decibels that a wall of it takes."),
    match: names("Matches", "Words in the names of materials and nodes that have this surface."),
    things: names("Things", "Things that are usually made of it, such as chair. They yield to any match."),
    tags: names("Tags"),
};

const ATTENUATION: Controls<Format.IFoleyAttenuation> = {
    minDistance: numbers("Min distance", "as its preset", "Metres within which it plays at full volume."),
    maxDistance: numbers("Max distance", "as its preset", "Metres beyond which it is not heard."),
    rolloff: slider("Rolloff", 1, 4, "1 halves the gain when the distance doubles."),
};

const CONCURRENCY: Controls<Format.IFoleyConcurrency> = {
    max: numbers("Max voices", "as its preset, or any", "How many sounds of the group may play at once."),
    steal: {
        type: "choice",
        label: "Steal",
        hint: "Which voice a new sound takes when none is free.",
        placeholder: "default (quietest)",
        choices: ["oldest", "quietest", "farthest", "none"],
    },
    minInterval: numbers("Min interval", "0", "Seconds that must pass between two starts."),
    priority: numbers("Priority", "as its preset", "A sound never takes the voice of a higher priority."),
};

export const SETTINGS = {
    surfaces: SURFACE,
    states: NAME,
    conditions: NAME,
    strikers: { ...NAME, hardness: HARDNESS },
    attenuations: ATTENUATION,
    concurrencies: CONCURRENCY,
};

export const FALLBACK: Controls<Format.IFoleyNameSettings> = {
    fallback: toggle("Fallback", "Its steps serve when no other row of this layer does."),
};

export const SEARCH: Controls<Format.IFoleyDatabaseJson> = {
    order: names("Order of keys", "The order in which keys are settled.", KEYS.join(", ")),
    matchParentStates: toggle("Exact states", "The state run.fast does not find the rows of run.", false),
};
