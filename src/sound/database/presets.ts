import { KINDS, type PresetName, type SoundKind } from "../../core/kinds.js";
import type { IAttenuation, IMixRules } from "../../core/mix-rules.js";
import { foldName } from "../../core/names.js";
import type { IFoleyAttenuation, IFoleyClipSet } from "./format.js";
import type { Layer, SettingsIn } from "./layer.js";
import type { Section } from "./tables.js";

type Preset = Pick<IMixRules, "attenuation" | "concurrency">;

/** What a name stands for: a preset, an entry of a database, or both. */
interface IFound<Name extends Section> {
    readonly name: string;
    readonly named?: Preset;
    readonly stated?: SettingsIn<Name>;
}

const preset = (name: string, minDistance: number, maxDistance: number, max: number, priority: number): Preset => ({
    attenuation: { minDistance, maxDistance, rolloff: 1 },
    concurrency: { name, max, priority, steal: "quietest", minInterval: 0 },
});

/** Steps outrank contacts, so that no collapse cuts them, and what the game plays by name outranks both. */
const PRESETS: ReadonlyMap<string, Preset> = new Map<PresetName, Preset>([
    ["sounds", preset("sounds", 2, 60, Infinity, 2)],
    ["footsteps", preset("footsteps", 2, 40, 16, 1)],
    ["impacts", preset("impacts", 3, 80, Infinity, 0)],
    ["friction", preset("friction", 3, 50, 12, 0)],
]);

/**
 * How a row is mixed. What its attenuation and concurrency leave out comes from the preset of their name, else of the
 * sound's kind; but a group of the user's own has no `max` until it states one.
 */
export function mixRulesOf(
    layers: readonly Layer[],
    set: IFoleyClipSet,
    kind: SoundKind,
    reportOnce: (error: Error) => void,
): IMixRules {
    const { preset, category, merges, isContact } = KINDS[kind];
    const find = <Name extends "attenuations" | "concurrencies">(section: Name, key: keyof Preset): IFound<Name> => {
        const name = foldName(set[key] ?? preset);
        const stated = layers.find(({ sections }) => sections[section].has(name))?.sections[section].get(name);
        if (!stated && !PRESETS.has(name)) {
            reportOnce(new Error(`No database defines the ${key} "${set[key]}".`));
        }
        return { name, named: PRESETS.get(name), stated };
    };
    const reach = find("attenuations", "attenuation");
    const group = find("concurrencies", "concurrency");
    const byKind = PRESETS.get(preset)!;
    return {
        attenuation: uncross((reach.named ?? byKind).attenuation, reach.stated),
        concurrency: {
            ...(group.named?.concurrency ?? { ...byKind.concurrency, max: Infinity }),
            ...group.stated,
            name: group.name,
        },
        category: foldName(set.category ?? category),
        merges,
        yieldsHeadroom: isContact,
        needsFrames: kind !== "sound",
        resumes: kind === "sound",
    };
}

/** A distance that came from a preset gives way to the one that the user stated. */
function uncross(base: IAttenuation, stated: IFoleyAttenuation = {}): IAttenuation {
    const merged = { ...base, ...stated };
    const { minDistance, maxDistance } = merged;
    return minDistance < maxDistance
        ? merged
        : {
              ...merged,
              minDistance: stated.minDistance ?? maxDistance / 2,
              maxDistance: stated.maxDistance ?? minDistance * 2,
          };
}
