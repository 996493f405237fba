import type { IFoleyDatabaseJson } from "./format.js";
import { JsonDatabase } from "./json-database.js";
import { readTextOrJson } from "./parse.js";
import { rewriteText } from "./rewrite.js";

/** One database file: a layer of rows and settings that can be changed while the scene runs. */
export class FoleyDatabase extends JsonDatabase {
    /**
     * Throws one error that lists every fault if the source is invalid.
     * @param source The file's text (JSON, with comments and trailing commas), or its JSON, which is copied.
     * @param baseUrl The URL of the file, or of its folder with a closing slash.
     */
    constructor(source: string | IFoleyDatabaseJson, baseUrl?: string) {
        const text = typeof source === "string" ? source.replace(/^\uFEFF/, "") : undefined;
        super(text ?? source, baseUrl, readTextOrJson, text ? (json) => rewriteText(text, json) : undefined);
    }

    /**
     * The databases that Foley makes from JSON, the built-in one included, count too.
     * @internal
     */
    static override [Symbol.hasInstance](value: unknown): boolean {
        return Function.prototype[Symbol.hasInstance].call(this === FoleyDatabase ? JsonDatabase : this, value);
    }
}
