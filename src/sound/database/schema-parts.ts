import * as v from "valibot";

import { quote, suggest } from "./faults.js";
import { isJsonObject } from "./json.js";

// The parts below choose their schema by looking at the input, so that a message speaks of the form that the user
// meant. The JSON Schema converter asks with no input, and gets the general form.

export type Schema = v.GenericSchema;

export function expected(what: string): (issue: { input: unknown }) => string {
    return ({ input }) => `expected ${what}, found ${quote(input)}.`;
}

const NOT_AN_OBJECT = v.never(expected("an object in { }"));

/** An object with these fields alone. Unlike `strictObject`, it reports every unknown field, each with a fix. */
export function fields(optional: Record<string, Schema>, required: Record<string, Schema> = {}): Schema {
    const entries: v.ObjectEntries = { ...required };
    for (const [key, schema] of Object.entries(optional)) {
        entries[key] = v.optional(schema);
    }
    const missing = "this field is missing.";
    const general = v.strictObject(entries, missing);
    return v.lazy((input) => {
        if (!isJsonObject(input)) {
            return input === undefined ? general : NOT_AN_OBJECT;
        }
        const unknown = Object.keys(input).filter((key) => !Object.hasOwn(entries, key));
        const refusals = unknown.map((key) => [
            key,
            v.never(() => `unknown field ${quote(key)}: ${suggest(key, Object.keys(entries))}`),
        ]);
        return unknown.length === 0 ? general : v.object({ ...entries, ...Object.fromEntries(refusals) }, missing);
    });
}

/** An object whose keys are the user's names. Unlike `record`, it also checks those named `constructor` and the like. */
export function named(schema: Schema): Schema {
    const general = v.record(v.string(), schema);
    return v.lazy((input) => {
        if (!isJsonObject(input)) {
            return input === undefined ? general : NOT_AN_OBJECT;
        }
        return v.object(Object.fromEntries(Object.keys(input).map((name) => [name, schema])));
    });
}

/** `long` for an object or a list, `short` for anything else. */
export function either(short: Schema, long: Schema): Schema {
    const general = v.union([short, long]);
    return v.lazy((input) => (input === undefined ? general : typeof input === "object" && input ? long : short));
}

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
