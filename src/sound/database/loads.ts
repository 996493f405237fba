import { entryOf } from "../../core/collections.js";
import { FoleyDatabase } from "./database.js";
import { toDatabaseAsync } from "./load.js";

/** Turns what behaviors name, URLs and JSON, into databases: each once, however many behaviors name it. */
export class DatabaseLoads {
    /** How many files have arrived. */
    arrivals = 0;
    /** A request that fails is forgotten, so that the next one to name its URL fetches it again. */
    private readonly requests = new Map<string, { database?: FoleyDatabase; done: Promise<void> }>();
    /** Null for JSON that is invalid. */
    private readonly ofJson = new WeakMap<object, FoleyDatabase | null>();

    constructor(
        private readonly signal: AbortSignal,
        private readonly reportError: (error: unknown) => void,
    ) {}

    /** Null while a file loads, or if it is invalid. */
    known(source: string | object): FoleyDatabase | null {
        if (typeof source === "string") {
            return this.requests.get(source)?.database ?? null;
        }
        return source instanceof FoleyDatabase ? source : entryOf(this.ofJson, source, () => this.validate(source));
    }

    /** Fetches those of the sources that are URLs. Never rejects: a fault is reported. */
    fetchAsync(sources: readonly (string | object)[]): Promise<unknown> {
        return Promise.all(sources.map((source) => typeof source === "string" && this.request(source).done));
    }

    private request(url: string): { database?: FoleyDatabase; done: Promise<void> } {
        return entryOf(this.requests, url, () => ({
            done: toDatabaseAsync(url, this.signal).then(
                (database) => {
                    this.requests.get(url)!.database = database;
                    this.arrivals++;
                },
                (error) => {
                    this.requests.delete(url);
                    if (!this.signal.aborted) {
                        this.reportError(error);
                    }
                },
            ),
        }));
    }

    private validate(json: object): FoleyDatabase | null {
        try {
            return new FoleyDatabase(json);
        } catch (error) {
            this.reportError(error);
            return null;
        }
    }
}
