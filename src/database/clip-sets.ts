import type { FoleyDatabase } from "./database.js";
import type { IFoleyClip, IFoleyClipSet, IFoleyDatabaseJson, IFoleyRow } from "./format.js";
import { expandRanges } from "./name-ranges.js";
import { TABLES, type Table } from "./tables.js";

const DEFAULT_VARIANTS = 6;

/** A row or a sound, ready to play. */
export interface ILayerClips<Row extends IFoleyClipSet = IFoleyRow> {
    /** The very object in `database.json`. */
    readonly row: Row;
    readonly database: FoleyDatabase;
    /** Strings turned to objects, and ranges expanded. */
    readonly clips: readonly IFoleyClip[];
}

// A database copies its JSON at each change, so a set belongs to one revision of one database.
const prepared = new WeakMap<IFoleyClipSet, ILayerClips<IFoleyClipSet>>();

/** The same object for the same row, sound or `lift`, until the database changes. */
export function clipSetOf<Row extends IFoleyClipSet>(database: FoleyDatabase, set: Row): ILayerClips<Row> {
    let layerClips = prepared.get(set);
    if (layerClips?.database !== database) {
        layerClips = { row: set, database, clips: (set.clips ?? []).flatMap(expandClip) };
        prepared.set(set, layerClips);
    }
    return layerClips as ILayerClips<Row>;
}

/** Every row, lift and sound of a database. */
export function clipSetsOf(database: FoleyDatabase): { set: ILayerClips<IFoleyClipSet>; table: Table | "sounds" }[] {
    return Array.from(setsIn(database.json), ([set, table]) => ({ set: clipSetOf(database, set), table }));
}

/** Every set of clips in a file, with the part of the file that holds it. */
export function* setsIn(json: IFoleyDatabaseJson): Generator<[IFoleyClipSet, Table | "sounds"]> {
    for (const table of TABLES) {
        for (const row of json[table] ?? []) {
            yield [row, table];
            if (row.lift) {
                yield [row.lift, table];
            }
        }
    }
    for (const sound of Object.values(json.sounds ?? {})) {
        yield [sound, "sounds"];
    }
}

/** How many takes a recipe gives. A recording counts as one. */
export function variantsOf({ synth, variants }: IFoleyClip): number {
    return synth ? (variants ?? (synth.model === "hit" || synth.model === "step" ? DEFAULT_VARIANTS : 1)) : 1;
}

function expandClip(written: string | IFoleyClip): IFoleyClip[] {
    const clip = clipOf(written);
    return clip.url?.includes("{") ? expandRanges(clip.url).map((url) => ({ ...clip, url })) : [clip];
}

export function clipOf(written: string | IFoleyClip): IFoleyClip {
    return typeof written === "string" ? { url: written } : written;
}
