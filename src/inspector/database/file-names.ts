import { entryOf } from "../../core/collections.js";
import { foldName } from "../../core/names.js";
import type { IFoleyClip } from "../../database/format.js";
import { idOfKeys, type Table } from "../../database/tables.js";
import { patched, type RowKeys, type RowList } from "./rows.js";

/** The recordings that belong in one row. Each clip's `url` is a path as it was given. */
export interface INamedRow {
    readonly list: RowList;
    readonly id: string;
    readonly keys: RowKeys;
    readonly clips: readonly IFoleyClip[];
}

type MatchSurface = (name: string) => string | undefined;

interface IReading extends Omit<INamedRow, "clips"> {
    readonly path: string;
    /** An index into `STRENGTHS`. */
    readonly strength: number;
}

const KIND_WORDS: readonly [Table, RegExp][] = [
    ["steps", /^((foot)?steps?|footfalls?|walk(ing)?|run(ning)?)$/],
    ["slides", /^(slides?|sliding|scrapes?|scraping|drag(ging)?)$/],
    ["rolls", /^(rolls?|rolling)$/],
    ["hits", /^(hits?|impacts?|collisions?|knocks?|bounces?|drops?)$/],
];
const STRENGTHS = [/^(light|soft|slow)$/, /^(medium|med|mid)$/, /^(heavy|hard|fast)$/];
const MEDIUM = 1;
const STEP_STATE = /^(run|crouch|tiptoe|climb|jump|land)(ning|ing)?$/;
const FILLER = /^(default|generic|sfx|foley|sounds?|audio|take|loop|walk|wet)$/;
/** Metres per second at which one strength gives way to the next, for two strengths and for three. */
const SPEED_BOUNDS: Readonly<Record<number, readonly number[]>> = { 2: [0, 2, 1000], 3: [0, 1.5, 3.5, 1000] };

/** Sorts files into rows by the words in their names and folders. What names no kind becomes a named sound. */
export function rowsFromFileNames(paths: readonly string[], matchSurface: MatchSurface): INamedRow[] {
    const groups = new Map<string, IReading[]>();
    for (const path of [...paths].sort(new Intl.Collator("en", { numeric: true }).compare)) {
        const reading = read(path, matchSurface);
        const group = `${reading.list}\n${reading.id}`;
        entryOf(groups, group, () => []).push(reading);
    }
    return Array.from(groups.values(), (takes) => {
        const strengths = [...new Set(takes.map(({ strength }) => strength))].sort();
        const bounds = SPEED_BOUNDS[strengths.length] as readonly number[] | undefined;
        const clips = takes.map(({ path, strength }): IFoleyClip => {
            const rank = strengths.indexOf(strength);
            return bounds ? { url: path, speed: [bounds[rank], bounds[rank + 1]] } : { url: path };
        });
        const [{ list, id, keys }] = takes;
        return { list, id, keys, clips };
    });
}

function read(path: string, matchSurface: MatchSurface): IReading {
    const [name, ...folders] = path
        .replace(/\.[^./]+$/, "")
        .split("/")
        .reverse();
    const [words, ...folderWords] = [name, ...folders].map(wordsOf);
    const strengthAt = words.map((word) => strengthOf(word) >= 0).lastIndexOf(true);
    const table = tableIn(words) ?? folderWords.map(tableIn).find(Boolean) ?? (strengthAt < 0 ? undefined : "hits");
    if (!table) {
        const id = [words, ...folderWords].find((some) => some.length > 0)?.join("-") ?? name;
        return { path, list: "sounds", id, keys: {}, strength: MEDIUM };
    }
    const isName = (word: string): boolean => !FILLER.test(word) && !STEP_STATE.test(word) && !tableIn([word]);
    const names = words.filter((word, at) => at !== strengthAt && isName(word));
    const known = [name, ...folders].map(matchSurface).find(Boolean);
    // In "hard_footstep", it is the ground that is hard.
    const isGround = table === "steps" && !known && names.length === 0 && strengthAt >= 0;
    const isStep = table === "steps";
    const keys = patched<RowKeys>(
        {},
        {
            state: isStep ? words.map((word) => STEP_STATE.exec(word)?.[1]).find(Boolean) : undefined,
            surface: known ?? (isGround ? words[strengthAt] : names.join("-") || undefined),
            condition: words.includes("wet") ? "wet" : undefined,
        },
    );
    const strength = strengthAt < 0 || isGround ? MEDIUM : strengthOf(words[strengthAt]);
    return { path, list: table, id: idOfKeys(keys), keys, strength };
}

/** Without the numbers, which tell takes apart. */
function wordsOf(name: string): string[] {
    const spaced = name.normalize().replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
    return foldName(spaced).match(/[\p{L}\p{M}]+/gu) ?? [];
}

function tableIn(words: readonly string[]): Table | undefined {
    return KIND_WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}

function strengthOf(word: string): number {
    return STRENGTHS.findIndex((pattern) => pattern.test(word));
}
