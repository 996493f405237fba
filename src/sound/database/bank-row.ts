import type { ClipUse, IClipSource, IRecordedSurface, StruckSound } from "../../core/clip.js";
import type { SoundKind } from "../../core/kinds.js";
import type { IMixRules } from "../../core/mix-rules.js";
import type { IFoleyRecipeChanges } from "../../core/recipe.js";
import type { IChoice, ILayerClips } from "./clip-sets.js";
import type { FoleyDatabase } from "./database.js";
import type { IFoleyClip, IFoleyClipSet } from "./format.js";

/** Finds the samples behind a clip. */
export interface IClipFinder {
    sourceOf(database: FoleyDatabase, clip: IFoleyClip, use: ClipUse, changes?: IFoleyRecipeChanges): IClipSource;
    surfaceOf(url: string): IRecordedSurface;
}

/** The surface's `recording`, from which a built-in row's sound is made. */
export interface IRowRecording {
    readonly url: string;
    /** Metres across the thing that was struck. */
    readonly size: number;
    readonly sound: StruckSound;
}

/** A row, a lift or a named sound, as one query plays it. */
export class BankRow<Row extends IFoleyClipSet = IFoleyClipSet> {
    /** Of a named sound. */
    name?: string;
    recording?: IRowRecording;
    private readonly sources: Partial<Record<ClipUse, IClipSource[]>> = {};

    constructor(
        readonly set: ILayerClips<Row>,
        readonly kind: SoundKind,
        readonly rules: IMixRules,
        /** What the query's state, condition and striker change in its recipes. */
        private readonly changes: IFoleyRecipeChanges | undefined,
        private readonly finder: IClipFinder | null,
    ) {}

    /** What is made from `recording`. Undefined without one, without audio, and unless its file has loaded. */
    get recorded(): IClipSource | undefined {
        const { recording, finder, changes } = this;
        return recording && finder?.surfaceOf(recording.url).sourceOf(recording.sound, changes);
    }

    /** Null without audio. */
    sourceOf({ clip, clipIndex }: IChoice, use: ClipUse): IClipSource | null {
        const { finder, set, changes } = this;
        return finder && ((this.sources[use] ??= [])[clipIndex] ??= finder.sourceOf(set.database, clip, use, changes));
    }
}
