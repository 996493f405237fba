import { type BehaviorClass, defaultsOf } from "../../scene/registry.js";

export type Options = Record<string, unknown>;

/**
 * A behavior's options from a mark, or null if it is switched off. Blender exports a custom property as an object or
 * as the text typed into it, and its older versions export booleans as 0 and 1. Throws for a wrong mark.
 */
export function readOptions(mark: unknown, Class: BehaviorClass): Options | null {
    const given: unknown = typeof mark === "string" ? parse(mark) : mark;
    const isOn = toBoolean(given);
    if (isOn !== undefined) {
        return isOn ? {} : null;
    }
    if (typeof given !== "object" || !given || Array.isArray(given)) {
        throw new TypeError(`it must be an object of options, or true, not ${JSON.stringify(given)}.`);
    }
    const defaults = defaultsOf(Class);
    const options: Options = {};
    for (const [name, value] of Object.entries(given)) {
        const refuse = (expected: string): never => {
            throw new TypeError(`${name} must be ${expected}, not ${JSON.stringify(value)}.`);
        };
        if (!defaults.has(name)) {
            throw new TypeError(`there is no option "${name}". The options are ${[...defaults.keys()].join(", ")}.`);
        }
        if (value === null || value === undefined) {
            continue;
        }
        if (typeof defaults.get(name) === "boolean") {
            options[name] = toBoolean(value) ?? refuse("true or false");
        } else if (name === "controller") {
            refuse("set in code");
        } else if (typeof value !== "number" && typeof value !== "function" && takesNumber(Class, name)) {
            // The constructors compare, and so would let "2" and true pass.
            refuse("a number");
        } else {
            // Copies of a node must not share an option such as `reverb`.
            options[name] = value.constructor === Object ? { ...value } : value;
        }
    }
    return options;
}

function parse(text: string): unknown {
    try {
        return JSON.parse(text);
    } catch (cause) {
        throw new SyntaxError(`${text} is not JSON, which needs double quotes around names.`, { cause });
    }
}

function toBoolean(value: unknown): boolean | undefined {
    return typeof value === "boolean" || value === 0 || value === 1 ? !!value : undefined;
}

function takesNumber(Class: BehaviorClass, name: string): boolean {
    const accepts = (value: unknown): boolean => {
        try {
            return !!new Class({ [name]: value } as never);
        } catch {
            return false;
        }
    };
    return accepts(1) && !accepts("text");
}
