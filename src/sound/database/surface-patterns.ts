import { foldName, splitWords, type ISurfaceMatch } from "../../core/names.js";
import { isBuiltIn } from "./built-in.js";
import { matchesGlob } from "./glob.js";
import type { Layer } from "./layer.js";
import { PhraseReader } from "./phrases.js";
import { TABLES } from "./tables.js";

interface ISurfacePattern {
    readonly match: ISurfaceMatch;
    readonly folded: string;
    readonly words: readonly string[];
    readonly hasWildcards: boolean;
    /** Higher wins: more words; then plain over wildcards; then the surface's own name over its `match` list. */
    readonly rank: number;
}

/** One list for each of the game's layers, and the reader of the built-in layer's words. */
export interface ISurfacePatterns {
    readonly stuffs: readonly ISurfacePattern[][];
    readonly things: readonly ISurfacePattern[][];
    readonly builtIn: PhraseReader;
}

/**
 * A surface that rows use and no layer declares counts as declared where it is used;
 * one that another layer declares does not, so that adding a row for it never changes what a name means.
 */
export function compilePatterns(layers: readonly Layer[]): ISurfacePatterns {
    const known = new Set(layers.flatMap(({ sections }) => [...sections.surfaces.keys()]));
    const own = layers.filter(({ database }) => !isBuiltIn(database));
    const stuffs = own.map(({ json, sections }) => {
        const patterns = Object.entries(json.surfaces ?? {}).flatMap(([surface, { match = [] }]) =>
            [surface, ...match].map((pattern) => compile(surface, pattern)),
        );
        for (const { surface } of TABLES.flatMap((table) => json[table] ?? [])) {
            // A row may silence a striker's own side. That must not make a bullet of a mesh named `bullet_casing`.
            if (surface && !known.has(foldName(surface)) && !sections.strikers.has(foldName(surface))) {
                known.add(foldName(surface));
                patterns.push(compile(surface, surface));
            }
        }
        return patterns;
    });
    const things = own.map(({ json }) =>
        Object.entries(json.surfaces ?? {}).flatMap(([surface, { things = [] }]) =>
            things.map((pattern) => ({
                ...compile(surface, pattern),
                match: { surface, pattern, isThing: true as const },
            })),
        ),
    );
    return {
        stuffs,
        things,
        builtIn: new PhraseReader(layers.find(({ database }) => isBuiltIn(database))?.json.surfaces),
    };
}

/** The stuff decides, unless the thing is a kind of that stuff: "steel_grate" is `metal.grate`, and "oak_grate" wood. */
export function matchPatterns({ stuffs, things, builtIn }: ISurfacePatterns, name: string): ISurfaceMatch | null {
    const phrase = builtIn.read(name);
    const stuff = firstMatch(stuffs, name) ?? phrase.stuff;
    const thing = firstMatch(things, name) ?? phrase.thing;
    const isKindOfStuff = stuff && thing && foldName(thing.surface).startsWith(`${foldName(stuff.surface)}.`);
    return isKindOfStuff ? { surface: thing.surface, pattern: thing.pattern } : (stuff ?? thing);
}

/** The first layer with a match decides. Between equal ranks, the word that comes first in the name wins. */
function firstMatch(layers: readonly ISurfacePattern[][], name: string): ISurfaceMatch | null {
    const folded = foldName(name);
    const words = splitWords(name);
    for (const patterns of layers) {
        let best: ISurfacePattern | undefined;
        let bestPlace = 0;
        for (const pattern of patterns) {
            const place = placeOf(pattern, folded, words);
            if (
                place >= 0 &&
                (!best || pattern.rank > best.rank || (pattern.rank === best.rank && place < bestPlace))
            ) {
                [best, bestPlace] = [pattern, place];
            }
        }
        if (best) {
            return best.match;
        }
    }
    return null;
}

function compile(surface: string, pattern: string): ISurfacePattern {
    const words = splitWords(pattern);
    const isOwnName = pattern === surface;
    const hasWildcards = !isOwnName && /[*?]/.test(pattern);
    const rank = words.length * 3 + (isOwnName ? 2 : hasWildcards ? 0 : 1);
    return { match: { surface, pattern }, folded: foldName(pattern), words, hasWildcards, rank };
}

/** The index of the word at which the pattern matches; 0 if it matches only the whole name; -1 if not at all. */
function placeOf(pattern: ISurfacePattern, name: string, words: readonly string[]): number {
    const { folded, hasWildcards } = pattern;
    const place = words.findIndex((word, start) =>
        hasWildcards
            ? matchesGlob(folded, word)
            : word === folded ||
              (pattern.words.length > 0 && pattern.words.every((part, index) => part === words[start + index])),
    );
    return place < 0 && (hasWildcards ? matchesGlob(folded, name) : folded === name) ? 0 : place;
}
