// The playground imports this file without the panels, so it must not reach React or Babylon's Inspector.
import { entryOf } from "../../core/collections.js";
import { foldName } from "../../core/names.js";
import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyClip, IFoleyRow } from "../../sound/database/format.js";
import { layerOf } from "../../sound/database/layer.js";
import { compilePatterns, matchPatterns, type ISurfacePatterns } from "../../sound/database/surface-patterns.js";
import { idOfKeys, type Table } from "../../sound/database/tables.js";
import { writtenPath } from "../paths.js";
import { patched, type RowKeys, type RowList } from "./rows.js";

/** A sound file, for `RowsFromRecordings`. */
export interface IFoleyRecording {
    /** With its folders, parted by `/`. */
    readonly path: string;
    /** Its length. */
    readonly seconds: number;
}

/** The recordings that belong in one row, or in one named sound. */
export interface IFoleyRecordingRow {
    /** The part of a database in which it belongs. */
    readonly list: "steps" | "hits" | "slides" | "rolls" | "sounds";
    /** A named sound's name. Undefined for a row. */
    readonly name?: string;
    /** Its keys and its clips. With no `surface`, it hides the rows of every surface in later layers. */
    readonly row: IFoleyRow;
}

interface IReading extends IFoleyRecordingRow {
    readonly recording: IFoleyRecording;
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
/** Seconds past which a recording is taken to hold several steps or hits. */
const LONGEST_TAKE: Partial<Record<RowList, number>> = { steps: 2, hits: 3 };

/**
 * Sorts recordings into rows by the words in their names and folders, as a drop on a layer does. What names no kind
 * becomes a named sound, and a long recording of steps or hits is sliced. Importing it alone loads no panel.
 * @param layers The databases whose surfaces the names may mean, such as `foley.databases`.
 * @param usualList Where what names no kind goes instead.
 */
export function RowsFromRecordings(
    recordings: readonly IFoleyRecording[],
    layers: readonly FoleyDatabase[],
    usualList: IFoleyRecordingRow["list"] = "sounds",
): IFoleyRecordingRow[] {
    const patterns = compilePatterns(layers.map(layerOf));
    const { compare } = new Intl.Collator("en", { numeric: true });
    const groups = new Map<string, IReading[]>();
    for (const recording of [...recordings].sort((a, b) => compare(a.path, b.path))) {
        const reading = read(recording, patterns, usualList);
        entryOf(groups, `${reading.list}\n${reading.name ?? idOfKeys(reading.row)}`, () => []).push(reading);
    }
    return Array.from(groups.values(), (takes) => {
        const [{ list, name, row }] = takes;
        const strengths = [...new Set(takes.map(({ strength }) => strength))].sort();
        const bounds = SPEED_BOUNDS[strengths.length] as readonly number[] | undefined;
        const clips = takes.map(({ recording, strength }) => {
            const rank = strengths.indexOf(strength);
            return clipFor(recording, list, bounds && [bounds[rank], bounds[rank + 1]]);
        });
        return { list, name, row: { ...row, clips } };
    });
}

/** A recording as a row of `list` writes it: its path alone, unless it has limits or must be sliced. */
export function clipFor(
    { path, seconds }: IFoleyRecording,
    list: RowList,
    speed?: IFoleyClip["speed"],
): string | IFoleyClip {
    const url = writtenPath(path);
    const slice = seconds > (LONGEST_TAKE[list] ?? Infinity) ? "auto" : undefined;
    return speed || slice ? patched<IFoleyClip>({ url }, { speed, slice }) : url;
}

/** A row that loops plays its recordings whole. */
export function suitedTo(row: IFoleyRow | undefined, clips: readonly (string | IFoleyClip)[]): (string | IFoleyClip)[] {
    return clips.map((clip) => (row?.loop && typeof clip !== "string" ? patched(clip, { slice: undefined }) : clip));
}

function read(recording: IFoleyRecording, patterns: ISurfacePatterns, usualList: RowList): IReading {
    const [name, ...folders] = recording.path
        .replace(/\.[^./]+$/, "")
        .split("/")
        .reverse();
    const [words, ...folderWords] = [name, ...folders].map(wordsOf);
    const strengthAt = words.map((word) => strengthOf(word) >= 0).lastIndexOf(true);
    const namedTable = tableIn(words) ?? folderWords.map(tableIn).find(Boolean);
    const table = namedTable ?? (strengthAt >= 0 && usualList === "sounds" ? "hits" : usualList);
    if (table === "sounds") {
        const soundName = [words, ...folderWords].find((some) => some.length > 0)?.join("-") ?? name;
        return { recording, list: "sounds", name: soundName, row: {}, strength: MEDIUM };
    }
    const isName = (word: string): boolean => !FILLER.test(word) && !STEP_STATE.test(word) && !tableIn([word]);
    const names = words.filter((word, at) => at !== strengthAt && isName(word));
    // A layer may have a surface called "soft", which "metal_hit_soft" does not mean.
    const withoutStrength = strengthAt < 0 ? name : name.replace(new RegExp(`(.*)${words[strengthAt]}`, "i"), "$1 ");
    const known = surfaceIn(withoutStrength, folders, names.length > 0, patterns);
    // In "hard_footstep", it is the ground that is hard.
    const isGround = table === "steps" && !known && names.length === 0 && strengthAt >= 0;
    // With no kind in any name, the folder of "Lava/01.wav" is all that names the surface.
    const newName =
        names.length > 0 || namedTable || usualList === "sounds" ? names : (folderWords[0] ?? []).filter(isName);
    const isStep = table === "steps";
    const row = patched<RowKeys>(
        {},
        {
            state: isStep ? words.map((word) => STEP_STATE.exec(word)?.[1]).find(Boolean) : undefined,
            surface: known ?? (isGround ? words[strengthAt] : newName.join("-") || undefined),
            condition: words.includes("wet") ? "wet" : undefined,
        },
    );
    const strength = strengthAt < 0 || isGround ? MEDIUM : strengthOf(words[strengthAt]);
    return { recording, list: table, row, strength };
}

/**
 * The nearest name decides, but a word for a thing is weak evidence: "Plastic/bottle_hit" is plastic, and the folder
 * of "Car game/impact_bell" says nothing of a file that has a name of its own.
 */
function surfaceIn(
    name: string,
    folders: readonly string[],
    hasOwnName: boolean,
    patterns: ISurfacePatterns,
): string | undefined {
    const [own, ...outer] = [name, ...folders].map((text) => matchPatterns(patterns, text));
    if (own) {
        return (own.isThing && outer[0] && !outer[0].isThing ? outer[0] : own).surface;
    }
    return outer.find((match) => match && !(match.isThing && hasOwnName))?.surface;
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
