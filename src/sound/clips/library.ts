import type { ClipUse, IClipSource } from "../../core/clip.js";
import { entryOf } from "../../core/collections.js";
import { OnDemand } from "../../core/on-demand.js";
import type { IFoleyRecipe, IFoleyRecipeChanges } from "../../core/recipe.js";
import { WeakCache } from "../../core/weak-cache.js";
import { clipSetsOf, variantsOf } from "../database/clip-sets.js";
import type { FoleyDatabase } from "../database/database.js";
import type { IFoleyClip, IFoleyRow } from "../database/format.js";
import { clipUrl } from "../database/load.js";
import { recordingsIn } from "../database/written-clips.js";
import { JobRunner } from "./job-runner.js";
import type { RecordingCut } from "./job.js";
import { type IRecipeHost, recipeKey, RecipeTakes } from "./recipe-takes.js";
import { RecordedSurface } from "./recorded-surface.js";
import { type IRecordingHost, Recording } from "./recording.js";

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
/** Fetched at the first surface that has a `recording`. */
const STRIKE_CODE = {
    worker: new OnDemand(() => import("./struck/worker.generated.js")),
    inPlace: new OnDemand(() => import("./struck/run-job.js")),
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
    private readonly recipeHost: IRecipeHost;
    private readonly recordingHost: IRecordingHost;
    private readonly strikeHost: IRecordingHost;
    private readonly recordings = new WeakCache<Recording>();
    private readonly recipes = new WeakCache<RecipeTakes>();
    private readonly surfaces = new WeakCache<RecordedSurface>();
    /** Never read: it keeps a database's sources in memory for as long as the database is. */
    private readonly owners = new WeakMap<FoleyDatabase, IClipSource[]>();
    /** Resolves each `loadAsync` that is under way. */
    private readonly waiting = new Set<() => void>();

    constructor(
        context: BaseAudioContext,
        private readonly options: IClipLibraryOptions,
    ) {
        const runner = new JobRunner(options.isOffline, RECIPE_CODE);
        const reportError = (error: unknown): void => void (runner.isDisposed || options.reportError(error));
        this.recipeHost = { context, runner, orders: new Map(), reportError };
        this.recordingHost = {
            context,
            runner: new JobRunner(options.isOffline, RECORDING_CODE),
            localUrls: this.localUrls,
            loads: new Set(),
            locate: (url) => this.locate(url),
            recordingOf: (url, cut, use) => this.recordingOf(url, cut, use),
            reportError,
        };
        this.strikeHost = { ...this.recordingHost, runner: new JobRunner(options.isOffline, STRIKE_CODE) };
        runner.startAsync().catch(reportError);
    }

    /** Equal content gives the same source, which stays valid for good. `changes` apply to a recipe only. */
    sourceOf(database: FoleyDatabase, clip: IFoleyClip, use: ClipUse, changes?: IFoleyRecipeChanges): IClipSource {
        const source = this.unchangedSourceOf(database, clip, use);
        return source instanceof RecipeTakes && changes
            ? this.takesOf({ ...clip.synth!, ...changes }, source.takes, use, source)
            : source;
    }

    surfaceOf(url: string): RecordedSurface {
        return entryOf(this.surfaces, url, () => new RecordedSurface(this.strikeHost, this.recipeHost, url));
    }

    /** Resolves when the database's clips are ready to play in any way. Never rejects: a bad clip is reported. */
    async loadAsync(database: FoleyDatabase): Promise<void> {
        const { runner, reportError } = this.recipeHost;
        if (runner.isDisposed) {
            return;
        }
        const sources = clipSetsOf(database).flatMap(({ set, table }) => {
            const uses = table === "steps" && (set.row as IFoleyRow).loop ? USES_OF_WALKING_LOOP : USES_OF_TABLE[table];
            return set.clips.flatMap((clip) => uses.map((use) => this.unchangedSourceOf(database, clip, use)));
        });
        sources.push(...recordingsIn(database.json).map((path) => this.surfaceOf(clipUrl(database, path))));
        this.owners.set(database, sources);
        const loads = Promise.all([runner.startAsync(), ...sources.map((source) => source.loadAsync())]);
        await new Promise<void>((resolve) => {
            this.waiting.add(resolve);
            void loads.catch(reportError).then(() => {
                this.waiting.delete(resolve);
                resolve();
            });
        });
    }

    endFrame(seconds: number): void {
        this.recipeHost.runner.endFrame(seconds);
    }

    /** Aborts requests, ends the workers, frees the recordings, and resolves every `loadAsync`. */
    dispose(): void {
        [this.recipeHost, this.recordingHost, this.strikeHost].forEach(({ runner }) => runner.dispose());
        this.recordingHost.loads.forEach((request) => request.abort());
        [...this.recordings.values(), ...this.surfaces.values()].forEach((recording) => recording.dispose());
        this.waiting.forEach((resolve) => resolve());
    }

    /** The URL from which a path written in `database` is fetched. */
    urlOf(database: FoleyDatabase, path: string): string {
        return this.locate(clipUrl(database, path));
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

    private recordingOf(url: string, cut: RecordingCut, use: ClipUse): Recording {
        const key = [url, cut.start, cut.end, cut.loopStart, cut.loopEnd, cut.slice, use].join("\n");
        return entryOf(this.recordings, key, () => new Recording(this.recordingHost, url, cut, use));
    }

    private takesOf(recipe: IFoleyRecipe, takes: number, use: ClipUse, original?: RecipeTakes): RecipeTakes {
        const key = `${use} ${takes} ${recipeKey(recipe, use)}`;
        return entryOf(this.recipes, key, () => new RecipeTakes(this.recipeHost, recipe, takes, use, original));
    }
}
