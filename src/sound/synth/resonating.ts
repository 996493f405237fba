// Recipes with a `resonance`, played on one body's own modes.
import { type IResonator, STRIKE_PLACES } from "../../core/form.js";
import type { Recipe } from "../../core/recipe.js";
import { FRICTION_SIZE_POWER, HIT_SIZE_POWER, REFERENCE_SIZE, sizePitch } from "../../core/response.js";
import { excitation } from "./body.js";
import { type Build, FORM_MODES } from "./modes.js";
import { addHit } from "./one-shots.js";
import { addTone } from "./signals.js";
import type { IMode } from "./strike.js";
import { FADE_OUT, type ITake, type Work } from "./take.js";

const { PI, abs, cos, hypot, max, min } = Math;

/** Seconds: the longest that a take rings. */
const LONGEST_RING = 2.4;
/** A mode that is struck at a node still sounds at this share, as no blow is a point. */
const AT_NODE = 0.45;
/** The most by which a mode that dies quickly is raised, to be heard beside the first. */
const MOST_RAISED = 4;

/**
 * Factors on the recipe, and the most that stiffness raises its pitch. A solid holds no air, so it thumps less; a thin
 * one has few modes, and the noise between them dies soon.
 */
const BY_BUILD: Readonly<Record<Build, Record<"thump" | "noise" | "ring" | "damping" | "pitch", number>>> = {
    thin: { thump: 0.2, noise: 1, ring: 1, damping: 4, pitch: 3 },
    compact: { thump: 0.2, noise: 1, ring: 0.5, damping: 1, pitch: 1.3 },
    hollow: { thump: 1, noise: 1.3, ring: 1, damping: 1, pitch: 3 },
};

/** The recipe's noise and thump for this body: higher if it is small, or too stiff to ring as low as the recipe. */
export function resized(recipe: Recipe, { form, size, frequency }: IResonator): Recipe {
    const { build } = FORM_MODES[form];
    const factors = BY_BUILD[build];
    const power = recipe.model === "hit" ? HIT_SIZE_POWER : FRICTION_SIZE_POWER;
    const pitch = max(sizePitch(size, power), min(factors.pitch, (frequency / recipe.frequency) ** power));
    const topFrequency = min(16_000, recipe.topFrequency * pitch);
    return {
        ...recipe,
        frequency: max(recipe.frequency * pitch, build === "thin" ? min(0.7 * frequency, topFrequency / 5) : 0),
        topFrequency,
        ring: recipe.ring * factors.ring,
        noise: recipe.noise * factors.noise,
        thumpFrequency: recipe.thumpFrequency * pitch,
        thump: recipe.thump * min(1, pitch ** -2, (size / REFERENCE_SIZE) ** 2) * factors.thump,
        give: recipe.give / max(1, pitch) ** 2,
        damping: recipe.damping * pitch * factors.damping,
    };
}

export function ringingSeconds(modes: readonly IMode[]): number {
    return min(LONGEST_RING, FADE_OUT / min(...modes.map(({ decay }) => decay)));
}

/** The recipe's broadband blow, then the body's modes. The seed says where it is struck. */
export function* addResonatingHit(take: ITake, modes: readonly IMode[], seed: number): Work {
    const { recipe, random, samples } = take;
    yield* addHit({ ...take, recipe: { ...recipe, ring: 0 } });
    const along = 0.5 + (0.5 * ((seed - 1) % STRIKE_PLACES)) / (STRIKE_PLACES - 1);
    const scale = (2 * recipe.resonance * recipe.ring) / max(2, hypot(...modes.map(({ level }) => level)));
    for (const [index, { frequency, decay, level }] of modes.entries()) {
        const shape = abs(cos(PI * ((index + 1.5) * along + 0.25)));
        const strength = (AT_NODE + (1 - AT_NODE) * shape) * random.between(0.8, 1.1) * (random.next() < 0.5 ? -1 : 1);
        const raised = index === 1 || index === 2 ? min(MOST_RAISED, (decay / modes[0].decay) ** 0.8) : 1;
        const excited = raised * excitation(recipe.contactTime + recipe.give, frequency);
        const rate = decay * (1 + 0.6 * recipe.wetness);
        addTone(samples, random.between(0, 0.0005), frequency, rate, scale * level * strength * excited);
        yield;
    }
}
