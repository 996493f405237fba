import type { FoleyKind } from "../../core/event.js";
import { foldName } from "../../core/names.js";
import type { FoleyKey, IFoleyRow } from "./format.js";

/** The keys of a row, in their default order. */
export const KEYS: readonly FoleyKey[] = ["state", "surface", "condition", "striker"];

export const TABLES = ["steps", "hits", "slides", "rolls"] as const;
export type Table = (typeof TABLES)[number];

/** The parts of a file that say something about each of a set of names. */
export const SECTIONS = [
    "states",
    "surfaces",
    "conditions",
    "strikers",
    "attenuations",
    "concurrencies",
    "sounds",
] as const;
export type Section = (typeof SECTIONS)[number];

export function tableOf(kind: FoleyKind): Table {
    return `${kind}s`;
}

/** The same for two rows whose keys name the same things. */
export function idOfKeys(keys: Pick<IFoleyRow, FoleyKey>): string {
    return KEYS.map((key) => foldName(keys[key])).join("\n");
}

/** Of a row that is no overlay. A table may hold two rows with the same keys if one of them `replaces`. */
export function idOfRow(row: IFoleyRow): string {
    return idOfKeys(row) + (row.replaces ? "\n=" : "");
}
