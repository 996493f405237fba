import { clipSetsOf } from "../../database/clip-sets.js";
import { FoleyDatabase } from "../../database/database.js";
import { clipUrl } from "../../database/load.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { writtenPath } from "../paths.js";
import type { IDroppedFile } from "./dropped-files.js";
import type { RowList } from "./rows.js";

/** Dropped recordings, which play from memory under the paths that they will have in an export. */
export class LocalClips {
    private readonly bytesByUrl = new Map<string, Uint8Array>();

    constructor(private readonly diagnostics: Diagnostics) {}

    bytesOf(database: FoleyDatabase, path: string): Uint8Array | undefined {
        return this.bytesByUrl.get(clipUrl(database, path));
    }

    /** The path to write for each file that decodes, by its own path. */
    async keepAsync(database: FoleyDatabase, files: readonly IDroppedFile[]): Promise<Map<string, string>> {
        if (!this.diagnostics.hasAudio) {
            throw new Error("This Foley has no audio, so it cannot take recordings.");
        }
        const inUse = new Set(
            [database, ...this.diagnostics.databases].flatMap((layer) =>
                clipSetsOf(layer).flatMap(({ set }) =>
                    set.clips.flatMap(({ url }) => (url ? clipUrl(layer, url) : [])),
                ),
            ),
        );
        const paths = new Map<string, string>();
        for (const { path, file } of files) {
            // A file that was deleted since the drop cannot be read.
            const bytes = new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0)));
            if (!(await this.diagnostics.canDecodeAsync(bytes))) {
                continue;
            }
            const written = this.freePath(database, path, bytes, inUse);
            const url = clipUrl(database, written);
            if (!this.bytesByUrl.has(url)) {
                this.bytesByUrl.set(url, bytes);
                this.diagnostics.serveClip(url, bytes);
            }
            paths.set(path, written);
        }
        return paths;
    }

    /** Readies clips before a row names them, so that no step falls between the edit and their arrival. */
    async preloadAsync(
        database: FoleyDatabase,
        list: RowList,
        clips: readonly string[],
        loop?: boolean,
    ): Promise<void> {
        const json = list === "sounds" ? { sounds: { any: { clips } } } : { [list]: [{ clips, loop: loop ?? false }] };
        await this.diagnostics.preloadAsync(new FoleyDatabase(json, database.baseUrl));
    }

    /** Another recording by the same name gets a numbered folder, and so keeps its name. */
    private freePath(database: FoleyDatabase, path: string, bytes: Uint8Array, inUse: ReadonlySet<string>): string {
        for (let copy = 1; ; copy++) {
            const written = writtenPath(`clips/${copy > 1 ? `${copy}/` : ""}${path}`);
            const held = this.bytesOf(database, written);
            const isSame = held?.length === bytes.length && held.every((byte, at) => byte === bytes[at]);
            if (held ? isSame : !inUse.has(clipUrl(database, written))) {
                return written;
            }
        }
    }
}
