import { MAX_DEPTH, TOO_DEEP } from "./limits.js";

export type JsonObject = Record<string, unknown>;

/** False for lists, and for promises, maps and the like, which would otherwise pass for empty objects. */
export function isJsonObject(value: unknown): value is JsonObject {
    return Object.prototype.toString.call(value) === "[object Object]";
}

/** A deep-frozen copy without undefined fields. `Object.fromEntries` keeps `__proto__` an ordinary key. */
export function frozenCopy(value: unknown, depth = 0): unknown {
    if (depth > MAX_DEPTH) {
        throw new Error(`${TOO_DEEP}, or contains itself.`);
    }
    if (Array.isArray(value)) {
        return Object.freeze(Array.from(value, (item) => frozenCopy(item ?? null, depth + 1)));
    }
    if (!isJsonObject(value)) {
        return value;
    }
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return Object.freeze(Object.fromEntries(fields.map(([key, field]) => [key, frozenCopy(field, depth + 1)])));
}
