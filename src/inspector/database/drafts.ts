import { entryOf } from "../../core/collections.js";
import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson } from "../../sound/database/format.js";
import { isJsonObject } from "../../sound/database/json.js";
import { readDraftsAsync, writeDraftAsync, type IDraft } from "./draft-store.js";
import type { Editor } from "./editor.js";
import { pathsIn } from "./local-clips.js";

/** A drag makes an edit at each move of the pointer, and a draft may hold megabytes. */
const SAVE_AFTER_MILLISECONDS = 200;

export interface IOffer {
    readonly database: FoleyDatabase;
    readonly draft: IDraft;
    /** Whether the layer has changed since the draft was begun, so that to bring it back undoes that change. */
    readonly isOutdated: boolean;
}

/** Each edited layer as it was before its first edit. A layer may outlive its Foley. */
const originals = new WeakMap<FoleyDatabase, IFoleyDatabaseJson>();
const byEditor = new WeakMap<Editor, Drafts>();

/** Keeps an editor's work in the browser, and offers that of an earlier visit. */
export class Drafts {
    /** Those of an earlier visit, until they are taken or discarded. */
    private readonly earlier = new Map<string, IDraft>();
    private readonly timers = new WeakMap<FoleyDatabase, ReturnType<typeof setTimeout>>();

    private constructor(private readonly editor: Editor) {
        readDraftsAsync().then((drafts) => drafts.forEach((draft) => this.earlier.set(draft.id, draft)), this.fail);
        editor.history.onChangedObservable.add(({ database, before }) => {
            entryOf(originals, database, () => before);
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
        const layers = this.earlier.size > 0 ? this.editor.layers : [];
        return layers.flatMap((database) => {
            const draft = this.editor.isBuiltIn(database) ? undefined : this.earlier.get(idOf(database));
            const now = draft && textOf(database.json);
            if (draft && now === textOf(draft.edited)) {
                this.discard({ database, draft });
                return [];
            }
            return draft ? [{ database, draft, isOutdated: now !== textOf(draft.original) }] : [];
        });
    }

    /** One step of the history. */
    restore({ database, draft }: IOffer): void {
        draft.clips.forEach((bytes, path) =>
            this.editor.localClips.serve(database, path, bytes as Uint8Array<ArrayBuffer>),
        );
        this.editor.edit(database, () => draft.edited);
        this.earlier.delete(draft.id);
    }

    discard({ database, draft }: Pick<IOffer, "database" | "draft">): void {
        this.earlier.delete(draft.id);
        this.save(database);
    }

    private save(database: FoleyDatabase): void {
        const { json: edited, baseUrl } = database;
        const original = originals.get(database) ?? edited;
        const clips = new Map(
            pathsIn(database).flatMap((path) => {
                const bytes = this.editor.localClips.bytesOf(database, path);
                return bytes ? [[path, bytes]] : [];
            }),
        );
        const id = idOf(database);
        const draft = textOf(edited) === textOf(original) ? this.earlier.get(id) : { id, original, edited, clips };
        // No later visit has the same blob URL.
        if (!baseUrl?.startsWith("blob:")) {
            writeDraftAsync(id, draft ?? null).catch(this.fail);
        }
    }

    private readonly fail = (cause: unknown): void =>
        this.editor.diagnostics.reportError(
            new Error("The browser's storage failed, so the Inspector's edits will not outlast a reload.", { cause }),
        );
}

/** A layer that was made in code has no file, and is known by its content. */
function idOf(database: FoleyDatabase): string {
    const { baseUrl = "" } = database;
    return /[^/]$/.test(baseUrl) ? baseUrl.split("?")[0] : baseUrl + textOf(originals.get(database) ?? database.json);
}

/** The same whatever the order of the fields, which an export need not keep. */
function textOf(json: IFoleyDatabaseJson): string {
    return JSON.stringify(json, (_, value: unknown) =>
        isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
    );
}
