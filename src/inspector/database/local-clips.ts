import { areSame } from "../../core/collections.js";
import { clipSetsOf } from "../../sound/database/clip-sets.js";
import { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyClip } from "../../sound/database/format.js";
import { clipUrl } from "../../sound/database/load.js";
import { clipOf, recordingsIn } from "../../sound/database/written-clips.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { writtenPath } from "../paths.js";
import type { IDroppedFile } from "./dropped-files.js";
import type { IFoleyRecording } from "./file-names.js";
import type { RowList } from "./rows.js";

type Clip = string | IFoleyClip;

export interface IReadRecording extends IFoleyRecording {
    readonly bytes: Uint8Array<ArrayBuffer>;
}

export function refusalOf(undecodable: readonly string[]): Error {
    return new Error(
        undecodable.length === 0
            ? "There is no audio file in that."
            : `This browser cannot decode ${undecodable.slice(0, 5).join(", ")}. Save as PCM WAV, MP3 or FLAC.`,
    );
}

/** The path of each recording that a layer names, as it writes it, with ranges expanded. */
export function pathsIn(database: FoleyDatabase): string[] {
    const clips = clipSetsOf(database).flatMap(({ set }) => set.clips.flatMap(({ url }) => url ?? []));
    return [...new Set([...clips, ...recordingsIn(database.json)])];
}

/** Dropped recordings, which play from memory under the paths that they will have in an export. */
export class LocalClips {
    private readonly bytesByUrl = new Map<string, Uint8Array>();

    constructor(private readonly diagnostics: Diagnostics) {}

    bytesOf(database: FoleyDatabase, path: string): Uint8Array | undefined {
        return this.bytesByUrl.get(clipUrl(database, path));
    }

    /** Decodes the files, and keeps none. */
    async readAsync(files: readonly IDroppedFile[]): Promise<{ recordings: IReadRecording[]; undecodable: string[] }> {
        if (!this.diagnostics.hasAudio) {
            throw new Error("This Foley has no audio, so it cannot take recordings.");
        }
        const recordings: IReadRecording[] = [];
        const undecodable: string[] = [];
        for (const { path, file } of files) {
            // A file that was deleted since the drop cannot be read.
            const bytes = new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0)));
            const seconds = await this.diagnostics.secondsOfAsync(bytes);
            if (seconds === null) {
                undecodable.push(path);
            } else {
                recordings.push({ path, seconds, bytes });
            }
        }
        return { recordings, undecodable };
    }

    /** Keeps the recordings that `clips` name by their own paths. Returns the clips as `database` must write them. */
    keep(database: FoleyDatabase, clips: readonly Clip[], recordings: readonly IReadRecording[]): Clip[] {
        const inUse = new Set(
            [database, ...this.diagnostics.databases].flatMap((layer) =>
                pathsIn(layer).map((path) => clipUrl(layer, path)),
            ),
        );
        const byPath = new Map(recordings.map((recording) => [writtenPath(recording.path), recording]));
        return clips.map((clip) => {
            const { path, bytes } = byPath.get(clipOf(clip).url!)!;
            const written = this.freePath(database, path, bytes, inUse);
            this.serve(database, written, bytes);
            return typeof clip === "string" ? written : { ...clip, url: written };
        });
    }

    /** Serves a recording of an earlier visit. Returns its path, which is a new one if this visit has taken the old. */
    bringBack(database: FoleyDatabase, path: string, bytes: Uint8Array<ArrayBuffer>): string {
        let written = path;
        for (let copy = 2; !areSame(this.bytesOf(database, written) ?? bytes, bytes); copy++) {
            written = path.replace(/^(clips\/)?/, `clips/${copy}/`);
        }
        this.serve(database, written, bytes);
        return written;
    }

    /** From now on, `path` in `database` plays from these bytes, unless it has others already. */
    serve(database: FoleyDatabase, path: string, bytes: Uint8Array<ArrayBuffer>): void {
        const url = clipUrl(database, path);
        if (!this.bytesByUrl.has(url)) {
            this.bytesByUrl.set(url, bytes);
            this.diagnostics.serveClip(url, bytes);
        }
    }

    /** Readies clips before a row names them, so that no step falls between the edit and their arrival. */
    async preloadAsync(database: FoleyDatabase, list: RowList, clips: readonly Clip[], loop?: boolean): Promise<void> {
        const json = list === "sounds" ? { sounds: { any: { clips } } } : { [list]: [{ clips, loop: loop ?? false }] };
        await this.diagnostics.preloadAsync(new FoleyDatabase(json, database.baseUrl));
    }

    /** Another recording by the same name gets a numbered folder, and so keeps its name. */
    private freePath(database: FoleyDatabase, path: string, bytes: Uint8Array, inUse: ReadonlySet<string>): string {
        for (let copy = 1; ; copy++) {
            const written = writtenPath(`clips/${copy > 1 ? `${copy}/` : ""}${path}`);
            const held = this.bytesOf(database, written);
            if (held ? areSame(held, bytes) : !inUse.has(clipUrl(database, written))) {
                return written;
            }
        }
    }
}
