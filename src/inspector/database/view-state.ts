import { Observable } from "@babylonjs/core/Misc/observable.js";

import { entryOf } from "../../core/collections.js";
import { foldName, lineage } from "../../core/names.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyClipSet, IFoleyRow } from "../../sound/database/format.js";
import type { Table } from "../../sound/database/tables.js";
import { titleOf } from "../words.js";
import { Editor } from "./editor.js";
import type { LayerDrop } from "./layer-drop.js";
import { findRowId, isSteady, rowAt, type IRowPlace } from "./rows.js";
import type { SurfaceQuery } from "./surface-row.js";

const UNHEARD = "It cannot be heard.";

export interface INotice {
    readonly intent: "success" | "warning" | "error";
    readonly message: string;
}

/** A row, a named sound or an entry of settings. */
export interface IItemPlace {
    readonly database: FoleyDatabase;
    readonly list: string;
    readonly id: string;
}

/** A row as it was in some version of its database. An edit since then may have replaced the object. */
export interface IRowAddress {
    readonly database: FoleyDatabase;
    readonly row: IFoleyClipSet;
    readonly table: Table;
}

/** What the tabs that edit the database show, kept while another tab is in front. */
export class ViewState {
    readonly onChangedObservable = new Observable<void>();
    readonly editor: Editor;
    notice: INotice | null = null;
    filter = "";
    /** The item to scroll to, until it has been. */
    wanted: IItemPlace | null = null;
    /** By layer, the dropped files that wait to be added or cancelled. */
    readonly drops = new WeakMap<FoleyDatabase, LayerDrop | null>();
    private readonly folds = new WeakMap<FoleyDatabase, Map<string, boolean>>();
    private readonly seenLayers: FoleyDatabase[] = [];

    constructor(readonly diagnostics: Diagnostics) {
        this.editor = Editor.of(diagnostics);
    }

    /** Stays the same when layers are added before it. */
    keyOf(database: FoleyDatabase): number {
        const key = this.seenLayers.indexOf(database);
        return key < 0 ? this.seenLayers.push(database) - 1 : key;
    }

    /** `path` is empty for the layer itself. Undefined until it has been opened or closed. */
    isOpen(database: FoleyDatabase, ...path: string[]): boolean | undefined {
        return this.folds.get(database)?.get(path.join("\t"));
    }

    setOpen(isOpen: boolean, database: FoleyDatabase, ...path: string[]): void {
        entryOf(this.folds, database, () => new Map<string, boolean>()).set(path.join("\t"), isOpen);
        this.onChangedObservable.notifyObservers();
    }

    setFilter(filter: string): void {
        this.filter = filter;
        this.onChangedObservable.notifyObservers();
    }

    reveal(place: IItemPlace): void {
        const { database, list, id } = (this.wanted = place);
        [[], [list], [list, id]].forEach((path) => this.setOpen(true, database, ...path));
    }

    revealAddress({ database, table, row }: IRowAddress): void {
        const id = findRowId(database.json, table, row);
        if (id === undefined || !this.editor.layers.includes(database)) {
            this.tell({ intent: "warning", message: "That row has since been deleted, or its keys have changed." });
        } else {
            this.tell(null);
            this.reveal(this.editor.effectivePlace({ database, list: table, id }));
        }
    }

    /** Shows the settings that a surface uses. The built-in entry comes first, as it shows what all layers make of it. */
    revealSurface(surface: string): void {
        const known = this.diagnostics.lookup({ kind: "step", surface }).surface;
        const { editor } = this;
        const layers = editor.projectLayers.sort((a, b) => Number(editor.isBuiltIn(b)) - Number(editor.isBuiltIn(a)));
        for (const name of lineage(known)) {
            for (const database of layers) {
                const id = Object.keys(database.json.surfaces ?? {}).find((key) => foldName(key) === name);
                if (id !== undefined) {
                    this.tell(null);
                    this.reveal({ database, list: "surfaces", id });
                    return;
                }
            }
        }
        this.tell({ intent: "warning", message: `No layer has settings for "${surface}". Add it under Surfaces.` });
    }

    addSurfaceRow(query: SurfaceQuery): void {
        this.attempt(() => {
            const [place, losers] = this.editor.addSurfaceRow(query);
            this.reveal(place);
            const taken = ` For this surface, it plays in place of: ${losers.map(titleOf).join(", ")}.`;
            const message = `Added a row for ${titleOf(rowAt(place)!)}.${losers.length > 0 ? taken : ""}`;
            return { intent: "success", message };
        });
    }

    /** Auditions a row, its lift, or one clip of either, as it is now. A negative index counts from the end. */
    play(wanted: IRowPlace, { isLift, clipIndex }: { isLift?: boolean; clipIndex?: number } = {}): void {
        const place = this.editor.effectivePlace(wanted);
        const row = (isLift ? rowAt(place)?.lift : rowAt(place)) ?? {};
        const only = clipIndex === undefined ? undefined : row.clips?.at(clipIndex);
        const audition = this.diagnostics.auditionAsync(
            place.database,
            only ? { ...row, clips: [only] } : row,
            isSteady(place.list) || (row as IFoleyRow).loop === true,
        );
        void audition.then((reason) => {
            if (reason) {
                this.tell({ intent: "warning", message: `${UNHEARD} ${reason}` });
            } else if (this.notice?.message.startsWith(UNHEARD)) {
                this.tell(null);
            }
        });
    }

    /** Does what the user asked for, and shows what it reports or why it failed. */
    attempt(action: () => INotice | void | Promise<INotice | void>): void {
        const fail = (error: unknown): void => this.tell({ intent: "error", message: (error as Error).message });
        try {
            const result = action();
            if (result instanceof Promise) {
                result.then((notice) => this.tell(notice ?? null), fail);
            } else {
                this.tell(result ?? null);
            }
        } catch (error) {
            fail(error);
        }
    }

    tell(notice: INotice | null): void {
        this.notice = notice;
        this.onChangedObservable.notifyObservers();
    }
}
