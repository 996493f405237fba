import type { IFoleyDatabaseJson } from "../../sound/database/format.js";

/** A layer's edits, as they are kept over a reload. */
export interface IDraft {
    /** Tells the layer from the others of the page. */
    readonly id: string;
    readonly original: IFoleyDatabaseJson;
    readonly edited: IFoleyDatabaseJson;
    /** Dropped recordings, by their paths as written. */
    readonly clips: ReadonlyMap<string, Uint8Array>;
}

const STORE = "drafts";

/** The drafts of this page. They are in IndexedDB, because recordings would not fit in local storage. */
export function readDraftsAsync(): Promise<IDraft[]> {
    const page = location.pathname;
    return transactAsync((store) => store.getAll(IDBKeyRange.bound([page], [page, []])) as IDBRequest<IDraft[]>);
}

/** Null deletes it. */
export async function writeDraftAsync(id: string, draft: IDraft | null): Promise<void> {
    const key = [location.pathname, id];
    await transactAsync((store) => (draft ? store.put(draft, key) : store.delete(key)) as IDBRequest<unknown>);
}

function transactAsync<Result>(ask: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
        const opening = indexedDB.open("babylon-foley-inspector");
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        opening.onerror = () => reject(opening.error!);
        opening.onsuccess = () => {
            const transaction = opening.result.transaction(STORE, "readwrite");
            const request = ask(transaction.objectStore(STORE));
            transaction.oncomplete = () => resolve(request.result);
            transaction.onabort = () => reject(transaction.error!);
            // It closes once the transaction is over.
            opening.result.close();
        };
    });
}
