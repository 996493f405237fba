import type { IFoleyQuery } from "../core/event.js";
import { foldName, lineage } from "../core/names.js";
import type { ILayerClips } from "./clip-sets.js";
import type { FoleyKey, IFoleyRow } from "./format.js";
import type { IBranch, IIndexedRow, Layer } from "./layer.js";
import { KEYS, tableOf } from "./tables.js";

/** The rows that serve a query. */
export interface IFoundRows {
    /** Gives the effects, actions and tags. */
    row: ILayerClips | null;
    /**
     * The row that sounds, then each later row with clips or `silent`, up to the first silent one.
     * The later ones stand in when clips are missing or limited out.
     */
    soundRows: readonly ILayerClips[];
    overlays: readonly ILayerClips[];
}

/** A row whose keys fit the query. */
interface ICandidate extends IIndexedRow {
    /** The keys that fit only because the file marks the row's name as their fallback. */
    readonly fallbackKeys: readonly FoleyKey[];
}

type Note = (line: string) => void;

/** Searches the layers in order. `trace`, if given, receives each rule tried, in words. */
export function searchLayers(layers: readonly Layer[], query: IFoleyQuery, trace?: string[]): IFoundRows {
    const table = tableOf(query.kind);
    const soundRows: ILayerClips[] = [];
    const overlays: ILayerClips[] = [];
    let winner: ILayerClips | null = null;

    trace?.push(`Looking in ${table} for ${describeKeys(query)}.`);
    for (const [layerNumber, layer] of layers.entries()) {
        const { database } = layer;
        // Once the sound is settled, the search goes on only for stand-ins and overlays: no need to tell each turn.
        const note: Note | undefined = trace && ((line) => void (soundRows.length === 0 && trace.push(line)));
        note?.(`Layer ${layerNumber + 1}${database.baseUrl ? ` (${database.baseUrl.slice(0, 200)})` : ""}:`);
        const label = ({ row, position }: ICandidate): string => `${table}[${position}] (${describeKeys(row)})`;
        const fallbacksInUse: FoleyKey[] = [];
        const layerOverlays: ICandidate[] = [];

        for (const candidate of candidatesIn(layer, query, note)) {
            const { row } = candidate;
            if (!hasContent(row)) {
                note?.(`  ${label(candidate)} is empty: passed over.`);
            } else if (row.overlay) {
                layerOverlays.push(candidate);
            } else if (!soundRows.at(-1)?.row.silent) {
                note?.(`  ${label(candidate)} ${describeVerdict(row, winner === null)}`);
                if (winner === null || (soundRows.length === 0 && settlesSound(row))) {
                    fallbacksInUse.push(...candidate.fallbackKeys);
                }
                winner ??= layer.clipsOf(row);
                if (settlesSound(row)) {
                    soundRows.push(layer.clipsOf(row));
                }
            }
        }
        note?.(`  Nothing in this layer gives a sound.`);

        for (const overlay of layerOverlays.sort((a, b) => a.position - b.position)) {
            if (overlay.fallbackKeys.every((key) => fallbacksInUse.includes(key))) {
                overlays.push(layer.clipsOf(overlay.row));
                trace?.push(`The overlay ${label(overlay)} of layer ${layerNumber + 1} plays on top.`);
            }
        }
    }
    if (soundRows.length === 0) {
        trace?.push(winner ? "No row has clips for it." : "No row matches.");
    }
    return { row: winner, soundRows, overlays };
}

/** Every row of one layer that fits, best first. */
function candidatesIn(
    { json, order, tables, fallbacks }: Layer,
    query: IFoleyQuery,
    note?: Note,
): Iterable<ICandidate> {
    const table = tableOf(query.kind);

    function* descend(branch: IBranch, depth: number, fallbackKeys: readonly FoleyKey[]): Generator<ICandidate> {
        for (const row of branch.rows ?? []) {
            yield { ...row, fallbackKeys };
        }
        if (!branch.branches) {
            return;
        }
        const key = order[depth];
        const asked = foldName(query[key]);
        const family = lineage(asked);
        const hasParents = key !== "state" || json.matchParentStates !== false;
        const names = [...(hasParents ? family : family.slice(0, 1)), ""];
        const fallback = table === "steps" && !names.includes(fallbacks[key] ?? "") ? fallbacks[key] : undefined;
        if (!hasParents && family.length > 1) {
            note?.(`  The parents of state "${asked}" are not tried: matchParentStates is off.`);
        }
        for (const name of fallback ? [...names, fallback] : names) {
            const next = branch.branches.get(name);
            if (note && (name || asked)) {
                const role = name === fallback ? "the fallback " : name === asked ? "" : "the parent ";
                const choice = name ? `${role}${key} "${name}"` : `any ${key}`;
                note(`  ${next ? "Trying" : "No"} rows for ${choice}.`);
            }
            if (next) {
                yield* descend(next, depth + 1, name === fallback ? [...fallbackKeys, key] : fallbackKeys);
            }
        }
    }
    // An unknown kind, from a caller without types, has no table and so no rows.
    return descend(tables[table] ?? {}, 0, []);
}

function settlesSound(row: IFoleyRow): boolean {
    return Boolean(row.silent || row.clips?.length);
}

export function hasContent(row: IFoleyRow): boolean {
    return settlesSound(row) || Boolean(row.particle || row.decal || row.actions?.length || row.tags?.length);
}

function describeKeys(keys: Pick<IFoleyRow, FoleyKey>): string {
    const named = KEYS.filter((key) => keys[key]).map((key) => `${key} "${keys[key]}"`);
    return named.join(", ") || "no keys";
}

function describeVerdict(row: IFoleyRow, wins: boolean): string {
    if (!settlesSound(row)) {
        return wins ? "wins, but has no clips: the search goes on for a sound." : "has no clips either.";
    }
    return `${wins ? "wins, and " : ""}${row.silent ? "is silent: the search ends." : "gives the sound."}`;
}
