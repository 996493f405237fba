import type { FoleyKind, IFoleyQuery } from "../../core/event.js";
import { foldName, lineage } from "../../core/names.js";
import { FoleyDatabase } from "../../database/database.js";
import type { IFoleyDatabaseJson, IFoleyRow } from "../../database/format.js";
import { layerOf } from "../../database/layer.js";
import { searchLayers } from "../../database/search.js";
import { idOfKeys, KEYS, type Table } from "../../database/tables.js";
import { patched, rowsIn, type RowChange, type RowKeys } from "./rows.js";

const MAX_LOOKUPS = 100_000;

/** What a lookup gives, whichever rows give it. */
interface IOutcome {
    /** The winner's effects with the sound of the row that sounds, and no keys. */
    readonly content: IFoleyRow;
    readonly overlays: string;
}

/**
 * The content of `layer`, which lies just before `builtIn`, with which every lookup comes out as if the built-in row
 * itself had been changed. A copy of that row alone would be found before rows that now beat it, so each lookup that
 * would go astray gets a row with its very keys, which nothing in the layer can beat.
 */
export function overrideRow(
    layer: IFoleyDatabaseJson,
    builtIn: FoleyDatabase,
    table: Table,
    id: string,
    change: RowChange,
): IFoleyDatabaseJson {
    const builtInRows = rowsIn(builtIn.json, table);
    const original = builtInRows.get(id)!;
    const queries = distinctQueries(table, layer, builtIn.json);
    let draft = new FoleyDatabase(layer);
    if (!queries.some((query) => searchLayers([draft, builtIn].map(layerOf), query).soundRows[0]?.row === original)) {
        throw new Error("This built-in row never plays: rows of your own layer come first. Change those instead.");
    }
    builtInRows.set(id, change(original));
    const ideal = [draft, new FoleyDatabase({ ...builtIn.json, [table]: [...builtInRows.values()] })];
    const wanted = queries.map((query) => outcomeOf(ideal, query));

    const rows = rowsIn(layer, table);
    const pinned = new Set<IFoleyQuery>();
    for (;;) {
        const astray = [...queries.entries()].filter(
            ([at, query]) => textOf(outcomeOf([draft, builtIn], query)) !== textOf(wanted[at]),
        );
        if (astray.length === 0) {
            return draft.json;
        }
        // A general row may put its more particular lookups right, so those wait for the next round.
        const general = astray.filter(([, query]) => depthOf(query) === depthOf(astray[0][1]));
        for (const [at, query] of general) {
            if (pinned.has(query)) {
                throw new Error(
                    "Your layer cannot hold this edit without changing other sounds. Add a row to it instead.",
                );
            }
            pinned.add(query);
            const keys = Object.fromEntries(KEYS.flatMap((key) => (query[key] ? [[key, query[key]]] : [])));
            rows.set(idOfKeys(query), { ...keys, ...wanted[at].content });
        }
        draft = new FoleyDatabase({ ...layer, [table]: [...rows.values()] });
    }
}

/** One query for each way in which the rows can be met, the most general first. No name stands for unknown ones. */
function distinctQueries(table: Table, ...layers: IFoleyDatabaseJson[]): IFoleyQuery[] {
    const rows = layers.flatMap((json) => json[table] ?? []);
    let queries: IFoleyQuery[] = [{ kind: table.slice(0, -1) as FoleyKind }];
    for (const key of KEYS) {
        const names = new Set(["", ...rows.map((row) => foldName(row[key]))]);
        if (queries.length * names.size > MAX_LOOKUPS) {
            throw new Error("Your layer has too many names to check this edit against. Add a row to it instead.");
        }
        queries = queries.flatMap((query) => [...names].map((name) => (name ? { ...query, [key]: name } : query)));
    }
    return queries.sort((a, b) => depthOf(a) - depthOf(b));
}

function depthOf(keys: RowKeys): number {
    return KEYS.reduce((sum, key) => sum + lineage(keys[key] ?? "").length, 0);
}

function outcomeOf(layers: readonly FoleyDatabase[], query: IFoleyQuery): IOutcome {
    const found = searchLayers(layers.map(layerOf), query);
    const { particle, decal, actions, tags, lift } = found.row?.row ?? {};
    const sound = found.soundRows.at(0)?.row ?? {};
    const noKeys = Object.fromEntries(KEYS.map((key) => [key, undefined]));
    return {
        content: patched(sound, { ...noKeys, particle, decal, actions, tags, lift: lift ?? sound.lift }),
        overlays: JSON.stringify(found.overlays.map(({ row }) => row)),
    };
}

function textOf({ content, overlays }: IOutcome): string {
    return JSON.stringify(Object.entries(content).sort(([a], [b]) => (a < b ? -1 : 1))) + overlays;
}
