import type { FoleyDatabase } from "./database.js";
import { hasContent } from "./search.js";
import { TABLES } from "./tables.js";

/** A file of placeholders would fill the console. */
const MOST_TOLD = 10;

/** Describes each row that every search passes over. Such a row is valid, but seldom what its author meant. */
export function findIdleRows({ json, baseUrl }: FoleyDatabase): string[] {
    return TABLES.flatMap((table) =>
        (json[table] ?? []).flatMap((row, index) =>
            hasContent(row)
                ? []
                : `${table}[${index}]${baseUrl ? ` of ${baseUrl.slice(0, 200)}` : ""} does nothing, as a row does not ` +
                  'change those below it. Give it "clips", an effect, or "silent": true.',
        ),
    ).slice(0, MOST_TOLD);
}
