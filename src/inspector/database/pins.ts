// A row that joins a layer is found before every row of the layers below, so it may take lookups that were not meant
// for it. Each such lookup is pinned: it gets a row with its very keys, which nothing in the layer can beat.
import type { IFoleyQuery } from "../../core/event.js";
import { foldName, lineage } from "../../core/names.js";
import { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson, IFoleyRow } from "../../sound/database/format.js";
import { layerOf } from "../../sound/database/layer.js";
import { searchLayers } from "../../sound/database/search.js";
import { idOfKeys, KEYS, type Table } from "../../sound/database/tables.js";
import { clipOf } from "../../sound/database/written-clips.js";
import { kindOf, patched, rowsIn, type RowKeys } from "./rows.js";

const MAX_LOOKUPS = 100_000;

/** What a lookup gives, whichever rows give it. */
interface IOutcome {
    /** The winner's effects with the sound of the row that sounds, and no keys. */
    readonly content: IFoleyRow;
    readonly overlays: string;
    /** To which the paths in `content` are relative. */
    readonly baseUrl: string | undefined;
}

/** The content of `stack[at]`, with the rows by which each of the queries comes out as `wantedOf` says. */
export function pinLookups(
    stack: readonly FoleyDatabase[],
    at: number,
    table: Table,
    queries: readonly IFoleyQuery[],
    wantedOf: (query: IFoleyQuery) => IOutcome,
): IFoleyDatabaseJson {
    const layers = [...stack];
    const { json, baseUrl } = stack[at];
    const wanted = new Map(queries.map((query) => [query, wantedOf(query)]));
    const rows = rowsIn(json, table);
    const pinned = new Set<IFoleyQuery>();
    for (;;) {
        const astray = [...wanted].filter(([query, outcome]) => !areAlike(outcomeOf(layers, query), outcome));
        if (astray.length === 0) {
            return layers[at].json;
        }
        // A general row may put its more particular lookups right, so those wait for the next round.
        for (const [query, outcome] of astray.filter(([query]) => depthOf(query) === depthOf(astray[0][0]))) {
            const hasPaths = outcome.content.clips?.some((clip) => clipOf(clip).url);
            if (pinned.has(query) || (hasPaths && outcome.baseUrl !== baseUrl)) {
                throw new Error(
                    "Your layer cannot hold this edit without changing other sounds. Add a row to it instead.",
                );
            }
            pinned.add(query);
            const keys = Object.fromEntries(KEYS.flatMap((key) => (query[key] ? [[key, query[key]]] : [])));
            rows.set(idOfKeys(query), { ...keys, ...outcome.content });
        }
        layers[at] = new FoleyDatabase({ ...json, [table]: [...rows.values()] }, baseUrl);
    }
}

/** One query for each way in which the rows can be met, the most general first. No name stands for unknown ones. */
export function distinctQueries(table: Table, layers: readonly FoleyDatabase[]): IFoleyQuery[] {
    const rows = layers.flatMap(({ json }) => json[table] ?? []);
    let queries: IFoleyQuery[] = [{ kind: kindOf(table) }];
    for (const key of KEYS) {
        const names = new Set(["", ...rows.map((row) => foldName(row[key]))]);
        if (queries.length * names.size > MAX_LOOKUPS) {
            throw new Error("Your layer has too many names to check this edit against. Add a row to it instead.");
        }
        queries = queries.flatMap((query) => [...names].map((name) => (name ? { ...query, [key]: name } : query)));
    }
    return queries.sort((a, b) => depthOf(a) - depthOf(b));
}

export function outcomeOf(layers: readonly FoleyDatabase[], query: IFoleyQuery): IOutcome {
    const found = searchLayers(layers.map(layerOf), query);
    const { particle, decal, actions, tags, lift } = found.row?.row ?? {};
    const sound = found.soundRows.at(0)?.row ?? {};
    const noKeys = Object.fromEntries(KEYS.map((key) => [key, undefined]));
    return {
        content: patched(sound, { ...noKeys, particle, decal, actions, tags, lift: lift ?? sound.lift }),
        overlays: JSON.stringify(found.overlays.map(({ row }) => row)),
        baseUrl: found.soundRows.at(0)?.database.baseUrl,
    };
}

export function areAlike(a: IOutcome, b: IOutcome): boolean {
    const textOf = ({ content }: IOutcome): string =>
        JSON.stringify(Object.entries(content).sort(([a], [b]) => (a < b ? -1 : 1)));
    return a.overlays === b.overlays && textOf(a) === textOf(b);
}

function depthOf(keys: RowKeys): number {
    return KEYS.reduce((sum, key) => sum + lineage(keys[key] ?? "").length, 0);
}
