import { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson } from "../../sound/database/format.js";
import { isAudio, type IDroppedFile } from "./dropped-files.js";
import type { Editor } from "./editor.js";
import { RowsFromRecordings, suitedTo, type IFoleyRecordingRow } from "./file-names.js";
import { refusalOf, type IReadRecording } from "./local-clips.js";
import { effectOfAdding, idIn, rowIn, type IRowEffect } from "./row-effect.js";
import { withRecordings, withRow, type RowList } from "./rows.js";

/** Files that were dropped on a layer, as the rows that they would make. Nothing changes until `applyAsync`. */
export class LayerDrop {
    /** Whether some files name no kind, and so go to `usualList`. */
    readonly needsKind: boolean;
    usualList: RowList = "sounds";
    rows: readonly IFoleyRecordingRow[] = [];
    /** The rows to add. One with no surface takes over every surface, so it must be asked for. */
    chosen = new Set<IFoleyRecordingRow>();

    private constructor(
        private readonly editor: Editor,
        private readonly layer: FoleyDatabase,
        private readonly recordings: readonly IReadRecording[],
        readonly undecodable: readonly string[],
    ) {
        this.sortInto("sounds");
        this.needsKind = this.rows.some(({ list }) => list === "sounds");
    }

    /** Throws if no file decodes. */
    static async readAsync(editor: Editor, layer: FoleyDatabase, files: readonly IDroppedFile[]): Promise<LayerDrop> {
        const { recordings, undecodable } = await editor.localClips.readAsync(files.filter(isAudio));
        if (recordings.length === 0) {
            throw refusalOf(undecodable);
        }
        return new LayerDrop(editor, layer, recordings, undecodable);
    }

    /** Makes the rows afresh, with the files that name no kind in `usualList`. */
    sortInto(usualList: RowList): void {
        this.usualList = usualList;
        this.rows = RowsFromRecordings(this.recordings, this.editor.diagnostics.databases, usualList);
        this.chosen = new Set(this.rows.filter(({ list, row }) => list === "sounds" || row.surface));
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
            return effectOfAdding(made, before, target, draft);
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

function merged(start: IFoleyDatabaseJson, rows: readonly IFoleyRecordingRow[]): IFoleyDatabaseJson {
    return rows.reduce((json, made) => {
        const old = rowIn(json, made);
        const row = old ? withRecordings(old, suitedTo(old, made.row.clips!)) : made.row;
        return withRow(json, made.list, idIn(json, made), row);
    }, start);
}
