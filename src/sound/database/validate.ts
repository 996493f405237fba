import { safeParse } from "valibot";

import { entryOf } from "../../core/collections.js";
import { foldName } from "../../core/names.js";
import { BUILT_IN_JSON } from "./built-in.generated.js";
import { listFaults, quote, refusal, UNREADABLE } from "./faults.js";
import type { IFault, PlaceFaults } from "./faults.js";
import type { IFoleyDatabaseJson } from "./format.js";
import { frozenCopy, isJsonObject } from "./json.js";
import type { JsonObject } from "./json.js";
import { FORMAT_VERSION, MAX_FILE_RANGE_NAMES, MAX_ROWS } from "./limits.js";
import { countRangeNames } from "./name-ranges.js";
import { CONTAINERS, type Schema } from "./schema-parts.js";
import { createSchema } from "./schema.js";
import { idOfRow, KEYS, SECTIONS, TABLES } from "./tables.js";
import { clipOf, setsIn } from "./written-clips.js";

let schema: Schema | undefined;

/** A valid, deep-frozen copy. Otherwise throws one error that lists every fault. */
export function readJson(source: unknown, url: string | undefined): IFoleyDatabaseJson {
    if (source === BUILT_IN_JSON) {
        // The tests validate it. To do so again would be a third of the time that a game waits for Foley.
        return frozenCopy(source) as IFoleyDatabaseJson;
    }
    try {
        refuseOutright(source);
        return validate(frozenCopy(source ?? null));
    } catch (cause) {
        throw refusal(url, (cause as Error).message);
    }
}

/** Throws the list of its faults, after `parseFaults`. `place` finds them in the text, if there is one. */
export function validate(value: unknown, parseFaults: readonly IFault[] = [], place?: PlaceFaults): IFoleyDatabaseJson {
    const { issues = [] } = safeParse((schema ??= createSchema(CONTAINERS)), value);
    const faults: IFault[] = [
        ...parseFaults,
        ...issues.map(({ path = [], message }) => ({ path: path.map(({ key }) => key as string | number), message })),
        ...(isJsonObject(value) ? [...repeatedRows(value), ...nameFaults(value)] : []),
    ];
    if (faults.length > 0) {
        throw new Error(listFaults(faults, place));
    }
    const json = value as IFoleyDatabaseJson;
    if (countClips(json) > MAX_FILE_RANGE_NAMES) {
        throw new Error(`its ranges give more than ${MAX_FILE_RANGE_NAMES.toLocaleString("en")} names in all.`);
    }
    return json;
}

/** Refuses a file whose other faults are not worth listing. */
export function refuseOutright(value: unknown): void {
    if (!isJsonObject(value)) {
        return;
    }
    if (typeof value.version === "number" && value.version > FORMAT_VERSION) {
        throw new Error(
            `it has version ${value.version}, and this babylon-foley reads version ${FORMAT_VERSION}. ` +
                "Update babylon-foley.",
        );
    }
    const rows = TABLES.reduce((sum, table) => sum + rowsOf(value[table]).length, 0);
    if (rows > MAX_ROWS) {
        throw new Error(`it has ${rows.toLocaleString("en")} rows, and the limit is ${MAX_ROWS.toLocaleString("en")}.`);
    }
}

function rowsOf(table: unknown): readonly unknown[] {
    return Array.isArray(table) ? table : [];
}

function countClips(json: IFoleyDatabaseJson): number {
    let count = 0;
    for (const [{ clips = [] }] of setsIn(json)) {
        for (const clip of clips) {
            count += countRangeNames(clipOf(clip).url ?? "");
        }
    }
    return count;
}

function* repeatedRows(json: JsonObject): Generator<IFault> {
    for (const table of TABLES) {
        const firstWithKeys = new Map<string, number>();
        for (const [index, row] of rowsOf(json[table]).entries()) {
            if (!isJsonObject(row) || row.overlay || KEYS.some((key) => key in row && typeof row[key] !== "string")) {
                continue;
            }
            const first = entryOf(firstWithKeys, idOfRow(row), () => index);
            if (first !== index) {
                const message = `duplicate row, with the same keys as ${table}[${first}]: merge the two, or make one an overlay.`;
                yield { path: [table, index], message };
            }
        }
    }
}

function* nameFaults(json: JsonObject): Generator<IFault> {
    for (const section of SECTIONS) {
        const entries = json[section];
        const spellings = new Map<string, string>();
        let fallback: string | undefined;
        for (const [name, settings] of isJsonObject(entries) ? Object.entries(entries) : []) {
            const path = [section, name];
            const earlier = spellings.get(foldName(name));
            if (foldName(name) === "") {
                yield { path, message: "a name cannot be empty." };
            } else if (name.includes("\uFFFD")) {
                yield { path, message: UNREADABLE };
            } else if (earlier) {
                yield { path, message: `the same name as ${quote(earlier)}, as names ignore case: merge the two.` };
            }
            spellings.set(foldName(name), name);
            if (isJsonObject(settings) && settings.fallback === true && (fallback ??= name) !== name) {
                yield { path: [...path, "fallback"], message: `${quote(fallback)} is the fallback already: keep one.` };
            }
        }
    }
}
