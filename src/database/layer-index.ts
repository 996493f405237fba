import { entryOf } from "../core/collections.js";
import { foldName } from "../core/names.js";
import type { FoleyKey, IFoleyDatabaseJson, IFoleyRow } from "./format.js";
import { KEYS, SECTIONS, TABLES } from "./tables.js";
import type { Section, Table } from "./tables.js";

/** A row with its place in its table. */
export interface IIndexedRow {
    readonly row: IFoleyRow;
    readonly position: number;
}

/** A table as a tree with one level for each key, by folded name; "" leads to the rows that leave the key out. */
export interface IBranch {
    branches?: Map<string, IBranch>;
    /** At the last level: the rows with exactly these keys, of which all but one are overlays. */
    rows?: IIndexedRow[];
}

export type SettingsIn<Name extends Section> = NonNullable<IFoleyDatabaseJson[Name]>[string];

/** One file, arranged so that a search does not depend on its size. All names are folded. */
export interface ILayerIndex {
    readonly order: readonly FoleyKey[];
    readonly tables: Readonly<Record<Table, IBranch>>;
    readonly sections: { readonly [Name in Section]: ReadonlyMap<string, SettingsIn<Name>> };
    readonly fallbacks: Readonly<Record<FoleyKey, string | undefined>>;
}

const indexes = new WeakMap<IFoleyDatabaseJson, ILayerIndex>();

/** Built once for each revision, however many stacks share the layer. */
export function indexOf(json: IFoleyDatabaseJson): ILayerIndex {
    return entryOf(indexes, json, ({ order = KEYS }) => ({
        order,
        tables: byName(TABLES, (table) => growTree(json[table] ?? [], order)),
        sections: byName(SECTIONS, (section) => foldKeys(json[section])) as ILayerIndex["sections"],
        fallbacks: byName(KEYS, (key) => fallbackIn(json[`${key}s`])),
    }));
}

function byName<Name extends string, Value>(names: readonly Name[], make: (name: Name) => Value): Record<Name, Value> {
    return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Value>;
}

function foldKeys(section: object = {}): ReadonlyMap<string, unknown> {
    return new Map(Object.entries(section).map(([name, settings]) => [foldName(name), settings]));
}

function fallbackIn(section: Readonly<Record<string, { fallback?: boolean }>> = {}): string | undefined {
    return foldName(Object.keys(section).find((name) => section[name].fallback)) || undefined;
}

function growTree(rows: readonly IFoleyRow[], order: readonly FoleyKey[]): IBranch {
    const root: IBranch = {};
    rows.forEach((row, position) => {
        let branch = root;
        for (const key of order) {
            branch = entryOf((branch.branches ??= new Map<string, IBranch>()), foldName(row[key]), () => ({}));
        }
        (branch.rows ??= []).push({ row, position });
    });
    return root;
}
