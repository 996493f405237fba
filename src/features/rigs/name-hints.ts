// What the plain English names of bones and clips suggest. Names count only where motion leaves doubt.
import { splitWords } from "../../core/names.js";

const FOOT = /\b[lr]?(foot|feet|paw|hoof)[lr]?\b/;
const LEG = /foot|\b[lr]?(feet|paw|hoof|toe|ankle|heel|shin|calf|boot|shoe)|leg[slr]?\b/;
/** Things that may reach the floor, and swing there, without bearing the body. */
const NO_LEG =
    /\b(tail|teeth|tooth|fang|jaw|tongue|antenna|wing|hair|cape|cloak|coat|skirt|dress|robe|weapon|sword|axe|club|gun|staff|spear|shield|prop|shadow|pole)s?\b/;

const WALK = /\bwalk(?!er)/;
const RUN = /\b(run|jog|trot|gallop|canter|sprint)(?!\w?er)/;
const GAIT = /\b(walk|run|jog|trot|gallop|canter|sprint|sneak|strafe|march|move|moving|step)/;
const NO_GAIT =
    /\b(idle|jump|fall|swim|fly|flap|glid|hover|float|air\b|die\b|dead|death|dying|sit|lie\b|lying|sleep|attack|hit\b|spawn)/;

/** "gait": it says that it walks or runs. "other": it says that it does something else. */
export type ClipHint = "gait" | "other" | null;

export type PartHint = "foot" | "leg" | "prop" | null;

/** Of a clip's name. Blender puts the armature's name before a bar, and that says nothing of the clip. */
function wordsOf(name: string): string {
    return splitWords(name.slice(name.indexOf("|") + 1)).join(" ");
}

/** One for each of a rig's joints. */
export function partHintsOf(names: readonly string[]): PartHint[] {
    const words = names.map((name) => splitWords(name));
    // Words that nearly every joint has are a clone's or an exporter's prefix, and say nothing of the part.
    const isPrefix = (word: string): boolean => words.filter((own) => own.includes(word)).length > 0.9 * words.length;
    const prefixes = names.length > 2 ? (words.at(-1)?.filter(isPrefix) ?? []) : [];
    return words.map((own) => {
        const text = own.filter((word) => !prefixes.includes(word)).join(" ");
        return NO_LEG.test(text) ? "prop" : FOOT.test(text) ? "foot" : LEG.test(text) ? "leg" : null;
    });
}

export function clipHintOf(name: string): ClipHint {
    const words = wordsOf(name);
    return GAIT.test(words) === NO_GAIT.test(words) ? null : GAIT.test(words) ? "gait" : "other";
}

/** Null for a clip whose name says neither, or both. */
export function walkOrRunByName(name: string): "walk" | "run" | null {
    const words = wordsOf(name);
    return WALK.test(words) === RUN.test(words) ? null : WALK.test(words) ? "walk" : "run";
}

/** Lower for a clip that is likelier to be a plain walk, which shows the legs best. */
export function walkRankOf(name: string): number {
    const hint = clipHintOf(name);
    const words = wordsOf(name);
    return hint === "gait" ? (WALK.test(words) ? 0 : 1) + words.length / 1000 : hint ? 3 : 2;
}

export function likeliestWalksFirst<Clip extends { readonly name: string }>(clips: readonly Clip[]): Clip[] {
    const ranked = clips.map((clip) => ({ clip, rank: walkRankOf(clip.name) }));
    return ranked.sort((one, other) => one.rank - other.rank).map(({ clip }) => clip);
}

/** Whether the clip says that it goes backwards. */
export function goesBackwards(name: string): boolean {
    return /\b(back|bwd)/.test(wordsOf(name));
}

/** Undefined for a name that tells no side. */
export function isLeftByName(name: string): boolean | undefined {
    const side = splitWords(name)
        .filter((word) => /^(l|r|left|right)$/.test(word))
        .at(-1);
    return side ? side[0] === "l" : undefined;
}
