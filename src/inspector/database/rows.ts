import type { FoleyKind } from "../../core/event.js";
import { foldName } from "../../core/names.js";
import { clipOf } from "../../sound/database/written-clips.js";
import type { FoleyDatabase } from "../../sound/database/database.js";
import type { FoleyKey, IFoleyClip, IFoleyDatabaseJson, IFoleyRow } from "../../sound/database/format.js";
import { countRangeNames } from "../../sound/database/name-ranges.js";
import { idOfKeys, idOfRow, KEYS, type Table } from "../../sound/database/tables.js";
import { countOf } from "../words.js";

/** The named sounds are edited as rows without keys. */
export type RowList = Table | "sounds";
export type RowKeys = Pick<IFoleyRow, FoleyKey>;
export type RowChange = (row: IFoleyRow) => IFoleyRow;

/** Finds a row in any version of its database: every edit replaces all the objects. */
export interface IRowPlace {
    readonly database: FoleyDatabase;
    readonly list: RowList;
    readonly id: string;
}

export function kindOf(table: Table): FoleyKind {
    return table.slice(0, -1) as FoleyKind;
}

export function isSteady(list: RowList): boolean {
    return list === "slides" || list === "rolls";
}

/** By id, in the file's order. Overlays may share their keys, and so are numbered. */
export function rowsIn(json: IFoleyDatabaseJson, list: RowList): Map<string, IFoleyRow> {
    if (list === "sounds") {
        return new Map(Object.entries(json.sounds ?? {}));
    }
    const rows = new Map<string, IFoleyRow>();
    for (const row of json[list] ?? []) {
        let id = idOfRow(row);
        while (row.overlay && (!id.endsWith("\n+") || rows.has(id))) {
            id += "\n+";
        }
        rows.set(id, row);
    }
    return rows;
}

export function rowAt({ database, list, id }: IRowPlace): IFoleyRow | undefined {
    return rowsIn(database.json, list).get(id);
}

/** Names ignore letter case: this is the spelling that `entries` already has, if any. */
export function nameAsWritten(entries: object | undefined, name: string): string {
    return Object.keys(entries ?? {}).find((other) => foldName(other) === foldName(name)) ?? name;
}

/** An overlay and a row that can win are never counted the same. */
export function hasSameKeys(one: IFoleyRow, other: IFoleyRow): boolean {
    return idOfKeys(one) === idOfKeys(other) && !one.overlay === !other.overlay;
}

/** The id of `row`, or of what an edit has put in its place. */
export function findRowId(json: IFoleyDatabaseJson, list: RowList, row: IFoleyRow): string | undefined {
    const rows = [...rowsIn(json, list)];
    const alike = rows.filter(([, other]) => hasSameKeys(other, row) && !other.replaces === !row.replaces);
    const text = JSON.stringify(row);
    const found =
        rows.find(([, other]) => other === row || other.lift === row) ??
        alike.find(([, other]) => JSON.stringify(other) === text) ??
        alike.at(0);
    return found?.[0];
}

/** Replaces the row with this id, adds it if there is none, or, given null, deletes it. */
export function withRow(
    json: IFoleyDatabaseJson,
    list: RowList,
    id: string,
    row: IFoleyRow | null,
): IFoleyDatabaseJson {
    const rows = rowsIn(json, list);
    if (row) {
        rows.set(id, row);
    } else {
        rows.delete(id);
    }
    return { ...json, [list]: list === "sounds" ? Object.fromEntries(rows) : [...rows.values()] };
}

/** A changed copy, without the fields that are undefined. */
export function patched<Value extends object>(value: Value, changes: Partial<Value>): Value {
    return Object.fromEntries(
        Object.entries({ ...value, ...changes }).filter(([, field]) => field !== undefined),
    ) as Value;
}

export function effectOf<Effect extends { name: string }>(written: string | Effect | undefined): Effect | undefined {
    return typeof written === "string" ? ({ name: written } as Effect) : written;
}

/** Recordings take the place of a row's recipes, and join the recordings that it has. */
export function withRecordings(row: IFoleyRow, recordings: readonly (string | IFoleyClip)[]): IFoleyRow {
    const paths = new Set(recordings.map((clip) => clipOf(clip).url));
    const kept = (row.clips ?? []).filter((clip) => !clipOf(clip).synth && !paths.has(clipOf(clip).url));
    return patched(row, { clips: [...kept, ...recordings], silent: undefined });
}

/** Such as "4 clips · dust · footprint". */
export function summaryOf(row: IFoleyRow): string {
    const clips = (row.clips ?? []).map(clipOf);
    const recordings = clips.reduce((sum, { url }) => sum + (url ? countRangeNames(url) : 0), 0);
    const recipes = clips.filter(({ synth }) => synth).length;
    const sound = row.silent
        ? ["silent"]
        : [recordings && countOf(recordings, "clip"), recipes && countOf(recipes, "recipe")];
    const parts = [
        row.replaces && "edited built-in",
        row.overlay && "overlay",
        ...sound,
        effectOf(row.particle)?.name,
        effectOf(row.decal)?.name,
        row.actions?.length && countOf(row.actions.length, "action"),
        row.tags?.length && countOf(row.tags.length, "tag"),
    ];
    return parts.filter(Boolean).join(" · ") || "empty";
}

/** Reads "wood" as a surface, and "run/wood/wet/boot" as the keys in their order, of which any may be blank or "*". */
export function keysOf(text: string): RowKeys {
    const names = text.includes("/") ? text.split("/") : ["", text];
    if (names.length > KEYS.length) {
        throw new Error(`A row has at most ${KEYS.length} keys: ${KEYS.join("/")}.`);
    }
    const keys = Object.fromEntries(
        KEYS.flatMap((key, at) => (/[^\s*]/.test(names[at] ?? "") ? [[key, names[at].trim()]] : [])),
    );
    if (Object.keys(keys).length === 0 && !text.includes("*")) {
        throw new Error('Type a surface, or state/surface. For a row that takes anything, type "*".');
    }
    return keys;
}
