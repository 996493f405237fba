import { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson, IFoleyRow } from "../../sound/database/format.js";
import { layerOf } from "../../sound/database/layer.js";
import { searchLayers } from "../../sound/database/search.js";
import { idOfKeys, KEYS } from "../../sound/database/tables.js";
import { isAudio, type IDroppedFile } from "./dropped-files.js";
import type { Editor } from "./editor.js";
import { RowsFromRecordings, suitedTo, type IFoleyRecordingRow } from "./file-names.js";
import { refusalOf, type IReadRecording } from "./local-clips.js";
import { kindOf, nameAsWritten, rowsIn, withRecordings, withRow, type RowKeys, type RowList } from "./rows.js";

/** What adding one row would do. */
export interface IRowEffect {
    /** The layer's own row or sound by those keys, whose recordings it would join and whose recipes it would replace. */
    readonly joins: IFoleyRow | undefined;
    /** The rows that sound now, and would give way to it. */
    readonly hides: readonly IFoleyRow[];
    /** The rows that would give way to it for some events, and still play for others. */
    readonly hidesInPart: readonly IFoleyRow[];
    /** False if a row of an earlier layer would play in its place. */
    readonly isHeard: boolean;
}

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
    /** The row that sounds, then the one that gives the effects. */
    const winnersIn = (layers: readonly FoleyDatabase[], keys: RowKeys): (IFoleyRow | undefined)[] => {
        if (list === "sounds") {
            return [layers.map(({ json }) => rowIn(json, made)).find(Boolean)];
        }
        const found = searchLayers(layers.map(layerOf), { ...keys, kind: kindOf(list) });
        return [found.soundRows.at(0)?.row, found.row?.row];
    };
    const added = rowIn(draft.json, made);
    const joins = rowIn(target.json, made);
    const wins = (keys: RowKeys): boolean => winnersIn(after, keys)[0] === added;
    const rivals = list === "sounds" ? [row] : before.flatMap(({ json }) => json[list] ?? []);
    const contested = new Map(rivals.flatMap((rival) => mixesOf(rival, row)).map((keys) => [idOfKeys(keys), keys]));
    const losers = [...contested.values()].filter(wins).flatMap((keys) => {
        const kept = winnersIn(after, keys).map((winner) => JSON.stringify(winner));
        return winnersIn(before, keys).filter((winner) => !kept.includes(JSON.stringify(winner)));
    });
    const hidden = [...new Set(losers)].flatMap((loser) => (loser && loser !== joins ? [loser] : []));
    return {
        joins,
        hides: hidden.filter(wins),
        hidesInPart: hidden.filter((other) => !wins(other)),
        isHeard: wins(row),
    };
}

/** Every way to take each key from one row or the other. If the two compete for any event, they do for one of these. */
function mixesOf(one: RowKeys, other: RowKeys): RowKeys[] {
    return KEYS.reduce<RowKeys[]>(
        (mixes, key) =>
            mixes.flatMap((mix) => [...new Set([one[key], other[key]])].map((name) => ({ ...mix, [key]: name }))),
        [{}],
    );
}
