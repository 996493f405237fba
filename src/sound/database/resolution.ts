import type { IFoleyRow } from "./format.js";

/** What the databases say about a query. The rows are the very objects in their database's `json`. */
export interface IFoleyResolution {
    /** The first row with content. It gives the effects, actions and tags. */
    row: IFoleyRow | null;
    /** The first row with clips or `silent`. */
    soundRow: IFoleyRow | null;
    /** The rows that play on top. */
    overlays: IFoleyRow[];
    /** Each rule tried, in words. The wording is for people, and may change. */
    trace: string[];
}
