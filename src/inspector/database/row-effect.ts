import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson, IFoleyRow } from "../../sound/database/format.js";
import { layerOf } from "../../sound/database/layer.js";
import { searchLayers } from "../../sound/database/search.js";
import { idOfKeys, idOfRow, KEYS } from "../../sound/database/tables.js";
import type { IFoleyRecordingRow } from "./file-names.js";
import { kindOf, nameAsWritten, rowsIn, type RowKeys } from "./rows.js";

/** What adding one row would do. */
export interface IRowEffect {
    /** The layer's own row or sound by those keys, whose recordings it would join and whose recipes it would replace. */
    readonly joins: IFoleyRow | undefined;
    /** The rows that sound now, and would give way to it. */
    readonly hides: readonly IFoleyRow[];
    /** The rows that would give way to it for some events, and still play for others. */
    readonly hidesInPart: readonly IFoleyRow[];
    /** False if a row of an earlier layer would play in its place. */
    readonly isHeard: boolean;
}

export function idIn(json: IFoleyDatabaseJson, { name, row }: IFoleyRecordingRow): string {
    return name === undefined ? idOfRow(row) : nameAsWritten(json.sounds, name);
}

export function rowIn(json: IFoleyDatabaseJson, made: IFoleyRecordingRow): IFoleyRow | undefined {
    return rowsIn(json, made.list).get(idIn(json, made));
}

/** Compares the lookups of `before` with those that it gives once `draft` stands for `target`. */
export function effectOfAdding(
    made: IFoleyRecordingRow,
    before: readonly FoleyDatabase[],
    target: FoleyDatabase,
    draft: FoleyDatabase,
): IRowEffect {
    const { list, row } = made;
    const after = before.map((layer) => (layer === target ? draft : layer));
    /** The row that sounds, then the one that gives the effects. */
    const winnersIn = (layers: readonly FoleyDatabase[], keys: RowKeys): (IFoleyRow | undefined)[] => {
        if (list === "sounds") {
            return [layers.map(({ json }) => rowIn(json, made)).find(Boolean)];
        }
        const found = searchLayers(layers.map(layerOf), { ...keys, kind: kindOf(list) });
        return [found.soundRows.at(0)?.row, found.row?.row];
    };
    const added = rowIn(draft.json, made);
    const joins = rowIn(target.json, made);
    const wins = (keys: RowKeys): boolean => winnersIn(after, keys)[0] === added;
    const rivals = list === "sounds" ? [row] : before.flatMap(({ json }) => json[list] ?? []);
    const contested = new Map(rivals.flatMap((rival) => mixesOf(rival, row)).map((keys) => [idOfKeys(keys), keys]));
    const losers = [...contested.values()].filter(wins).flatMap((keys) => {
        const kept = winnersIn(after, keys).map((winner) => JSON.stringify(winner));
        return winnersIn(before, keys).filter((winner) => !kept.includes(JSON.stringify(winner)));
    });
    const hidden = [...new Set(losers)].flatMap((loser) => (loser && loser !== joins ? [loser] : []));
    return {
        joins,
        hides: hidden.filter(wins),
        hidesInPart: hidden.filter((other) => !wins(other)),
        isHeard: wins(row),
    };
}

/** Every way to take each key from one row or the other. If the two compete for any event, they do for one of these. */
function mixesOf(one: RowKeys, other: RowKeys): RowKeys[] {
    return KEYS.reduce<RowKeys[]>(
        (mixes, key) =>
            mixes.flatMap((mix) => [...new Set([one[key], other[key]])].map((name) => ({ ...mix, [key]: name }))),
        [{}],
    );
}
