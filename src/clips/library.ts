import { entryOf } from "../core/collections.js";
import type { IFoleyRecipeChanges } from "../core/recipe.js";
import { WeakCache } from "../core/weak-cache.js";
import { clipSetsOf, variantsOf } from "../database/clip-sets.js";
import type { FoleyDatabase } from "../database/database.js";
import type { IFoleyClip, IFoleyRow } from "../database/format.js";
import { clipUrl } from "../database/load.js";
import type { ClipUse, IClipSource } from "./clip.js";
import { Recording } from "./recordings.js";
import { Synthesiser } from "./synthesiser.js";

const USES_OF_TABLE: Readonly<Record<string, readonly ClipUse[]>> = {
    steps: ["attack"],
    hits: ["attack"],
    slides: ["texture"],
    rolls: ["texture"],
    sounds: ["whole", "loop"],
};

export interface IClipLibraryOptions {
    /** Offline, a take that is wanted is made at once, so that timing never decides what is heard. */
    readonly isOffline: boolean;
    readonly resolveUrl?: (path: string) => string;
    readonly reportError: (error: unknown) => void;
}

/** Finds the samples behind the clips that databases name. */
export class ClipLibrary {
    /** Object URLs that stand for clips which no server has yet, by the URL that each will have. */
    readonly localUrls = new Map<string, string>();
    private readonly synthesiser: Synthesiser;
    private readonly recordings = new WeakCache<Recording>();
    /** Never read: it keeps a database's recordings in memory for as long as the database is. */
    private readonly owners = new WeakMap<FoleyDatabase, Recording[]>();

    constructor(
        private readonly context: BaseAudioContext,
        private readonly options: IClipLibraryOptions,
    ) {
        this.synthesiser = new Synthesiser(context, options.isOffline);
    }

    /** `changes` apply to a recipe only. */
    sourceOf(database: FoleyDatabase, clip: IFoleyClip, use: ClipUse, changes?: IFoleyRecipeChanges): IClipSource {
        return clip.synth
            ? this.synthesiser.sourceOf({ ...clip.synth, ...changes }, variantsOf(clip), use)
            : this.recordingOf(database, clip, use);
    }

    /** Resolves when the database's clips are ready to play in any way. Never rejects: a bad clip is reported. */
    async loadAsync(database: FoleyDatabase): Promise<void> {
        const recordings: Recording[] = [];
        const ahead: { turn: number; make: () => void }[] = [];
        for (const { set, table } of clipSetsOf(database)) {
            const uses: readonly ClipUse[] =
                (set.row as IFoleyRow).loop && table === "steps" ? ["loop"] : USES_OF_TABLE[table];
            for (const clip of set.clips) {
                if (!clip.synth) {
                    recordings.push(...uses.map((use) => this.recordingOf(database, clip, use)));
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
        this.owners.set(database, recordings);
        await Promise.all(recordings.map(({ loaded }) => loaded));
    }

    endFrame(seconds: number): void {
        this.synthesiser.endFrame(seconds);
    }

    dispose(): void {
        this.localUrls.clear();
    }

    urlOf(database: FoleyDatabase, path: string): string {
        const url = clipUrl(database, path);
        try {
            return this.localUrls.get(url) ?? this.options.resolveUrl?.(url) ?? url;
        } catch (error) {
            this.options.reportError(error);
            return url;
        }
    }

    private recordingOf(database: FoleyDatabase, clip: IFoleyClip, use: ClipUse): Recording {
        const url = this.urlOf(database, clip.url!);
        const key = [url, clip.start, clip.end, clip.slice, use].join("\n");
        const { reportError } = this.options;
        return entryOf(this.recordings, key, () => new Recording(this.context, url, clip, use, false, reportError));
    }
}
