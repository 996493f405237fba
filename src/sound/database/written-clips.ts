import type { IFoleyClip, IFoleyClipSet, IFoleyDatabaseJson } from "./format.js";
import { TABLES, type Table } from "./tables.js";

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

/** The path of each surface's `recording`. */
export function recordingsIn({ surfaces = {} }: IFoleyDatabaseJson): string[] {
    return Object.values(surfaces).flatMap(({ recording }) => (recording ? clipOf(recording).url! : []));
}

export function clipOf(written: string | IFoleyClip): IFoleyClip {
    return typeof written === "string" ? { url: written } : written;
}
