import type { Diagnostics } from "../diagnostics/diagnostics.js";

/** Work that is kept over a reload. Each visit writes records of its own, so it overwrites no other visit's. */
export interface IKept {
    /** What was edited: a layer, or the scene's tuning. */
    readonly id: string;
    /** Absent from the oldest records, as are `query` and `savedAt`. */
    readonly visit?: string;
    /** The page's query string. A record with none is offered under any. */
    readonly query?: string;
    /** Milliseconds since 1970. */
    readonly savedAt?: number;
}

const STORE = "drafts";

/** A drag makes an edit at each move of the pointer, and a draft may hold megabytes. */
export const SAVE_AFTER_MILLISECONDS = 200;

export function newVisit(): string {
    return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** This page's kept work. It is in IndexedDB, because recordings would not fit in local storage. */
export class DraftStore<Kept extends IKept> {
    constructor(private readonly diagnostics: Diagnostics) {}

    /** The newest first. */
    async readAsync(isWanted: (kept: IKept) => boolean): Promise<Kept[]> {
        const { pathname, search } = location;
        const all = await this.transactAsync(
            (store) => store.getAll(IDBKeyRange.bound([pathname], [pathname, []])) as IDBRequest<Kept[]>,
        );
        return (all ?? [])
            .filter((kept) => isWanted(kept) && (kept.query ?? search) === search)
            .sort((one, other) => (other.savedAt ?? 0) - (one.savedAt ?? 0));
    }

    /** Does both or neither, so that work which moves from one record to another cannot be lost on the way. */
    write(written: readonly Kept[], deleted: readonly IKept[] = []): void {
        const keyOf = ({ id, visit }: IKept): string[] => [location.pathname, id, ...(visit ? [visit] : [])];
        void this.transactAsync((store) => {
            deleted.forEach((kept) => store.delete(keyOf(kept)));
            written.forEach((kept) => store.put({ query: location.search, savedAt: Date.now(), ...kept }, keyOf(kept)));
        });
    }

    private transactAsync<Result>(
        ask: (store: IDBObjectStore) => IDBRequest<Result> | void,
    ): Promise<Result | undefined | void> {
        return new Promise<Result | undefined>((resolve, reject) => {
            const opening = indexedDB.open("babylon-foley-inspector");
            opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
            opening.onerror = () => reject(opening.error!);
            opening.onsuccess = () => {
                const transaction = opening.result.transaction(STORE, "readwrite");
                const request = ask(transaction.objectStore(STORE));
                transaction.oncomplete = () => resolve(request?.result);
                transaction.onabort = () => reject(transaction.error!);
                // It closes once the transaction is over.
                opening.result.close();
            };
        }).catch((cause: unknown) =>
            this.diagnostics.reportError(
                new Error("The browser's storage failed, so the Inspector's edits will not outlast a reload.", {
                    cause,
                }),
            ),
        );
    }
}
