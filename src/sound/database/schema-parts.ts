import * as v from "valibot";

import { quote, suggest } from "./faults.js";
import { isJsonObject } from "./json.js";

export type Schema = v.GenericSchema;

export function expected(what: string): (issue: { input: unknown }) => string {
    return ({ input }) => `expected ${what}, found ${quote(input)}.`;
}

/** The ways in which a schema holds others. A JSON Schema needs plainer ones than `CONTAINERS`. */
export interface IContainers {
    /** An object with these fields alone. */
    object(entries: v.ObjectEntries): Schema;
    /** An object whose keys are the user's names. */
    named(schema: Schema): Schema;
    /** `long` for an object or a list, `short` for anything else. */
    either(short: Schema, long: Schema): Schema;
}

const NOT_AN_OBJECT = v.never(expected("an object in { }"));
const MISSING = "this field is missing.";

/** Each chooses its schema by looking at the input, so that a message speaks of the form that the user meant. */
export const CONTAINERS: IContainers = {
    // Unlike `strictObject`, it reports every unknown field, each with a fix.
    object(entries) {
        const known = v.object(entries, MISSING);
        return v.lazy((input) => {
            if (!isJsonObject(input)) {
                return NOT_AN_OBJECT;
            }
            const unknown = Object.keys(input).filter((key) => !Object.hasOwn(entries, key));
            const refusals = unknown.map((key) => [
                key,
                v.never(() => `unknown field ${quote(key)}: ${suggest(key, Object.keys(entries))}`),
            ]);
            return unknown.length === 0 ? known : v.object({ ...entries, ...Object.fromEntries(refusals) }, MISSING);
        });
    },
    // Unlike `record`, it also checks the names `constructor` and the like.
    named: (schema) =>
        v.lazy((input) =>
            isJsonObject(input)
                ? v.object(Object.fromEntries(Object.keys(input).map((name) => [name, schema])))
                : NOT_AN_OBJECT,
        ),
    either: (short, long) => v.lazy((input) => (typeof input === "object" && input ? long : short)),
};

export function list(item: Schema): Schema {
    return v.array(item, ({ input }) => `expected a list, found ${quote(input)}: put it in [ ].`);
}

/** A list of exactly `length` items. */
export function tuple(item: Schema, length: number, form: string): v.GenericSchema<unknown[]> {
    return v.pipe(v.array(item, expected(form)), v.length(length, expected(form)));
}

/** `[low, high]`. */
export function span(bound: Schema): Schema {
    return v.pipe(
        tuple(bound, 2, "[low, high]"),
        v.check(([low, high]) => !(Number(low) > Number(high)), "the lower number comes first: swap the two."),
    );
}

/** A finite number within inclusive bounds. */
export function number(min = -Number.MAX_VALUE, max = Number.MAX_VALUE): v.GenericSchema<number> {
    const bounds = max < Number.MAX_VALUE ? ` from ${min} to ${max}` : min > -Number.MAX_VALUE ? ` from ${min} up` : "";
    const message = expected(`a number${bounds}`);
    const notNumber = ({ input }: { input: unknown }): string =>
        message({ input }) + (typeof input === "string" && /^[-\d.]+$/.test(input) ? " Remove the quotes." : "");
    return v.pipe(v.number(notNumber), v.minValue(min, message), v.maxValue(max, message));
}

export function integer(min: number, max?: number): Schema {
    return v.pipe(number(min, max), v.integer(expected("a whole number")));
}

export function oneOf(choices: readonly string[]): Schema {
    return v.picklist(
        choices,
        ({ input }) => `unknown value ${quote(input)}: ${suggest(typeof input === "string" ? input : "", choices)}`,
    );
}
