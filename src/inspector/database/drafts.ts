import { entryOf } from "../../core/collections.js";
import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson } from "../../sound/database/format.js";
import { isJsonObject } from "../../sound/database/json.js";
import { DraftStore, newVisit, SAVE_AFTER_MILLISECONDS, type IKept } from "../draft-store.js";
import type { Editor } from "./editor.js";
import { pathsIn } from "./local-clips.js";

/** A layer's edits, as they are kept over a reload. */
interface IDraft extends IKept {
    readonly original: IFoleyDatabaseJson;
    readonly edited: IFoleyDatabaseJson;
    /** Dropped recordings, by their paths as written. */
    readonly clips: ReadonlyMap<string, Uint8Array>;
}

interface IOffer {
    readonly database: FoleyDatabase;
    readonly draft: IDraft;
    /** Whether the layer has changed since the draft was begun, so that to bring it back undoes that change. */
    readonly isOutdated: boolean;
}

/** Each edited layer as it was before its first edit, and the key of its record. A layer may outlive its Foley. */
const begun = new WeakMap<FoleyDatabase, { original: IFoleyDatabaseJson; visit: string }>();
const byEditor = new WeakMap<Editor, Drafts>();

/** Keeps an editor's work in the browser, and offers that of earlier visits. */
export class Drafts {
    /** Those of earlier visits, until they are taken or discarded. */
    private earlier: IDraft[] = [];
    private readonly timers = new WeakMap<FoleyDatabase, ReturnType<typeof setTimeout>>();
    private readonly store: DraftStore<IDraft>;

    private constructor(private readonly editor: Editor) {
        this.store = new DraftStore(editor.diagnostics);
        void this.store.readAsync((kept) => "edited" in kept).then((drafts) => (this.earlier = drafts));
        editor.history.onChangedObservable.add(({ database, before }) => {
            entryOf(begun, database, () => ({ original: before, visit: newVisit() }));
            clearTimeout(this.timers.get(database));
            this.timers.set(
                database,
                setTimeout(() => this.save(database), SAVE_AFTER_MILLISECONDS),
            );
        });
    }

    static of(editor: Editor): Drafts {
        return entryOf(byEditor, editor, () => new Drafts(editor));
    }

    /** For the layers that are there now. A draft that its file has caught up with is forgotten. */
    findOffers(): IOffer[] {
        const layers = this.earlier.length > 0 ? this.editor.layers : [];
        return layers
            .filter((database) => !this.editor.isBuiltIn(database))
            .flatMap((database) => {
                const id = idOf(database);
                const own = begun.get(database);
                const drafts = this.earlier.filter((draft) => draft.id === id && (!own || draft.visit !== own.visit));
                return drafts.flatMap((draft) => {
                    if (areAlike(originalOf(database), draft.edited)) {
                        this.discard(draft);
                        return [];
                    }
                    return { database, draft, isOutdated: !areAlike(database.json, draft.original) };
                });
            });
    }

    /** One step of the history. The edits that it replaces become an offer in their turn. */
    restore({ database, draft }: IOffer): void {
        const current = this.draftOf(database);
        const paths = new Map(
            [...draft.clips].map(([path, bytes]) => [
                path,
                this.editor.localClips.bringBack(database, path, bytes as Uint8Array<ArrayBuffer>),
            ]),
        );
        const edited = JSON.parse(JSON.stringify(draft.edited), (_, value: unknown) =>
            typeof value === "string" ? (paths.get(value) ?? value) : value,
        ) as IFoleyDatabaseJson;
        this.editor.edit(database, () => edited);
        const isReplaced = current && !areAlike(current.edited, edited);
        const setAside = isReplaced ? [{ ...current, visit: newVisit(), savedAt: Date.now() }] : [];
        this.earlier = [...setAside, ...this.earlier.filter((other) => other !== draft)];
        const restored = this.draftOf(database);
        this.store.write([...setAside, ...(restored ? [{ ...restored, savedAt: draft.savedAt }] : [])], [draft]);
    }

    discard(draft: IDraft): void {
        this.earlier = this.earlier.filter((other) => other !== draft);
        this.store.write([], [draft]);
    }

    private save(database: FoleyDatabase): void {
        const draft = this.draftOf(database);
        this.store.write(draft ? [draft] : [], [{ id: idOf(database), visit: begun.get(database)!.visit }]);
    }

    /** This visit's edits to a layer. Null if there are none to keep. */
    private draftOf(database: FoleyDatabase): IDraft | null {
        const { json: edited, baseUrl } = database;
        const own = begun.get(database);
        // A blob URL dies with the page, so no later visit would have this layer.
        if (!own || areAlike(own.original, edited) || baseUrl?.startsWith("blob:")) {
            return null;
        }
        const clips = new Map(
            pathsIn(database).flatMap((path) => {
                const bytes = this.editor.localClips.bytesOf(database, path);
                return bytes ? [[path, bytes]] : [];
            }),
        );
        return { id: idOf(database), ...own, edited, clips };
    }
}

function originalOf(database: FoleyDatabase): IFoleyDatabaseJson {
    return begun.get(database)?.original ?? database.json;
}

/** A layer's URL or, for one that was made in code, its content. Kept drafts are found by it, so never change it. */
function idOf(database: FoleyDatabase): string {
    const { baseUrl = "" } = database;
    return /[^/]$/.test(baseUrl) ? baseUrl.split("?")[0] : baseUrl + textOf(originalOf(database));
}

/** An empty table, such as the deletion of its last row leaves, is the same as none. */
function areAlike(one: IFoleyDatabaseJson, other: IFoleyDatabaseJson): boolean {
    const filled = (json: IFoleyDatabaseJson): object =>
        Object.fromEntries(Object.entries(json).filter(([, value]) => !["[]", "{}"].includes(JSON.stringify(value))));
    return textOf(filled(one)) === textOf(filled(other));
}

/** The same whatever the order of the fields, which an export need not keep. */
function textOf(json: object): string {
    return JSON.stringify(json, (_, value: unknown) =>
        isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
    );
}
