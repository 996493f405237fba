import { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson } from "../../sound/database/format.js";
import { areAlike, distinctQueries, outcomeOf, pinLookups } from "./pins.js";
import { nameAsWritten, rowsIn, withRow, type RowChange, type RowList } from "./rows.js";

/**
 * The content of `layer`, which lies after `above` and just before `builtIn`, with which every lookup comes out as if
 * the built-in row itself had been changed. Throws if no lookup would tell the difference.
 */
export function overrideRow(
    layer: IFoleyDatabaseJson,
    builtIn: FoleyDatabase,
    list: RowList,
    id: string,
    change: RowChange,
    above: readonly FoleyDatabase[] = [],
): IFoleyDatabaseJson {
    const original = rowsIn(builtIn.json, list).get(id)!;
    const changed = change(original);
    if (JSON.stringify(changed) === JSON.stringify(original)) {
        return layer;
    }
    if (list === "sounds") {
        return withRow(layer, list, nameAsWritten(layer.sounds, id), changed);
    }
    if (original.overlay) {
        throw new Error("A built-in overlay cannot be changed, as the overlays of all layers add up.");
    }
    const now = [new FoleyDatabase(layer), builtIn];
    const ideal = [now[0], new FoleyDatabase(withRow(builtIn.json, list, id, changed))];
    const queries = distinctQueries(list, now);
    if (
        queries.every((query) => areAlike(outcomeOf([...above, ...now], query), outcomeOf([...above, ...ideal], query)))
    ) {
        throw new Error("That part of this built-in row never plays: a row of yours comes first. Change that instead.");
    }
    return pinLookups(now, 0, list, queries, (query) => outcomeOf(ideal, query));
}
