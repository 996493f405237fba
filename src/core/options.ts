/** What an option must be, as a test and in words. */
export type OptionRule = readonly [isValid: (value: never) => boolean, expected: string];

export const A_NUMBER: OptionRule = [Number.isFinite, "a number"];
export const FROM_ZERO: OptionRule = [(value: number) => value >= 0, "a number from 0 up"];
export const FINITE_FROM_ZERO: OptionRule = [(value: number) => Number.isFinite(value) && value >= 0, FROM_ZERO[1]];
export const A_COUNT: OptionRule = [
    (value: number) => Number.isInteger(value) && value >= 0,
    "a whole number from 0 up",
];
export const ABOVE_ZERO: OptionRule = [(value: number) => value > 0, "a number above 0"];
export const A_LIST: OptionRule = [Array.isArray, "an array"];
export const A_NAME: OptionRule = [(value: unknown) => typeof value === "string", "a name"];
export const A_SWITCH: OptionRule = [(value: unknown) => typeof value === "boolean", "true or false"];
export const A_FUNCTION: OptionRule = [(value: unknown) => typeof value === "function", "a function"];

export function oneOf(choices: readonly string[]): OptionRule {
    return [(value: string) => choices.includes(value), `one of ${choices.join(", ")}`];
}

/** Throws at the first option that breaks its rule. Null and undefined ask for the default. */
export function checkOptions<Options extends object>(
    owner: string,
    options: Options,
    rules: { [Name in keyof Options]?: OptionRule },
): void {
    if (typeof options !== "object" || !options) {
        throw new TypeError(`${owner}: the options must be an object, not ${String(options)}.`);
    }
    for (const name in rules) {
        const [isValid, expected] = rules[name]!;
        const value = options[name];
        if (value !== undefined && value !== null && !isValid(value as never)) {
            throw new RangeError(`${owner}: ${name} must be ${expected}, not ${String(value)}.`);
        }
    }
}
