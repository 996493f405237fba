import { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson, IFoleyRow } from "../../sound/database/format.js";
import { layerOf } from "../../sound/database/layer.js";
import { searchLayers } from "../../sound/database/search.js";
import { idOfKeys } from "../../sound/database/tables.js";
import { isAudio, type IDroppedFile } from "./dropped-files.js";
import type { Editor } from "./editor.js";
import { RowsFromRecordings, suitedTo, type IFoleyRecordingRow } from "./file-names.js";
import { refusalOf, type IReadRecording } from "./local-clips.js";
import { kindOf, nameAsWritten, rowsIn, withRecordings, withRow } from "./rows.js";

/** What adding one row would do. */
export interface IRowEffect {
    /** The layer's own row or sound by those keys, whose recordings it would join and whose recipes it would replace. */
    readonly joins: IFoleyRow | undefined;
    /** The rows that sound now, and would give way to it. */
    readonly hides: readonly IFoleyRow[];
    /** False if a row of an earlier layer would play in its place. */
    readonly isHeard: boolean;
}

/** Files that were dropped on a layer, as the rows that they would make. Nothing changes until `applyAsync`. */
export class LayerDrop {
    readonly rows: readonly IFoleyRecordingRow[];
    /** The rows to add. One with no surface takes over every surface, so it must be asked for. */
    readonly chosen: Set<IFoleyRecordingRow>;

    private constructor(
        private readonly editor: Editor,
        private readonly layer: FoleyDatabase,
        private readonly recordings: readonly IReadRecording[],
        readonly undecodable: readonly string[],
    ) {
        this.rows = RowsFromRecordings(recordings, editor.diagnostics.databases);
        this.chosen = new Set(this.rows.filter(({ list, row }) => list === "sounds" || row.surface));
    }

    /** Throws if no file decodes. */
    static async readAsync(editor: Editor, layer: FoleyDatabase, files: readonly IDroppedFile[]): Promise<LayerDrop> {
        const { recordings, undecodable } = await editor.localClips.readAsync(files.filter(isAudio));
        if (recordings.length === 0) {
            throw refusalOf(undecodable);
        }
        return new LayerDrop(editor, layer, recordings, undecodable);
    }

    /** For each of `rows`, what it would do beside those that are chosen. */
    effects(): IRowEffect[] {
        const target = this.editor.writable(this.layer);
        const { databases } = this.editor.diagnostics;
        // A behavior's layer, and one that is yet to be added, come before the project's.
        const before = databases.includes(target) ? databases : [target, ...databases];
        const withChosen = new FoleyDatabase(merged(target.json, [...this.chosen]));
        return this.rows.map((made) => {
            const draft = this.chosen.has(made) ? withChosen : new FoleyDatabase(merged(withChosen.json, [made]));
            return effectOf(made, before, target, draft);
        });
    }

    /** Adds the chosen rows, as one step of the history. Returns the layer that took them. */
    async applyAsync(): Promise<FoleyDatabase> {
        const { editor } = this;
        const target = editor.writable(this.layer);
        const kept: IFoleyRecordingRow[] = [];
        for (const made of this.rows.filter((row) => this.chosen.has(row))) {
            const old = rowIn(target.json, made);
            const clips = editor.localClips.keep(target, suitedTo(old, made.row.clips!), this.recordings);
            await editor.localClips.preloadAsync(target, made.list, clips, old?.loop);
            kept.push({ ...made, row: { ...made.row, clips } });
        }
        return editor.edit(target, (json) => merged(json, kept));
    }
}

function idIn(json: IFoleyDatabaseJson, { name, row }: IFoleyRecordingRow): string {
    return name === undefined ? idOfKeys(row) : nameAsWritten(json.sounds, name);
}

function rowIn(json: IFoleyDatabaseJson, made: IFoleyRecordingRow): IFoleyRow | undefined {
    return rowsIn(json, made.list).get(idIn(json, made));
}

function merged(start: IFoleyDatabaseJson, rows: readonly IFoleyRecordingRow[]): IFoleyDatabaseJson {
    return rows.reduce((json, made) => {
        const old = rowIn(json, made);
        const row = old ? withRecordings(old, suitedTo(old, made.row.clips!)) : made.row;
        return withRow(json, made.list, idIn(json, made), row);
    }, start);
}

/** Compares the lookups of `before` with those that it gives once `draft` stands for `target`. */
function effectOf(
    made: IFoleyRecordingRow,
    before: readonly FoleyDatabase[],
    target: FoleyDatabase,
    draft: FoleyDatabase,
): IRowEffect {
    const { list, row } = made;
    const after = before.map((layer) => (layer === target ? draft : layer));
    const winnerIn = (layers: readonly FoleyDatabase[], keys: IFoleyRow): IFoleyRow | undefined => {
        if (list === "sounds") {
            return layers.map(({ json }) => rowIn(json, made)).find(Boolean);
        }
        const query = { state: row.state, condition: row.condition, ...keys, kind: kindOf(list) };
        return searchLayers(layers.map(layerOf), query).soundRows.at(0)?.row;
    };
    const added = rowIn(draft.json, made);
    const joins = rowIn(target.json, made);
    const rivals = list === "sounds" ? [row] : before.flatMap(({ json }) => json[list] ?? []);
    const hidden = rivals.flatMap((keys) => (winnerIn(after, keys) === added && winnerIn(before, keys)) || []);
    return {
        joins,
        hides: [...new Set(hidden)].filter((other) => other !== joins),
        isHeard: winnerIn(after, row) === added,
    };
}
