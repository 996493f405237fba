import type { FoleyKind } from "../core/event.js";
import type { FoleyKey } from "./format.js";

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

/** The form in which names are compared; "" for none. NFKC levels decomposed accents and full-width letters. */
export function foldName(name: string | null | undefined): string {
    return name ? name.normalize("NFKC").trim().toLowerCase() : "";
}

/** A folded name, then its dotted parents, nearest first. */
export function lineage(name: string): string[] {
    const names: string[] = [];
    for (let end = name.length; end > 0; end = name.lastIndexOf(".", end - 1)) {
        names.push(name.slice(0, end));
    }
    return names;
}
