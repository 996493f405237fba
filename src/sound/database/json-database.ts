import { Observable } from "@babylonjs/core/Misc/observable.js";

import type { IFoleyDatabaseJson } from "./format.js";
import { readJson } from "./validate.js";

/** A `FoleyDatabase` less the code that reads and rewrites a file's text, which most games need not fetch. */
export class JsonDatabase {
    /** The URL of the file, to which its clips' paths are relative. Undefined leaves them relative to the page. */
    readonly baseUrl: string | undefined;
    /** Notified after each `update`. */
    readonly onChangedObservable = new Observable<this>();
    /**
     * Grows with each `update`, so that caches can tell that they are stale.
     * @internal
     */
    revision = 0;

    private current: IFoleyDatabaseJson;

    constructor(
        source: unknown,
        baseUrl?: string,
        private readonly read = readJson,
        private readonly write = (json: IFoleyDatabaseJson): string => `${JSON.stringify(json, null, 4)}\n`,
    ) {
        this.baseUrl = baseUrl;
        this.current = read(source, baseUrl);
    }

    /** The content as it was written, deep-frozen. To change it, pass a changed copy to `update`. */
    get json(): IFoleyDatabaseJson {
        return this.current;
    }

    /** Replaces the content, which is heard from the next event. If `json` is invalid, throws and changes nothing. */
    update(json: IFoleyDatabaseJson): void {
        this.current = this.read(json, this.baseUrl);
        this.revision++;
        this.onChangedObservable.notifyObservers(this);
    }

    /** The content as a file, with the comments and the layout of the text that it came from. */
    serialize(): string {
        return this.write(this.current);
    }
}
