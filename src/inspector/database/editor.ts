import { entryOf } from "../../core/collections.js";
import { foldName } from "../../core/names.js";
import { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyClip, IFoleyDatabaseJson, IFoleyRow } from "../../sound/database/format.js";
import { layerOf } from "../../sound/database/layer.js";
import { idOfKeys, idOfRow, tableOf, TABLES, type Section } from "../../sound/database/tables.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { fileNameOf } from "../paths.js";
import { isAudio, type IDroppedFile } from "./dropped-files.js";
import { clipFor, suitedTo } from "./file-names.js";
import { findHider, type IHider } from "./hiding.js";
import { History } from "../history.js";
import { LocalClips, refusalOf } from "./local-clips.js";
import { findReplacement, overrideRow } from "./override.js";
import { effectOfAdding } from "./row-effect.js";
import { keysOf, nameAsWritten, patched, rowAt, rowsIn, withRecordings, withRow } from "./rows.js";
import type { IRowPlace, RowChange, RowList } from "./rows.js";
import { rowNameOf, surfaceRowFor, type SurfaceQuery } from "./surface-row.js";

export type SettingsSection = Exclude<Section, "sounds">;

const editors = new WeakMap<Diagnostics, Editor>();

/** Every change that the panel can make. Each either happens whole or throws an error for the user to read. */
export class Editor {
    readonly history = new History();
    readonly localClips: LocalClips;
    /** Is shown in a project that has no layer of its own, and joins it at the first edit that succeeds. */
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
        return [...this.diagnostics.behaviorDatabases(), ...this.projectLayers];
    }

    get projectLayers(): FoleyDatabase[] {
        return [...(this.userLayer ? [] : [this.spareLayer]), ...this.diagnostics.databases];
    }

    /** Takes the edits of built-in rows. */
    get userLayer(): FoleyDatabase | undefined {
        return this.diagnostics.databases.filter((layer) => !this.isBuiltIn(layer)).at(-1);
    }

    /** The folded names of the surfaces that the project's layers declare or have rows for, sorted. */
    get surfaceNames(): string[] {
        const layers = this.projectLayers.map(layerOf);
        // A bullet is the surface of its own side of a shot, but of nothing in a scene.
        const isStriker = (name: string): boolean => layers.some(({ sections }) => sections.strikers.has(name));
        const names = layers.flatMap(({ json, sections }) => [
            ...sections.surfaces.keys(),
            ...TABLES.flatMap((table) => json[table] ?? [])
                .map(({ surface }) => foldName(surface))
                .filter((name) => name && !isStriker(name)),
        ]);
        return [...new Set(names)].sort();
    }

    isBuiltIn(database: FoleyDatabase): boolean {
        return database === this.diagnostics.builtIn;
    }

    /** A layer's name for people: its file's, or what it is. */
    nameOf(database: FoleyDatabase): string {
        if (this.isBuiltIn(database)) {
            return "Built-in";
        }
        const index = this.diagnostics.databases.indexOf(database);
        return fileNameOf(database.baseUrl) ?? (index < 0 ? "A behavior's layer" : `Layer ${index + 1}`);
    }

    /** For a built-in row, the project's row with the same keys that is heard in its place, if there is one. */
    effectivePlace(place: IRowPlace): IRowPlace {
        if (!this.isBuiltIn(place.database)) {
            return place;
        }
        const hider = findHider(place, this.projectLayers);
        const isNamesake = hider?.takesSound && foldName(hider.id) === foldName(place.id);
        return isNamesake ? hider : (findReplacement(place, this.projectLayers) ?? place);
    }

    /** The row that hides this one from all of the project, or else from some behavior. */
    hiderOf(place: IRowPlace): IHider | null {
        const isShared = this.projectLayers.includes(place.database);
        return isShared ? (findHider(place, this.projectLayers) ?? findHider(place, this.layers)) : null;
    }

    /** Returns where the changed row is: its keys, and so its id, may be new. A built-in row stays where it is. */
    changeRow(wanted: IRowPlace, change: RowChange): IRowPlace {
        const place = this.effectivePlace(wanted);
        const { database, list, id } = place;
        const row = rowAt(place);
        if (!row) {
            throw new Error("That row is no longer there.");
        }
        if (this.isBuiltIn(database)) {
            this.edit(database, (json) => overrideRow(json, place, change, findHider(place, this.projectLayers)));
            return wanted;
        }
        const position = [...rowsIn(database.json, list).keys()].indexOf(id);
        this.edit(database, (json) => withRow(json, list, id, change(row)));
        return place !== wanted ? wanted : { ...place, id: [...rowsIn(database.json, list).keys()][position] };
    }

    /** `name` is a sound's name, or the keys as in `run/wood`. A new row is empty, and so changes no lookup. */
    addRow(layer: FoleyDatabase, list: RowList, name: string): IRowPlace {
        const row: IFoleyRow = list === "sounds" ? {} : keysOf(name);
        const id = list === "sounds" ? nameAsWritten(this.writable(layer).json.sounds, name) : idOfKeys(row);
        const database = this.edit(layer, (json) => (rowsIn(json, list).has(id) ? json : withRow(json, list, id, row)));
        return { database, list, id };
    }

    /**
     * Gives a surface one row of its own, with the sound that it has now, in the layer of the row that it falls back
     * to. Returns its place, and the rows from which it takes events.
     */
    addSurfaceRow(query: SurfaceQuery): [IRowPlace, IFoleyRow[]] {
        const { diagnostics, projectLayers: layers } = this;
        const lookup = diagnostics.lookup(query);
        const database = this.writable(lookup.sound?.database ?? layers.at(-1)!);
        const surface = rowNameOf(diagnostics, query.surface);
        const row = surfaceRowFor({ ...query, surface }, lookup);
        const [list, id] = [tableOf(query.kind), idOfRow(row)];
        let json = withRow(database.json, list, id, row);
        if (surface !== lookup.surface) {
            // First, as the first of two like patterns wins.
            json = { ...json, surfaces: { [surface]: { match: [query.surface] }, ...json.surfaces } };
        }
        const draft = new FoleyDatabase(json);
        const drafts = layers.map((layer) => (layer === database ? draft : layer));
        if (diagnostics.lookup(query, drafts).sound?.row.surface !== surface) {
            throw new Error(
                `A row for ${surface} would not be heard: an earlier layer decides what "${query.surface}" is.`,
            );
        }
        const { hides, hidesInPart } = effectOfAdding({ list, row }, layers, database, draft);
        this.edit(database, () => json);
        return [{ database, list, id }, [...hides, ...hidesInPart]];
    }

    /** Sets fields at the top of a file. */
    changeFile(layer: FoleyDatabase, changes: Partial<IFoleyDatabaseJson>): void {
        this.edit(layer, (json) => patched(json, changes));
    }

    deleteRow({ database, list, id }: IRowPlace): void {
        this.edit(database, (json) => withRow(json, list, id, null));
    }

    /**
     * Null deletes the entry. Layers merge these field by field, so a built-in one needs no copying: its edit goes to
     * the first layer that sets the field.
     */
    changeSettings(layer: FoleyDatabase, section: SettingsSection, name: string, changes: object | null): void {
        const setsField = (other: FoleyDatabase): boolean =>
            Object.keys(changes ?? {}).some(
                (key) => key in (layerOf(other).sections[section].get(foldName(name)) ?? {}),
            );
        this.edit((this.isBuiltIn(layer) && this.projectLayers.find(setsField)) || layer, (json) => {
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

    /** Takes all the files or none. Returns the row's place and the clips that it has gained. */
    async dropOnRowAsync(
        wanted: IRowPlace,
        files: readonly IDroppedFile[],
    ): Promise<[IRowPlace, (string | IFoleyClip)[]]> {
        const audio = files.some(isAudio) ? files.filter(isAudio) : files;
        const { recordings, undecodable } = await this.localClips.readAsync(audio);
        if (undecodable.length > 0 || audio.length === 0) {
            throw refusalOf(undecodable);
        }
        const layer = this.writable(wanted.database);
        const named = recordings.map((recording) => clipFor(recording, wanted.list));
        const target = rowAt(this.effectivePlace(wanted));
        const clips = this.localClips.keep(layer, suitedTo(target, named), recordings);
        await this.localClips.preloadAsync(layer, wanted.list, clips, target?.loop);
        return [this.changeRow(wanted, (row) => withRecordings(row, clips)), clips];
    }

    edit(layer: FoleyDatabase, change: (json: IFoleyDatabaseJson) => IFoleyDatabaseJson): FoleyDatabase {
        const database = this.writable(layer);
        this.history.apply(database, change(database.json));
        if (database === this.spareLayer && !this.diagnostics.databases.includes(database)) {
            this.diagnostics.addDatabase(database);
        }
        return database;
    }

    /** The layer that takes the edits meant for this one. */
    writable(layer: FoleyDatabase): FoleyDatabase {
        return this.isBuiltIn(layer) ? (this.userLayer ?? this.spareLayer) : layer;
    }
}
