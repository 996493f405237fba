import { entryOf } from "../../core/collections.js";
import { FoleyDatabase } from "../../database/database.js";
import type { IFoleyDatabaseJson, IFoleyRow } from "../../database/format.js";
import type { Table } from "../../database/tables.js";
import { idOfKeys } from "../../database/tables.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { isAudio, type IDroppedFile } from "./dropped-files.js";
import { rowsFromFileNames } from "./file-names.js";
import { History } from "./history.js";
import { LocalClips } from "./local-clips.js";
import { overrideRow } from "./override.js";
import { keysOf, nameAsWritten, patched, rowAt, rowsIn, withRecordings, withRow } from "./rows.js";
import type { IRowPlace, RowChange, RowList } from "./rows.js";

export type SettingsSection = "surfaces" | "states" | "conditions" | "strikers";

export interface IFolderReport {
    readonly database: FoleyDatabase;
    readonly clips: number;
    readonly rows: number;
    /** Named sounds, made of the files whose names tell no kind. */
    readonly sounds: number;
    readonly undecodable: readonly string[];
}

const editors = new WeakMap<Diagnostics, Editor>();

/** Every change that the panel can make. Each either happens whole or throws an error for the user to read. */
export class Editor {
    readonly history = new History();
    readonly localClips: LocalClips;
    /** Joins a project that has no layer of its own, at the first edit that succeeds. */
    private readonly spareLayer = new FoleyDatabase({ version: 1 }, "sounds.foley.json");

    private constructor(readonly diagnostics: Diagnostics) {
        this.localClips = new LocalClips(diagnostics);
    }

    /** One for each Foley, so that dropped audio and the history outlast the Inspector. */
    static of(diagnostics: Diagnostics): Editor {
        return entryOf(editors, diagnostics, () => new Editor(diagnostics));
    }

    /** The behaviors' own layers, then the project's, as they are searched. */
    get layers(): FoleyDatabase[] {
        return [...this.diagnostics.behaviorDatabases(), ...this.diagnostics.databases];
    }

    /** Takes the edits of built-in rows. It lies just before them, so it can take nothing from another layer. */
    get userLayer(): FoleyDatabase | undefined {
        return this.diagnostics.databases.filter((layer) => !this.isBuiltIn(layer)).at(-1);
    }

    isBuiltIn(database: FoleyDatabase): boolean {
        return database === this.diagnostics.builtIn;
    }

    /** For a built-in row, the user's row that has taken its place, if there is one. */
    effectivePlace(place: IRowPlace): IRowPlace {
        const database = this.isBuiltIn(place.database) && this.userLayer;
        const copy = database ? rowAt({ ...place, database }) : undefined;
        return database && (copy?.silent || copy?.clips?.length) ? { ...place, database } : place;
    }

    /** Returns where the changed row is: its keys, and so its id, may be new. */
    changeRow(wanted: IRowPlace, change: RowChange): IRowPlace {
        const place = this.effectivePlace(wanted);
        const { database, list, id } = place;
        const row = rowAt(place);
        if (!row) {
            throw new Error("That row is no longer there.");
        }
        if (this.isBuiltIn(database)) {
            this.edit(database, (json) => overrideRow(json, database, list as Table, id, change));
            return this.effectivePlace(place);
        }
        const position = [...rowsIn(database.json, list).keys()].indexOf(id);
        this.edit(database, (json) => withRow(json, list, id, change(row)));
        return { ...place, id: [...rowsIn(database.json, list).keys()][position] };
    }

    /** `name` is a sound's name, or the keys as in `run/wood`. A new row is empty, and so changes no lookup. */
    addRow(layer: FoleyDatabase, list: RowList, name: string): IRowPlace {
        const row: IFoleyRow = list === "sounds" ? {} : keysOf(name);
        const id = list === "sounds" ? nameAsWritten(this.writable(layer).json.sounds, name) : idOfKeys(row);
        const database = this.edit(layer, (json) => (rowsIn(json, list).has(id) ? json : withRow(json, list, id, row)));
        return { database, list, id };
    }

    deleteRow({ database, list, id }: IRowPlace): void {
        this.edit(database, (json) => withRow(json, list, id, null));
    }

    /** Null deletes the entry. Layers merge these field by field, so a built-in one needs no copying. */
    changeSettings(layer: FoleyDatabase, section: SettingsSection, name: string, changes: object | null): void {
        this.edit(layer, (json) => {
            const entries = new Map<string, object>(Object.entries(json[section] ?? {}));
            const written = nameAsWritten(json[section], name);
            if (changes) {
                entries.set(written, patched(entries.get(written) ?? {}, changes));
            } else {
                entries.delete(written);
            }
            return { ...json, [section]: Object.fromEntries(entries) };
        });
    }

    /** Takes all the files or none. Returns the row's place and the paths that it now names. */
    async dropOnRowAsync(wanted: IRowPlace, files: readonly IDroppedFile[]): Promise<[IRowPlace, string[]]> {
        const audio = files.some(isAudio) ? files.filter(isAudio) : files;
        const layer = this.writable(wanted.database);
        const paths = await this.localClips.keepAsync(layer, audio);
        const undecodable = audio.filter(({ path }) => !paths.has(path)).map(({ path }) => path);
        if (undecodable.length > 0 || audio.length === 0) {
            throw refusalOf(undecodable);
        }
        const clips = [...paths.values()];
        await this.localClips.preloadAsync(layer, wanted.list, clips, rowAt(this.effectivePlace(wanted))?.loop);
        return [this.changeRow(wanted, (row) => withRecordings(row, clips)), clips];
    }

    /** Makes rows from the files' names, as one step of the history. */
    async dropOnLayerAsync(layer: FoleyDatabase, files: readonly IDroppedFile[]): Promise<IFolderReport> {
        const audio = files.filter(isAudio);
        const database = this.writable(layer);
        const paths = await this.localClips.keepAsync(database, audio);
        const undecodable = audio.filter(({ path }) => !paths.has(path)).map(({ path }) => path);
        if (paths.size === 0) {
            throw refusalOf(undecodable);
        }
        const rows = rowsFromFileNames([...paths.keys()], (name) => this.diagnostics.matchSurface(name)?.surface);
        for (const { list, clips } of rows) {
            await this.localClips.preloadAsync(
                database,
                list,
                clips.map(({ url }) => paths.get(url!)!),
            );
        }
        this.edit(database, (start) =>
            rows.reduce((json, { list, id: name, keys, clips }) => {
                const id = list === "sounds" ? nameAsWritten(json.sounds, name) : name;
                const written = clips.map(({ url, speed }) =>
                    speed ? { url: paths.get(url!), speed } : paths.get(url!)!,
                );
                return withRow(json, list, id, withRecordings(rowsIn(json, list).get(id) ?? keys, written));
            }, start),
        );
        const sounds = rows.filter(({ list }) => list === "sounds").length;
        return { database, clips: paths.size, rows: rows.length - sounds, sounds, undecodable };
    }

    private edit(layer: FoleyDatabase, change: (json: IFoleyDatabaseJson) => IFoleyDatabaseJson): FoleyDatabase {
        const database = this.writable(layer);
        this.history.apply(database, change(database.json));
        if (database === this.spareLayer && !this.diagnostics.databases.includes(database)) {
            this.diagnostics.addDatabase(database);
        }
        return database;
    }

    private writable(layer: FoleyDatabase): FoleyDatabase {
        return this.isBuiltIn(layer) ? (this.userLayer ?? this.spareLayer) : layer;
    }
}

function refusalOf(undecodable: readonly string[]): Error {
    return new Error(
        undecodable.length === 0
            ? "There is no audio file in that."
            : `This browser cannot decode ${undecodable.slice(0, 5).join(", ")}. Save as PCM WAV, MP3 or FLAC.`,
    );
}
