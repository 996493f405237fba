import { foldName, lineage } from "../../core/names.js";
import { editDistance, quote } from "./faults.js";
import type { IFoleyDatabaseJson } from "./format.js";
import type { Layer } from "./layer.js";
import { KEYS, TABLES } from "./tables.js";

/**
 * Any name may key a row, so a misspelt one is no fault: it is just never found. This describes each name in `file` that
 * no layer declares and that is one slip away from a name in `reference`.
 */
export function findMisspellings(
    file: IFoleyDatabaseJson,
    layers: readonly Layer[],
    reference: IFoleyDatabaseJson,
): Set<string> {
    const warnings = new Set<string>();
    // "brass" is a word in its own right, however near to "grass".
    const words = Object.values(reference.surfaces ?? {}).flatMap(({ match = [], things = [] }) => [
        ...match,
        ...things,
    ]);
    for (const table of TABLES) {
        const rows = file[table] ?? [];
        for (const key of KEYS) {
            const section = key === "striker" && table !== "steps" ? "surfaces" : (`${key}s` as const);
            const known = Object.keys(reference[section] ?? {});
            for (const written of new Set(rows.map((row) => row[key]))) {
                const family = lineage(foldName(written));
                const root = family.at(-1) ?? "";
                const isDeclared = (name: string): boolean =>
                    layers.some(({ sections }) => sections[section].has(name));
                if (!root || family.some(isDeclared) || words.includes(root)) {
                    continue;
                }
                const meant = known.find((name) => isSlip(root, name));
                if (meant) {
                    warnings.add(
                        `A row names the ${key} ${quote(written)}: did you mean "${meant}"? If not, declare it under "${section}".`,
                    );
                }
            }
        }
    }
    return warnings;
}

/** One letter added, lost or changed, or two swapped. A number, as in "wood2", is meant. */
function isSlip(typed: string, name: string): boolean {
    if (Math.abs(typed.length - name.length) > 1 || /\d/.test(typed)) {
        return false;
    }
    const edits = editDistance(typed, name);
    return edits === 1 || (edits === 2 && [...typed].sort().join() === [...name].sort().join());
}
