import { entryOf } from "../../core/collections.js";
import type { IFoleyRecipe, IFoleyRecipeChanges } from "../../core/recipe.js";
import { WeakCache } from "../../core/weak-cache.js";
import { clipSetsOf, variantsOf } from "../database/clip-sets.js";
import type { FoleyDatabase } from "../database/database.js";
import type { IFoleyClip, IFoleyRow } from "../database/format.js";
import { clipUrl } from "../database/load.js";
import { OnDemand } from "../../core/on-demand.js";
import { ClipMaker } from "./clip-maker.js";
import type { ClipUse, IClipSource, IRecordedSurface } from "../../core/clip.js";
import { recordingsIn } from "../database/written-clips.js";
import type { IRecipeJob } from "./job.js";
import type { RecordedSurfaces } from "./struck/recorded-surfaces.js";
import { recipeKey, RecipeTakes, type IRecipeHost } from "./recipe-takes.js";
import { Recording, type IRecordingCut, type IRecordingHost } from "./recording.js";

const USES_OF_TABLE: Readonly<Record<string, readonly ClipUse[]>> = {
    steps: ["attack"],
    hits: ["attack"],
    slides: ["texture"],
    rolls: ["texture"],
    sounds: ["whole", "loop"],
};
/** A step that the game triggers plays such a row once. */
const USES_OF_WALKING_LOOP: readonly ClipUse[] = ["loop", "attack"];

const RECIPE_CODE = {
    worker: new OnDemand(() => import("./worker.generated.js")),
    inPlace: new OnDemand(() => import("./run-job.js")),
};
/** Fetched at the first recording, as many games have none. */
const RECORDING_CODE = {
    worker: new OnDemand(() => import("./recorded/worker.generated.js")),
    inPlace: new OnDemand(() => import("./recorded/run-job.js")),
};
const surfaceCode = new OnDemand(() => import("./struck/recorded-surfaces.js"));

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
    private readonly recipeHost: IRecipeHost & { readonly maker: ClipMaker<IRecipeJob> };
    private readonly recordingHost: IRecordingHost;
    private readonly recordings = new WeakCache<Recording>();
    private readonly recipes = new WeakCache<RecipeTakes>();
    private surfaces: RecordedSurfaces | undefined;
    /** Never read: it keeps a database's sources in memory for as long as the database is. */
    private readonly owners = new WeakMap<FoleyDatabase, unknown[]>();
    /** Resolves each `loadAsync` that is under way. */
    private readonly waiting = new Set<() => void>();

    constructor(
        context: BaseAudioContext,
        private readonly options: IClipLibraryOptions,
    ) {
        const maker = new ClipMaker(context, options.isOffline, RECIPE_CODE);
        const reportError = (error: unknown): void => void (maker.isDisposed || options.reportError(error));
        this.recipeHost = { maker, orders: new Map(), reportError };
        this.recordingHost = {
            maker: new ClipMaker(context, options.isOffline, RECORDING_CODE),
            localUrls: this.localUrls,
            loads: new Set(),
            locate: (url) => this.locate(url),
            recordingOf: (url, cut, use) => this.recordingOf(url, cut, use),
            reportError,
        };
        maker.startAsync().catch(reportError);
    }

    /** Equal content gives the same source, which stays valid for good. `changes` apply to a recipe only. */
    sourceOf(database: FoleyDatabase, clip: IFoleyClip, use: ClipUse, changes?: IFoleyRecipeChanges): IClipSource {
        const source = this.unchangedSourceOf(database, clip, use);
        return source instanceof RecipeTakes && changes
            ? this.takesOf({ ...clip.synth!, ...changes }, source.takes, use, source)
            : source;
    }

    /** Undefined until `loadAsync` has fetched the code for it. */
    surfaceOf(url: string): IRecordedSurface | undefined {
        return this.surfaces?.at(url);
    }

    /** Resolves when the database's clips are ready to play in any way. Never rejects: a bad clip is reported. */
    async loadAsync(database: FoleyDatabase): Promise<void> {
        const { maker, reportError } = this.recipeHost;
        if (maker.isDisposed) {
            return;
        }
        const sources = clipSetsOf(database).flatMap(({ set, table }) => {
            const uses = table === "steps" && (set.row as IFoleyRow).loop ? USES_OF_WALKING_LOOP : USES_OF_TABLE[table];
            return set.clips.flatMap((clip) => uses.map((use) => this.unchangedSourceOf(database, clip, use)));
        });
        const owned: unknown[] = [sources];
        this.owners.set(database, owned);
        const loads = Promise.all([
            maker.startAsync(),
            ...sources.map((source) => source.loadAsync()),
            ...recordingsIn(database.json).map((path) => this.loadSurfaceAsync(clipUrl(database, path), owned)),
        ]);
        await new Promise<void>((resolve) => {
            this.waiting.add(resolve);
            void loads.catch(reportError).then(() => {
                this.waiting.delete(resolve);
                resolve();
            });
        });
    }

    endFrame(seconds: number): void {
        this.recipeHost.maker.endFrame(seconds);
        this.surfaces?.maker.endFrame(seconds);
    }

    /** Aborts requests, ends the workers, frees the recordings, and resolves every `loadAsync`. */
    dispose(): void {
        this.recipeHost.maker.dispose();
        this.recordingHost.maker.dispose();
        this.surfaces?.dispose();
        this.recordingHost.loads.forEach((request) => request.abort());
        this.recordings.values().forEach((recording) => recording.dispose());
        this.waiting.forEach((resolve) => resolve());
    }

    /** The URL from which a path written in `database` is fetched. */
    urlOf(database: FoleyDatabase, path: string): string {
        return this.locate(clipUrl(database, path));
    }

    private async loadSurfaceAsync(url: string, owned: unknown[]): Promise<void> {
        const { RecordedSurfaces } = await surfaceCode.loadAsync();
        const surface = (this.surfaces ??= new RecordedSurfaces(this.recordingHost)).at(url);
        owned.push(surface);
        await surface.loadAsync();
    }

    private locate(url: string): string {
        try {
            return this.localUrls.get(url) ?? this.options.resolveUrl?.(url) ?? url;
        } catch (error) {
            this.options.reportError(error);
            return url;
        }
    }

    private unchangedSourceOf(database: FoleyDatabase, clip: IFoleyClip, use: ClipUse): Recording | RecipeTakes {
        if (clip.synth) {
            return this.takesOf(clip.synth, variantsOf(clip), use);
        }
        return this.recordingOf(clipUrl(database, clip.url!), clip, use);
    }

    private recordingOf(url: string, cut: IRecordingCut, use: ClipUse): Recording {
        const key = [url, cut.start, cut.end, cut.loopStart, cut.loopEnd, cut.slice, use].join("\n");
        return entryOf(this.recordings, key, () => new Recording(this.recordingHost, url, cut, use));
    }

    private takesOf(recipe: IFoleyRecipe, takes: number, use: ClipUse, original?: RecipeTakes): RecipeTakes {
        const key = `${use} ${takes} ${recipeKey(recipe, use)}`;
        return entryOf(this.recipes, key, () => new RecipeTakes(this.recipeHost, recipe, takes, use, original));
    }
}
