import { foldName } from "../../core/names.js";
import { isBuiltIn } from "../../sound/database/built-in.js";
import type { ILayerClips } from "../../sound/database/clip-sets.js";
import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyRow } from "../../sound/database/format.js";
import { layerOf } from "../../sound/database/layer.js";
import { isLastResort, searchLayers } from "../../sound/database/search.js";
import { findRowId, hasSameKeys, kindOf, nameAsWritten, rowAt, type IRowPlace } from "./rows.js";

/** A row of an earlier layer that takes every lookup of another row. */
export interface IHider extends IRowPlace {
    /** False if it has no sound, and so takes only the effects. */
    readonly takesSound: boolean;
}

/** A row that wins a search for this row's own keys wins all its other events too. Overlays are never hidden. */
export function findHider(place: IRowPlace, layers: readonly FoleyDatabase[]): IHider | null {
    const { list, id } = place;
    const above = layers.slice(0, Math.max(0, layers.indexOf(place.database)));
    if (list === "sounds") {
        const database = above.find((layer) => layerOf(layer).sections.sounds.has(foldName(id)));
        return database ? { database, list, id: nameAsWritten(database.json.sounds, id), takesSound: true } : null;
    }
    const row = rowAt(place);
    if (!row || row.overlay) {
        return null;
    }
    const query = { ...row, kind: kindOf(list) };
    const builtIn = layers.find(isBuiltIn);
    const searchedAt = (database: FoleyDatabase, other: IFoleyRow): number =>
        layers.indexOf(
            other.replaces && builtIn && layerOf(builtIn).rowsLike(list, other).length > 0 ? builtIn : database,
        );
    const comesFirst = (set: ILayerClips): boolean =>
        row.replaces && set.row.replaces && hasSameKeys(set.row, row)
            ? above.includes(set.database)
            : searchedAt(set.database, set.row) < searchedAt(place.database, row) && !isLastResort(set.row, query);
    const found = searchLayers(layers.map(layerOf), query);
    const first = [found.soundRows.at(0), found.row].find((set) => set && comesFirst(set)) ?? null;
    return (
        first && {
            database: first.database,
            list,
            id: findRowId(first.database.json, list, first.row)!,
            takesSound: first === found.soundRows[0],
        }
    );
}
