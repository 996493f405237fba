import { downloadAsync } from "../../core/download.js";
import { FoleyDatabase } from "./database.js";
import { refusal } from "./faults.js";
import type { IFoleyDatabaseJson } from "./format.js";
import { MAX_BYTES, TOO_LARGE } from "./limits.js";

/** A database, its JSON, or the URL of its file. */
export type DatabaseSource = string | IFoleyDatabaseJson | FoleyDatabase;

export const COMPLETE_URL = /^(data:|blob:|[a-z][a-z\d+.-]+:\/\/)/i;

/** A `baseUrl` will not do: databases made in code may share one. */
const fetchedFrom = new WeakMap<FoleyDatabase, string>();

/** Fetches a URL, validates JSON, and hands a database back as it is. If `signal` aborts, rejects with its reason. */
export async function toDatabaseAsync(source: string | object, signal?: AbortSignal): Promise<FoleyDatabase> {
    if (typeof source !== "string") {
        return source instanceof FoleyDatabase ? source : new FoleyDatabase(source);
    }
    if (/^\s*\{/.test(source)) {
        throw refusal(undefined, "a string is taken as a URL. For a file's text, pass new FoleyDatabase(text).");
    }
    const { bytes, url } = await downloadAsync(source, { signal, maxBytes: MAX_BYTES }).catch((cause: Error) => {
        signal?.throwIfAborted();
        throw refusal(source, cause instanceof RangeError ? TOO_LARGE : `${cause.message}.`, { cause });
    });
    signal?.throwIfAborted();
    const database = new FoleyDatabase(new TextDecoder().decode(bytes), url);
    fetchedFrom.set(database, url);
    return database;
}

/** Without repeats, whose overlays would play twice. Of the databases fetched from one URL, the first stays. */
export function distinctLayers(layers: readonly FoleyDatabase[]): FoleyDatabase[] {
    const identities = layers.map((layer) => fetchedFrom.get(layer) ?? layer);
    return layers.filter((_, index) => identities.indexOf(identities[index]) === index);
}

/** The URL from which to fetch a clip whose path is written in `database`. */
export function clipUrl(database: FoleyDatabase, path: string): string {
    const trimmed = path.trim();
    if (COMPLETE_URL.test(trimmed)) {
        return trimmed;
    }
    const slashed = trimmed.replaceAll("\\", "/");
    // A path from the site's root is a URL, as bundlers write them: its escapes stay.
    const relative = escapeUrl(slashed.startsWith("/") ? slashed : slashed.replace(/^[^?]*/, escapePercents));
    const base = database.baseUrl?.replaceAll("\\", "/") ?? "";
    if (/^(data|blob):/i.test(base)) {
        return relative;
    }
    if (COMPLETE_URL.test(base)) {
        return new URL(relative, base).href;
    }
    const [file] = base.split(/[?#]/);
    return relative.startsWith("/") ? relative : escapeUrl(file.slice(0, file.lastIndexOf("/") + 1)) + relative;
}

/** `%` is a letter of a file's name, except in the escapes for letters that a path cannot hold otherwise. */
function escapePercents(path: string): string {
    return path.replace(/%(?!25|3F|5C|7B|7D)/g, "%25");
}

/** `#` and a lone `%` are letters of a file's name. An escape such as `%20`, and a `?query`, stay as they are. */
function escapeUrl(path: string): string {
    return encodeURI(path)
        .replace(/%25([\da-f]{2})/gi, "%$1")
        .replaceAll("#", "%23")
        .replace(/^[^/?]*/, (start) => start.replaceAll(":", "%3A")); // Or it would read as a scheme.
}
