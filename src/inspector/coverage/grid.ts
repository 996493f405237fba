import type { FoleyKind } from "../../core/event.js";
import { foldName, lineage } from "../../core/names.js";
import { tableOf } from "../../sound/database/tables.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { IDatabaseRow } from "../../diagnostics/snapshots.js";
import { Editor } from "../database/editor.js";
import { rowNameOf, type SurfaceQuery } from "../database/surface-row.js";
import { KINDS } from "../words.js";

export interface IColumn {
    readonly kind: FoleyKind;
    readonly state?: string;
}

export interface ICell extends IColumn {
    /** The row that sounds, or that asks for silence. */
    readonly set: IDatabaseRow | null;
    /** `"fallback"`: the row is another surface's, a parent's or any surface's, or another state's. */
    readonly fit: "own" | "fallback" | "none";
}

export interface IGrid {
    readonly columns: readonly IColumn[];
    /** The last line is for what has no surface. */
    readonly lines: readonly { readonly surface: string | undefined; readonly cells: readonly ICell[] }[];
}

/** Looks up every surface and state that the layers name, and `sceneSurfaces`, with no condition or striker. */
export function coverageOf(diagnostics: Diagnostics, sceneSurfaces: Iterable<string>): IGrid {
    const files = diagnostics.databases.map(({ json }) => json);
    const surfaces = distinct([...sceneSurfaces, ...Editor.of(diagnostics).surfaceNames]).sort();
    const statesIn = (kind: FoleyKind): string[] =>
        distinct(files.flatMap((file) => file[tableOf(kind)] ?? []).map((row) => row.state));
    const contactStates = KINDS.flatMap((kind) => (kind === "step" ? [] : statesIn(kind)));
    const declared = distinct(files.flatMap((file) => Object.keys(file.states ?? {})));
    const gaits = ["walk", "run", "jump", "land", ...declared.filter((state) => !contactStates.includes(state))];
    const columns = KINDS.flatMap((kind) =>
        (kind === "step" ? distinct([...gaits, ...statesIn(kind)]) : [undefined, ...statesIn(kind)]).map((state) => ({
            kind,
            state,
        })),
    );
    const lines = [...surfaces, undefined].map((surface) => ({
        surface,
        cells: columns.map((column) => cellOf(diagnostics, column, surface)),
    }));
    return { columns, lines };
}

/** The keys of the row that a surface lacks. It has a state only if the row that serves it now has one. */
export function ownRowOf({ kind, state, set }: ICell, surface: string): SurfaceQuery {
    return { kind, surface, state: (set ? set.row.state : kind !== "step") ? state : undefined };
}

function cellOf(diagnostics: Diagnostics, column: IColumn, surface: string | undefined): ICell {
    const set = diagnostics.lookup({ ...column, surface }).sound;
    if (!set) {
        return { ...column, set: null, fit: "none" };
    }
    const { row } = set;
    const fitsState = !row.state || lineage(column.state ?? "").includes(foldName(row.state));
    const fitsSurface = foldName(row.surface) === (surface ? rowNameOf(diagnostics, surface) : "");
    return { ...column, set, fit: fitsState && fitsSurface ? "own" : "fallback" };
}

function distinct(names: readonly (string | undefined)[]): string[] {
    return [...new Set(names.map(foldName))].filter(Boolean);
}
