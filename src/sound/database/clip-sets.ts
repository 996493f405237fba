import type { FoleyDatabase } from "./database.js";
import type { IFoleyClip, IFoleyClipSet, IFoleyRow } from "./format.js";
import { expandRanges } from "./name-ranges.js";
import { KEYS, type Table } from "./tables.js";
import { clipOf, setsIn } from "./written-clips.js";

const DEFAULT_VARIANTS = 6;

/** A row or a sound, ready to play. */
export interface ILayerClips<Row extends IFoleyClipSet = IFoleyRow> {
    /** The very object in `database.json`. */
    readonly row: Row;
    readonly database: FoleyDatabase;
    /** Strings turned to objects, and ranges expanded. */
    readonly clips: readonly IFoleyClip[];
    readonly choices: readonly IChoice[];
}

/** One thing that a row may play: a recording, or one variant of a recipe. */
export interface IChoice {
    readonly clip: IFoleyClip;
    /** Its place in `clips`. */
    readonly clipIndex: number;
    readonly variant: number;
    /** The clip's path as its database writes it, or a name for the variant. */
    readonly label: string;
    readonly weight: number;
}

export function compileClips<Row extends IFoleyClipSet>(database: FoleyDatabase, row: Row): ILayerClips<Row> {
    const clips = (row.clips ?? []).flatMap(expandClip);
    const keys = KEYS.flatMap((key) => (row as IFoleyRow)[key] || []).join("/") || "any";
    let recipes = 0;
    const choices = clips.flatMap((clip, clipIndex) =>
        Array.from({ length: variantsOf(clip) }, (_, variant) => ({
            clip,
            clipIndex,
            variant,
            label: clip.url ?? `synth:${clip.synth?.model}/${keys}#${++recipes}`,
            weight: (clip.weight ?? 1) / variantsOf(clip),
        })),
    );
    return { row, database, clips, choices };
}

/** Every row, lift and sound of a database. */
export function clipSetsOf(database: FoleyDatabase): { set: ILayerClips<IFoleyClipSet>; table: Table | "sounds" }[] {
    return Array.from(setsIn(database.json), ([set, table]) => ({ set: compileClips(database, set), table }));
}

/** How many takes a recipe gives. A recording counts as one. */
export function variantsOf({ synth, variants }: IFoleyClip): number {
    return synth ? (variants ?? (synth.model === "hit" || synth.model === "step" ? DEFAULT_VARIANTS : 1)) : 1;
}

function expandClip(written: string | IFoleyClip): IFoleyClip[] {
    const clip = clipOf(written);
    return clip.url?.includes("{") ? expandRanges(clip.url).map((url) => ({ ...clip, url })) : [clip];
}
