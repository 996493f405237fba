import type { IFoleyQuery } from "../../core/event.js";
import { foldName, isNamed, lineage } from "../../core/names.js";
import { isBuiltIn } from "./built-in.js";
import type { ILayerClips } from "./clip-sets.js";
import type { FoleyKey, IFoleyRow } from "./format.js";
import type { IBranch, IIndexedRow, Layer } from "./layer.js";
import { KEYS, type Table, tableOf } from "./tables.js";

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
    /** The layer in which the row is written. */
    readonly layer: Layer;
    /** The keys that fit only because the file marks the row's name as their fallback. */
    readonly fallbackKeys: readonly FoleyKey[];
}

type Note = (line: string) => void;

/** A name for what sounds unlike a plain hit or step, so that a row for the surface alone is seldom meant for it. */
type Occasion = readonly [key: FoleyKey, name: string];

/** A bullet is the surface of its own side of a shot. */
const OCCASIONS: Partial<Record<Table, readonly Occasion[]>> = {
    hits: [
        ["state", "break"],
        ["state", "splash"],
        ["striker", "bullet"],
        ["surface", "bullet"],
    ],
    steps: [
        ["state", "wade"],
        ["state", "swim"],
    ],
};

/** The occasions among a query's names. */
function occasionsOf(query: IFoleyQuery): Occasion[] {
    return OCCASIONS[tableOf(query.kind)]?.filter(([key, name]) => isNamed(query[key], name)) ?? [];
}

/** Whether a row that fits the query yields to those, in any layer, that name one of the query's occasions. */
export function isLastResort(row: IFoleyRow, query: IFoleyQuery): boolean {
    const occasions = occasionsOf(query);
    return occasions.length > 0 && !occasions.some(([key, name]) => isNamed(row[key], name));
}

/** Searches the layers in order. `trace`, if given, receives each rule tried, in words. */
export function searchLayers(layers: readonly Layer[], query: IFoleyQuery, trace?: string[]): IFoundRows {
    const table = tableOf(query.kind);
    const soundRows: ILayerClips[] = [];
    const overlays: ILayerClips[] = [];
    const asked = {
        state: lineage(foldName(query.state)),
        surface: lineage(foldName(query.surface)),
        condition: lineage(foldName(query.condition)),
        striker: lineage(foldName(query.striker)),
    };
    const fallbacksInUse = layers.map((): FoleyKey[] => []);
    const layerOverlays = layers.map((): ICandidate[] => []);
    const lastResorts: [candidate: ICandidate, layerNumber: number][] = [];
    let winner = null as ILayerClips | null;
    // Once the sound is settled, the search goes on only for stand-ins and overlays: no need to tell each turn.
    const note: Note | undefined = trace && ((line) => void (soundRows.length === 0 && trace.push(line)));
    const label = ({ row, position }: ICandidate): string => `${table}[${position}] (${describeKeys(row)})`;

    const builtIn = layers.find(({ database }) => isBuiltIn(database));

    /** The candidate, or the first row that replaces it. */
    function replaced(candidate: ICandidate): ICandidate {
        for (const [layerNumber, layer] of layers.entries()) {
            const replacement = layer.rowsLike(table, candidate.row).find(({ row }) => row.replaces);
            if (replacement) {
                note?.(`  ${label(candidate)} is replaced by a row of layer ${layerNumber + 1}.`);
                return { ...candidate, ...replacement, layer };
            }
        }
        return candidate;
    }

    function take(candidate: ICandidate, layerNumber: number): void {
        const { row } = candidate;
        if (soundRows.at(-1)?.row.silent) {
            return;
        }
        note?.(`  ${label(candidate)} ${describeVerdict(row, winner === null)}`);
        if (winner === null || (soundRows.length === 0 && settlesSound(row))) {
            fallbacksInUse[layerNumber].push(...candidate.fallbackKeys);
        }
        winner ??= candidate.layer.clipsOf(row);
        if (settlesSound(row)) {
            soundRows.push(candidate.layer.clipsOf(row));
        }
    }

    trace?.push(`Looking in ${table} for ${describeKeys(query)}.`);
    for (const [layerNumber, layer] of layers.entries()) {
        const { baseUrl } = layer.database;
        note?.(`Layer ${layerNumber + 1}${baseUrl ? ` (${baseUrl.slice(0, 200)})` : ""}:`);
        visitCandidates(layer, table, asked, note, (found) => {
            const candidate = layer === builtIn ? replaced(found) : found;
            if (found.row.replaces && builtIn?.rowsLike(table, found.row).length) {
                note?.(`  ${label(found)} waits for the built-in row that it replaces.`);
            } else if (!hasContent(candidate.row)) {
                note?.(`  ${label(candidate)} is empty: passed over.`);
            } else if (candidate.row.overlay) {
                layerOverlays[layerNumber].push(candidate);
            } else if (isLastResort(candidate.row, query)) {
                note?.(`  ${label(candidate)} yields to any row that names "${occasionsOf(query)[0][1]}".`);
                lastResorts.push([candidate, layerNumber]);
            } else {
                take(candidate, layerNumber);
            }
        });
        note?.(`  Nothing in this layer gives a sound.`);
    }
    for (const [candidate, layerNumber] of lastResorts) {
        note?.(`Back to layer ${layerNumber + 1}:`);
        take(candidate, layerNumber);
    }
    for (const layerNumber of layers.keys()) {
        for (const overlay of layerOverlays[layerNumber].sort((a, b) => a.position - b.position)) {
            if (overlay.fallbackKeys.every((key) => fallbacksInUse[layerNumber].includes(key))) {
                overlays.push(overlay.layer.clipsOf(overlay.row));
                trace?.push(
                    `The overlay ${label(overlay)} of layer ${layers.indexOf(overlay.layer) + 1} plays on top.`,
                );
            }
        }
    }
    if (soundRows.length === 0) {
        trace?.push(winner ? "No row has clips for it." : "No row matches.");
    }
    return { row: winner, soundRows, overlays };
}

/** Visits every row of one layer that fits, best first. `families` has the `lineage` of each name that is asked for. */
function visitCandidates(
    layer: Layer,
    table: Table,
    families: Readonly<Record<FoleyKey, readonly string[]>>,
    note: Note | undefined,
    visit: (candidate: ICandidate) => void,
): void {
    const { json, order, tables, fallbacks } = layer;
    function descend({ rows, branches }: IBranch, depth: number, fallbackKeys: readonly FoleyKey[]): void {
        rows?.forEach(({ row, position }) => visit({ row, position, layer, fallbackKeys }));
        if (!branches) {
            return;
        }
        const key = order[depth];
        const family = families[key];
        const asked = family[0] ?? "";
        const hasParents = key !== "state" || json.matchParentStates !== false;
        const names = family.slice(0, hasParents ? family.length : 1);
        names.push("");
        const fallback = table === "steps" && !names.includes(fallbacks[key] ?? "") ? fallbacks[key] : undefined;
        if (fallback) {
            names.push(fallback);
        }
        if (!hasParents && family.length > 1) {
            note?.(`  The parents of state "${asked}" are not tried: matchParentStates is off.`);
        }
        for (const name of names) {
            const next = branches.get(name);
            if (note && (name || asked)) {
                const role = name === fallback ? "the fallback " : name === asked ? "" : "the parent ";
                const choice = name ? `${role}${key} "${name}"` : `any ${key}`;
                note(`  ${next ? "Trying" : "No"} rows for ${choice}.`);
            }
            if (next) {
                descend(next, depth + 1, name === fallback ? [...fallbackKeys, key] : fallbackKeys);
            }
        }
    }
    // An unknown kind, from a caller without types, has no table and so no rows.
    descend(tables[table] ?? {}, 0, []);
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
