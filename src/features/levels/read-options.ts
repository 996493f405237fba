import { A_SWITCH, type OptionTable, shorten } from "../../core/options.js";

export type Options = Record<string, unknown>;

/**
 * A behavior's options from a mark, or null if it is switched off. Blender exports a custom property as an object or
 * as the text typed into it, and its older versions export booleans as 0 and 1. Throws for a wrong mark.
 */
export function readOptions(mark: unknown, table: OptionTable): Options | null {
    const given: unknown = typeof mark === "string" ? parse(mark) : mark;
    const isOn = toBoolean(given);
    if (isOn !== undefined) {
        return isOn ? {} : null;
    }
    if (typeof given !== "object" || !given || Array.isArray(given)) {
        throw new TypeError(`it must be an object of options, or true, not ${quote(given)}.`);
    }
    const options: Options = {};
    for (const [name, written] of Object.entries(given)) {
        if (!Object.hasOwn(table, name)) {
            throw new TypeError(`there is no option ${quote(name)}. The options are ${Object.keys(table).join(", ")}.`);
        }
        if (written === null || written === undefined) {
            continue;
        }
        const { rule } = table[name];
        const value = rule === A_SWITCH ? (toBoolean(written) ?? written) : written;
        if (!rule.isValid(value as never)) {
            throw new TypeError(`${name} must be ${rule.expected}, not ${quote(value)}.`);
        }
        // Copies of a node must not share an option such as `reverb`.
        options[name] = value.constructor === Object ? { ...value } : value;
    }
    return options;
}

/** A value of a mark as its file spells it, for an error. */
export function quote(value: unknown): string {
    return shorten(JSON.stringify(value));
}

function parse(text: string): unknown {
    try {
        return JSON.parse(text);
    } catch (cause) {
        throw new SyntaxError(`${shorten(text)} is not JSON, which needs double quotes around names.`, { cause });
    }
}

function toBoolean(value: unknown): boolean | undefined {
    return typeof value === "boolean" || value === 0 || value === 1 ? !!value : undefined;
}
