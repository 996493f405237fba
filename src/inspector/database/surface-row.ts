import type { IFoleyQuery } from "../../core/event.js";
import { foldName } from "../../core/names.js";
import { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson, IFoleySurfaceSettings } from "../../sound/database/format.js";
import { idOfKeys, tableOf, TABLES } from "../../sound/database/tables.js";
import { distinctQueries, outcomeOf, pinLookups } from "./pins.js";
import { patched, withRow } from "./rows.js";

/** The surface as which an unknown name sounds, such as stone for "concrete". */
interface IStandIn {
    readonly name: string;
    readonly settings: IFoleySurfaceSettings;
}

/**
 * The content of `stack[at]` with a row for the query's surface and state that gives what they get now, and with
 * whatever keeps the surface's other sounds as they are. Where there is no sound now, the row gets a plain recipe.
 */
export function withSurfaceRow(
    stack: readonly FoleyDatabase[],
    at: number,
    { kind, state, surface }: IFoleyQuery & { surface: string },
    standIn: IStandIn | null,
): IFoleyDatabaseJson {
    const before = (query: IFoleyQuery): ReturnType<typeof outcomeOf> =>
        outcomeOf(stack, { ...query, surface: standIn?.name ?? surface });
    const { content } = before({ kind, state });
    const hasSound = content.silent || content.clips?.length;
    const row = patched({ state, surface, ...content }, hasSound ? {} : { clips: [{ synth: { model: kind } }] });
    let json = withRow(stack[at].json, tableOf(kind), idOfKeys(row), row);
    if (standIn) {
        // Once a row names it, the name stands for itself alone: in every table, and for its settings too.
        const settings = patched(standIn.settings, { match: undefined, things: undefined, fallback: undefined });
        json = { ...json, surfaces: { ...json.surfaces, [surface]: settings } };
    }
    for (const table of standIn ? TABLES : [tableOf(kind)]) {
        const drafts = stack.map((layer, index) => (index === at ? new FoleyDatabase(json, layer.baseUrl) : layer));
        const queries = distinctQueries(table, drafts)
            .filter((query) => !query.surface)
            .map((query) => ({ ...query, surface: foldName(surface) }))
            .filter((query) => before(query).content.clips?.length || before(query).content.silent);
        json = pinLookups(drafts, at, table, queries, before);
    }
    return json;
}
