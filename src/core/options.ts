/** Characters of a wrong value that an error repeats. */
const LONGEST_QUOTE = 80;

/** What an option must be. */
export interface IOptionRule {
    isValid(value: never): boolean;
    /** In words, to follow "must be". */
    readonly expected: string;
    /** For an option that takes one of a few names. */
    readonly choices?: readonly string[];
}

/** An option of a behavior. */
export interface IOption {
    readonly rule: IOptionRule;
    readonly default: unknown;
}

/** The one list of a behavior's options, which its constructor, extras, copies, saves and the Inspector all read. */
export type OptionTable<Options = Record<string, unknown>> = { readonly [Name in keyof Options]-?: IOption };

export const A_NUMBER = rule("a number", Number.isFinite);
export const FROM_ZERO = rule("a number from 0 up", (value) => typeof value === "number" && value >= 0);
export const FINITE_FROM_ZERO = rule(FROM_ZERO.expected, (value: number) => Number.isFinite(value) && value >= 0);
export const ABOVE_ZERO = rule("a number above 0", (value) => typeof value === "number" && value > 0);
export const A_COUNT = rule("a whole number from 0 up", (value: number) => Number.isInteger(value) && value >= 0);
export const A_LIST = rule("an array", Array.isArray);
export const A_NAME = rule("a name", (value) => typeof value === "string");
export const A_SWITCH = rule("true or false", (value) => typeof value === "boolean");
export const A_FUNCTION = rule("a function", (value) => typeof value === "function");

export function rule<Value = unknown>(expected: string, isValid: (value: Value) => boolean): IOptionRule {
    return { expected, isValid };
}

export function oneOf(choices: readonly string[]): IOptionRule {
    return { ...rule(`one of ${choices.join(", ")}`, (value: string) => choices.includes(value)), choices };
}

export function either(first: IOptionRule, second: IOptionRule): IOptionRule {
    const isValid = (value: never): boolean => first.isValid(value) || second.isValid(value);
    return rule(`${first.expected}, or ${second.expected}`, isValid);
}

/** Throws at the first option that breaks its rule. Null and undefined ask for the default. */
export function checkOptions<Options extends object>(
    owner: string,
    options: Options,
    rules: { [Name in keyof Options]?: IOptionRule },
): void {
    if (typeof options !== "object" || !options) {
        throw new TypeError(`${owner}: the options must be an object, not ${shorten(options)}.`);
    }
    for (const name in rules) {
        const { isValid, expected } = rules[name]!;
        const value = options[name];
        if (value !== undefined && value !== null && !isValid(value as never)) {
            throw new RangeError(`${owner}: ${name} must be ${expected}, not ${shorten(value)}.`);
        }
    }
}

/** Checks a behavior's options, and gives them with the defaults filled in. */
export function withDefaults<Options extends object>(
    owner: string,
    options: Options,
    table: OptionTable<Options>,
): Required<Options> {
    const entries = Object.entries<IOption>(table);
    const rules = Object.fromEntries(entries.map(([name, option]) => [name, option.rule]));
    checkOptions(owner, options as Record<string, unknown>, rules);
    // A default list is copied, so that behaviors do not share it.
    const values = entries.map(([name, { default: usual }]) => [
        name,
        options[name as keyof Options] ?? (Array.isArray(usual) ? [...usual] : usual),
    ]);
    return Object.fromEntries(values);
}

/** A value as text for an error, cut short if it is long. */
export function shorten(value: unknown): string {
    const text = String(value);
    return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}
