import type { IAttenuation, IMixRules } from "../core/mix-rules.js";
import type { FoleyKind } from "../core/event.js";
import { foldName } from "../core/names.js";
import type { IFoleyAttenuation, IFoleyClipSet } from "../database/format.js";
import type { LayerStack } from "../database/layers.js";

type Preset = Pick<IMixRules, "attenuation" | "concurrency">;

const preset = (name: string, minDistance: number, maxDistance: number, max: number, priority: number): Preset => ({
    attenuation: { minDistance, maxDistance, rolloff: 1 },
    concurrency: { name, max, priority, steal: "quietest", minInterval: 0 },
});

/** Steps outrank contacts, so that no collapse cuts them, and what the game plays by name outranks both. */
const FRICTION = preset("friction", 3, 50, 12, 0);
const PRESET_OF_KIND: Readonly<Record<FoleyKind | "sound", Preset>> = {
    sound: preset("sounds", 2, 60, Infinity, 2),
    step: preset("footsteps", 2, 40, 16, 1),
    hit: preset("impacts", 3, 80, Infinity, 0),
    slide: FRICTION,
    roll: FRICTION,
};

/**
 * The attenuation and concurrency of a row. What they leave out comes from the preset of their name, else of the
 * sound's kind; but a group of the user's own has no `max` until it states one.
 */
export function mixRulesOf(
    stack: LayerStack,
    set: IFoleyClipSet,
    kind: FoleyKind | "sound",
    reportError: (error: Error) => void,
): IMixRules {
    const byKind = PRESET_OF_KIND[kind];
    const find = <Key extends keyof Preset>(key: Key): Partial<IMixRules[Key]> & { name: string } => {
        const name = foldName(set[key] ?? byKind.concurrency.name);
        const named = Object.values(PRESET_OF_KIND).find(({ concurrency }) => concurrency.name === name)?.[key];
        const defined = stack[key](name);
        if (!named && !defined) {
            reportError(new Error(`No database defines the ${key} "${set[key]}".`));
        }
        return { ...named, ...defined, name } as Partial<IMixRules[Key]> & { name: string };
    };
    return {
        attenuation: uncross(stack.attenuation(set.attenuation ?? byKind.concurrency.name), {
            ...byKind.attenuation,
            ...find("attenuation"),
        }),
        concurrency: { ...byKind.concurrency, max: Infinity, ...find("concurrency") },
        category: kind === "step" ? "steps" : kind === "sound" ? "sounds" : "props",
        merges: kind === "hit",
        yieldsHeadroom: kind !== "step" && kind !== "sound",
        needsFrames: kind !== "sound",
        resumes: kind === "sound",
    };
}

/** A distance that came from a preset gives way to the one that the user stated. */
function uncross(stated: IFoleyAttenuation | undefined, merged: IAttenuation): IAttenuation {
    const { minDistance, maxDistance } = merged;
    if (minDistance < maxDistance) {
        return merged;
    }
    return {
        ...merged,
        minDistance: stated?.minDistance ?? maxDistance / 2,
        maxDistance: stated?.maxDistance ?? minDistance * 2,
    };
}
