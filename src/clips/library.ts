import type { ClipUse, IClipSource } from "./clip.js";
import { Recording } from "./recordings.js";
import { Synthesiser } from "./synthesiser.js";
import type { Output } from "../output/output.js";
import { entryOf } from "../core/collections.js";
import type { IFoleyRecipeChanges } from "../core/recipe.js";
import { WeakCache } from "../core/weak-cache.js";
import { clipSetsOf, type ILayerClips } from "../database/clip-sets.js";
import type { FoleyDatabase } from "../database/database.js";
import type { IFoleyClip, IFoleyClipSet, IFoleyRow } from "../database/format.js";
import { clipUrl } from "../database/load.js";
import { variantsOf } from "../cues/picker.js";

const USES_OF_TABLE: Readonly<Record<string, readonly ClipUse[]>> = {
    steps: ["attack"],
    hits: ["attack"],
    slides: ["texture"],
    rolls: ["texture"],
    sounds: ["whole", "loop"],
};
export const NO_CHANGES: IFoleyRecipeChanges = Object.freeze({});

/** Finds the samples behind the clips that databases name. */
export class ClipLibrary {
    readonly synthesiser: Synthesiser;
    /** Object URLs that stand for clips which no server has yet, by the URL that each will have. */
    readonly localUrls = new Map<string, string>();
    private readonly recordings = new WeakCache<Recording>();
    /** Keeps a database's recordings through an edit, and lets them go with it. */
    private readonly recordingsOfDatabase = new WeakMap<FoleyDatabase, Recording[]>();
    private readonly sources = new WeakMap<object, WeakMap<IFoleyClip, Partial<Record<ClipUse, IClipSource>>>>();
    private readonly prepared = new WeakMap<object, Promise<unknown>>();
    private readonly recordingOfClip = new WeakMap<IFoleyClip, Recording>();

    constructor(
        private readonly output: Output,
        private readonly resolveUrl: ((path: string) => string) | undefined,
        private readonly reportError: (error: unknown) => void,
    ) {
        this.synthesiser = new Synthesiser(output.context, output.isOffline);
    }

    /** Loads the database's recordings, once for each version of it. Never rejects: a bad clip is reported. */
    prepareAsync(database: FoleyDatabase): Promise<unknown> {
        return entryOf(this.prepared, database.json, () => {
            const recordings = this.loadAll(database);
            this.recordingsOfDatabase.set(database, recordings);
            return Promise.all(recordings.map(({ loaded }) => loaded));
        });
    }

    hasFailed(clip: IFoleyClip): boolean {
        return this.recordingOfClip.get(clip)?.status === "failed";
    }

    /** `changes` are told apart by identity, so pass the same object for the same changes. */
    sourceOf(set: ILayerClips<IFoleyClipSet>, clip: IFoleyClip, use: ClipUse, changes: object): IClipSource {
        const byClip = entryOf(this.sources, clip.synth ? changes : NO_CHANGES, () => new WeakMap());
        const byUse = entryOf(byClip, clip, () => ({}));
        return (byUse[use] ??= clip.synth
            ? this.synthesiser.sourceOf({ ...clip.synth, ...changes }, variantsOf(clip), use)
            : this.load(set.database, clip, use, false));
    }

    private loadAll(database: FoleyDatabase): Recording[] {
        const loads: Recording[] = [];
        const ahead: { turn: number; make: () => void }[] = [];
        for (const { set, table } of clipSetsOf(database)) {
            const uses: readonly ClipUse[] =
                (set.row as IFoleyRow).loop && table === "steps" ? ["loop"] : USES_OF_TABLE[table];
            for (const clip of set.clips) {
                if (!clip.synth) {
                    loads.push(...uses.map((use, index) => this.load(database, clip, use, index > 0)));
                } else {
                    const { takes, makeAhead } = this.synthesiser.sourceOf(clip.synth, variantsOf(clip), uses[0]);
                    for (let take = 0; take < takes; take++) {
                        // Every recipe's first take, then the other contacts, which come many to a frame, then steps.
                        ahead.push({ turn: table === "steps" ? 100 * take : take, make: () => makeAhead(take) });
                    }
                }
            }
        }
        ahead.sort((a, b) => a.turn - b.turn).forEach(({ make }) => make());
        return loads;
    }

    private load(database: FoleyDatabase, clip: IFoleyClip, use: ClipUse, isLazy: boolean): Recording {
        const url = this.urlOf(database, clip.url!);
        const key = [url, clip.start, clip.end, clip.slice, use].join("\n");
        const recording = entryOf(
            this.recordings,
            key,
            () => new Recording(this.output.context, url, clip, use, isLazy, this.reportError),
        );
        this.recordingOfClip.set(clip, recording);
        return recording;
    }

    urlOf(database: FoleyDatabase, path: string): string {
        const url = clipUrl(database, path);
        try {
            return this.localUrls.get(url) ?? this.resolveUrl?.(url) ?? url;
        } catch (error) {
            this.reportError(error);
            return url;
        }
    }
}
