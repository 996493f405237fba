import { entryOf } from "../../core/collections.js";
import { isJsonObject } from "./json.js";
import { KEYS } from "./tables.js";

/** Past this many comparisons, edited items are paired by their keys and places alone. */
const MAX_COMPARISONS = 250_000;

/**
 * For each item of `after`, the index of the item of `before` that it came from, or undefined for a new one:
 * an equal item; else a row with the same keys; else the one with most fields in common; else the one in its place.
 */
export function pairItems(before: readonly unknown[], after: readonly unknown[]): (number | undefined)[] {
    const origins: (number | undefined)[] = after.map(() => undefined);
    const free = new Set(before.keys());
    const unpaired = (): number[] => [...after.keys()].filter((index) => origins[index] === undefined);
    const pair = (index: number, origin: number | undefined): void => {
        if (origin !== undefined && origins[index] === undefined && free.delete(origin)) {
            origins[index] = origin;
        }
    };

    for (const identify of [(item: unknown) => JSON.stringify(item), identityOf]) {
        const waiting = new Map<string | undefined, number[]>();
        for (const origin of [...free].reverse()) {
            entryOf(waiting, identify(before[origin]), () => []).push(origin);
        }
        waiting.delete(undefined);
        unpaired().forEach((index) => pair(index, waiting.get(identify(after[index]))?.pop()));
    }

    if (unpaired().length * free.size <= MAX_COMPARISONS) {
        const freeFields = [...free].map((origin) => ({ origin, fields: new Set(fieldsOf(before[origin])) }));
        const likenesses = unpaired().flatMap((index) => {
            const own = fieldsOf(after[index]);
            return freeFields.map(({ origin, fields }) => {
                return { index, origin, shared: own.filter((field) => fields.has(field)).length };
            });
        });
        for (const { index, origin } of likenesses.filter(({ shared }) => shared).sort((a, b) => b.shared - a.shared)) {
            pair(index, origin);
        }
    }

    unpaired().forEach((index) => pair(index, index === 0 ? 0 : (origins[index - 1] ?? Infinity) + 1));
    return origins;
}

/** A clip's path, or a row's keys. */
function identityOf(item: unknown): string | undefined {
    if (!isJsonObject(item)) {
        return typeof item === "string" ? item : undefined;
    }
    return item.synth ? undefined : String(item.url ?? JSON.stringify([...KEYS, "overlay"].map((key) => item[key])));
}

function fieldsOf(item: unknown): string[] {
    return isJsonObject(item) ? Object.entries(item).map((field) => JSON.stringify(field)) : [];
}
