import { isFiller, splitWords, type ISurfaceMatch } from "../../core/names.js";
import type { IFoleyDatabaseJson } from "./format.js";
import { matchesGlob } from "./glob.js";

/** One image for many things. It is named after a place or a kit, and not after their stuff. */
const ATLAS = /atlas|palette|colou?r.?map|(sprite|trim).?sheet/i;
/** What follows one of these is not the subject: `table_with_bottles` is a table. */
const LINKS = new Set(["with", "of", "on", "for"]);
/** Things that may be made of anything. As the subject, they cancel the things before them: `table_lamp` is no table. */
const VAGUE = new Set("lamp,sign,frame,handle,holder,cover,seat,ball,greenhouse,soup,dinner,ice cream".split(","));
/** Letters. Shorter words turn up inside others by chance. */
const SHORTEST_HALF = 4;

/** What a name says of its stuff, and of the thing that it is. */
interface IPhrase {
    stuff: ISurfaceMatch | null;
    thing: ISurfaceMatch | null;
}

/** Reads a name as a phrase of the built-in words. The last thing in it is the subject: `car_windows` are windows. */
export class PhraseReader {
    private readonly words = new Map<string, ISurfaceMatch>();
    /** Patterns with `*`, for languages that inflect their words or run them together. */
    private readonly stems: ISurfaceMatch[] = [];

    constructor(surfaces: IFoleyDatabaseJson["surfaces"] = {}) {
        for (const [surface, { match = [], things = [], tags }] of Object.entries(surfaces)) {
            const place = tags?.includes("wet") ? { isPlace: true as const } : {};
            for (const pattern of [surface, ...match]) {
                if (pattern.includes("*")) {
                    this.stems.push({ surface, pattern });
                } else {
                    this.words.set(splitWords(pattern).join(" "), { surface, pattern, ...place });
                }
            }
            things.forEach((pattern) => this.words.set(pattern, { surface, pattern, isThing: true }));
        }
    }

    read(name: string): IPhrase {
        const phrase: IPhrase = { stuff: null, thing: null };
        const terms = ATLAS.test(name) ? [] : this.termsOf(name);
        let hasSubject = false;
        for (const [index, term] of terms.entries()) {
            if (hasSubject && LINKS.has(term)) {
                break;
            }
            const match = this.find(term) ?? this.stems.find(({ pattern }) => matchesGlob(pattern, term));
            if (match?.isThing || VAGUE.has(term)) {
                // `road_tile` is a road, though `tile` alone is ceramic.
                phrase.thing = hasSubject && isFiller(term) ? phrase.thing : (match ?? null);
                hasSubject ||= !isFiller(term);
            } else if (match) {
                // Nothing is built of water: `WaterTower` and `Bottle_Water` only hold it.
                const isAside = match.isPlace && (hasSubject || !terms.slice(index + 1).every(isFiller));
                if (!isAside && (!phrase.stuff || (isOwnName(match) && !isOwnName(phrase.stuff)))) {
                    phrase.stuff = match;
                }
            }
        }
        return phrase;
    }

    /** The name's words without accents, with `brickwall` parted, and a known pair such as "bowling pin" joined. */
    private termsOf(name: string): string[] {
        const plain = name.normalize("NFD").replace(/([a-z])\p{M}+/giu, "$1");
        const terms: string[] = [];
        for (const word of splitWords(plain).flatMap((whole) => this.halvesOf(whole))) {
            const pair = `${terms.at(-1)} ${word}`;
            if (this.find(pair) ?? VAGUE.has(pair)) {
                terms[terms.length - 1] = pair;
            } else {
                terms.push(word);
            }
        }
        return terms;
    }

    private halvesOf(word: string): string[] {
        const isKnown = (part: string): boolean => !!this.find(part) || isFiller(part) || VAGUE.has(part);
        for (let cut = isKnown(word) ? Infinity : SHORTEST_HALF; cut <= word.length - SHORTEST_HALF; cut++) {
            const halves = [word.slice(0, cut), word.slice(cut)];
            if (halves.every(isKnown)) {
                return halves;
            }
        }
        return [word];
    }

    /** Only things have plurals: glasses are not glass. */
    private find(term: string): ISurfaceMatch | undefined {
        const singulars = [term.replace(/s$/, ""), term.replace(/(s|x|ch|sh)es$/, "$1")];
        return this.words.get(term) ?? singulars.map((one) => this.words.get(one)).find((match) => match?.isThing);
    }
}

function isOwnName({ surface, pattern }: ISurfaceMatch): boolean {
    return surface === pattern;
}
