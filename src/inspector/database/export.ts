import { strToU8, zipSync } from "fflate";

import { downloadAsync } from "../../core/download.js";
import type { FoleyDatabase } from "../../sound/database/database.js";
import { COMPLETE_URL } from "../../sound/database/load.js";
import { fileNameOf, plainPath } from "../paths.js";
import type { Editor } from "./editor.js";
import { pathsIn } from "./local-clips.js";

interface IExport {
    readonly name: string;
    readonly bytes: Uint8Array;
    /** Relative paths that the zip does not hold: they lie outside the file's folder, or could not be fetched. */
    readonly leftOut: readonly string[];
}

/** The layer's file; or, if it names dropped audio, a zip of the file and all the clips beside it. */
export async function exportLayerAsync({ diagnostics, localClips }: Editor, database: FoleyDatabase): Promise<IExport> {
    const file = fileNameOf(database.baseUrl) ?? "";
    const name = /\.jsonc?$/i.test(file) ? file : "sounds.foley.json";
    const text = strToU8(database.serialize());
    const paths = pathsIn(database);
    if (!paths.some((path) => localClips.bytesOf(database, path))) {
        return { name, bytes: text, leftOut: [] };
    }
    const entries: Record<string, Uint8Array> = { [name]: text };
    const leftOut: string[] = [];
    for (const path of paths.filter(isRelative)) {
        const entry = plainPath(path).replace(/^(\.\/)+/, "");
        const bytes = entry.split("/").includes("..")
            ? null
            : (localClips.bytesOf(database, path) ??
              (await fetchClipAsync(diagnostics.urlOf(database, path)!).catch(() => null)));
        if (bytes) {
            entries[entry] = bytes;
        } else {
            leftOut.push(path);
        }
    }
    // Audio hardly shrinks, and the page would stall while it tried.
    return { name: name.replace(/\.jsonc?$/i, ".zip"), bytes: zipSync(entries, { level: 0 }), leftOut };
}

function isRelative(path: string): boolean {
    const trimmed = path.trim();
    return !COMPLETE_URL.test(trimmed) && !trimmed.startsWith("/");
}

async function fetchClipAsync(url: string): Promise<Uint8Array | null> {
    const { bytes, contentType } = await downloadAsync(url);
    return contentType.includes("text/html") ? null : new Uint8Array(bytes);
}
