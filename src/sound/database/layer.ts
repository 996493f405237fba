import { entryOf } from "../../core/collections.js";
import { foldName } from "../../core/names.js";
import { compileClips, type ILayerClips } from "./clip-sets.js";
import type { FoleyDatabase } from "./database.js";
import type { FoleyKey, IFoleyClipSet, IFoleyDatabaseJson, IFoleyRow } from "./format.js";
import { KEYS, type Section, SECTIONS, type Table, TABLES } from "./tables.js";

/** A row with its place in its table. */
export interface IIndexedRow {
    readonly row: IFoleyRow;
    readonly position: number;
}

/** A table as a tree with one level for each key, by folded name; "" leads to the rows that leave the key out. */
export interface IBranch {
    branches?: Map<string, IBranch>;
    /** At the last level: the rows with exactly these keys. */
    rows?: IIndexedRow[];
}

export type SettingsIn<Name extends Section> = NonNullable<IFoleyDatabaseJson[Name]>[string];

/** One revision of one database, arranged so that a search does not depend on its size. All names are folded. */
export class Layer {
    readonly json: IFoleyDatabaseJson;
    readonly order: readonly FoleyKey[];
    readonly tables: Readonly<Record<Table, IBranch>>;
    readonly sections: { readonly [Name in Section]: ReadonlyMap<string, SettingsIn<Name>> };
    readonly fallbacks: Readonly<Record<FoleyKey, string | undefined>>;
    /** The names that it declares, or that its rows use, as a surface or a striker. */
    readonly names: ReadonlySet<string>;
    private readonly compiled = new Map<IFoleyClipSet, ILayerClips<IFoleyClipSet>>();

    constructor(readonly database: FoleyDatabase) {
        const json = (this.json = database.json);
        this.order = json.order ?? KEYS;
        this.tables = byName(TABLES, (table) => growTree(json[table] ?? [], this.order));
        this.sections = byName(SECTIONS, (section) => foldKeys(json[section])) as Layer["sections"];
        const used = TABLES.flatMap((table) => json[table] ?? []).flatMap(({ surface, striker }) => [surface, striker]);
        this.names = new Set([
            ...this.sections.surfaces.keys(),
            ...this.sections.strikers.keys(),
            ...used.map(foldName),
        ]);
        this.fallbacks = byName(KEYS, (key) => fallbackIn(json[`${key}s`]));
    }

    /** The rows with exactly the keys of `row`: overlays if it is one, and otherwise the others. */
    rowsLike(table: Table, row: IFoleyRow): IIndexedRow[] {
        let branch: IBranch | undefined = this.tables[table];
        for (const key of this.order) {
            branch = branch?.branches?.get(foldName(row[key]));
        }
        return branch?.rows?.filter((other) => !other.row.overlay === !row.overlay) ?? [];
    }

    /** The same object for the same row, sound or `lift`, in every bank. */
    clipsOf<Row extends IFoleyClipSet>(set: Row): ILayerClips<Row> {
        return entryOf(this.compiled, set, () => compileClips(this.database, set)) as ILayerClips<Row>;
    }
}

/** By the frozen JSON of a revision, which belongs to one database. */
const layers = new WeakMap<IFoleyDatabaseJson, Layer>();

export function layerOf(database: FoleyDatabase): Layer {
    return entryOf(layers, database.json, () => new Layer(database));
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
