import { Observable } from "@babylonjs/core/Misc/observable.js";

import type { IFoleyDatabaseJson } from "./format.js";
import { readTextOrJson } from "./parse.js";
import { rewriteText } from "./rewrite.js";

/** One database file: a layer of rows and settings that can be changed while the scene runs. */
export class FoleyDatabase {
    /** The URL of the file, to which its clips' paths are relative. Undefined leaves them relative to the page. */
    readonly baseUrl: string | undefined;
    /** Notified after each `update`. */
    readonly onChangedObservable = new Observable<this>();
    /**
     * Grows with each `update`, so that the Inspector can tell that its view is stale.
     * @internal
     */
    revision = 0;

    private current: IFoleyDatabaseJson;
    /** Undefined if it was made from JSON. */
    private readonly text: string | undefined;

    /**
     * Throws one error that lists every fault if the source is invalid.
     * @param source The file's text (JSON, with comments and trailing commas), or its JSON, which is copied.
     * @param baseUrl The URL of the file, or of its folder with a closing slash.
     */
    constructor(source: string | IFoleyDatabaseJson, baseUrl?: string) {
        this.baseUrl = baseUrl;
        this.text = typeof source === "string" ? source.replace(/^\uFEFF/, "") : undefined;
        this.current = readTextOrJson(this.text ?? source, baseUrl);
    }

    /** The content as it was written, deep-frozen. To change it, pass a changed copy to `update`. */
    get json(): IFoleyDatabaseJson {
        return this.current;
    }

    /** Replaces the content, which is heard from the next event. If `json` is invalid, throws and changes nothing. */
    update(json: IFoleyDatabaseJson): void {
        this.current = readTextOrJson(json, this.baseUrl);
        this.revision++;
        this.onChangedObservable.notifyObservers(this);
    }

    /** The content as a file, with the comments and the layout of the text that it came from. */
    serialize(): string {
        return this.text ? rewriteText(this.text, this.current) : `${JSON.stringify(this.current, null, 4)}\n`;
    }
}
