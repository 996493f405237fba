import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson, IFoleyRow } from "../../sound/database/format.js";
import { areEqual } from "../are-equal.js";
import type { IHider } from "./hiding.js";
import { hasSameKeys, nameAsWritten, rowAt, rowsIn, withRow, type IRowPlace, type RowChange } from "./rows.js";

/** The fields that the first row with content gives, even if it has no sound. */
const EFFECTS: readonly (keyof IFoleyRow)[] = ["particle", "decal", "actions", "tags"];

/** The first row among the layers that `replaces` this built-in one. */
export function findReplacement(place: IRowPlace, layers: readonly FoleyDatabase[]): IRowPlace | null {
    const original = rowAt(place);
    for (const database of layers) {
        for (const [id, row] of rowsIn(database.json, place.list)) {
            if (original && row.replaces && hasSameKeys(row, original)) {
                return { database, list: place.list, id };
            }
        }
    }
    return null;
}

/** `layer` with one more row: the changed built-in one. Throws if `hider` would keep the change from being heard. */
export function overrideRow(
    layer: IFoleyDatabaseJson,
    place: IRowPlace,
    change: RowChange,
    hider: IHider | null,
): IFoleyDatabaseJson {
    const { list, id } = place;
    const original = rowAt(place)!;
    const changed = change(original);
    const fields = (Object.keys({ ...original, ...changed }) as (keyof IFoleyRow)[]).filter(
        (field) => !areEqual(changed[field], original[field]),
    );
    if (fields.length === 0) {
        return layer;
    }
    if (hider && (hider.takesSound || fields.every((field) => EFFECTS.includes(field)))) {
        throw new Error("That part of this built-in row never plays: a row of yours comes first. Change that instead.");
    }
    return list === "sounds"
        ? withRow(layer, list, nameAsWritten(layer.sounds, id), changed)
        : { ...layer, [list]: [...(layer[list] ?? []), { replaces: true, ...changed }] };
}
