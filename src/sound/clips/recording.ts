import type { ClipUse, IClip, IClipSource } from "../../core/clip.js";
import { UnansweredError } from "../../core/download.js";
import { OnDemand } from "../../core/on-demand.js";
import type { JobRunner } from "./job-runner.js";
import type { IAudio, IPreparedTake, IRecordingJob, RecordingCut } from "./job.js";
import type { AudioFile } from "./recorded/audio-file.js";
import { toClip } from "./to-clip.js";
import { Priority } from "./work-queue.js";

/** Seconds from which a recording is held only once. Half a minute of stereo takes 11 MB. */
const LONG_SECONDS = 30;

const fileCode = new OnDemand(() => import("./recorded/audio-file.js"));

/** What all the recordings of a library share. */
export interface IRecordingHost {
    readonly context: BaseAudioContext;
    readonly runner: JobRunner<IRecordingJob, IAudio>;
    readonly localUrls: ReadonlyMap<string, string>;
    /** The loads under way, for the library to abort. */
    readonly loads: Set<AbortController>;
    /** The URL to fetch for a clip's own. */
    locate(url: string): string;
    /** The one recording of this cut for this use. */
    recordingOf(url: string, cut: RecordingCut, use: ClipUse): Recording;
    reportError(error: unknown): void;
}

/** One cut of a file, made ready for one use. */
export class Recording implements IClipSource {
    /** A retry leaves it as it is, so that the row's other clips go on playing. */
    private outcome: IClipSource["status"] = "loading";
    private clips: IClip[] = [];
    private latest: { readonly request: AbortController; readonly done: Promise<void>; localUrl?: string } | undefined;
    /** Held so that other cuts and other scenes find it. A long one is let go after loading. */
    private file: AudioFile | undefined;

    constructor(
        private readonly host: IRecordingHost,
        private readonly url: string,
        private readonly cut: RecordingCut,
        readonly use: ClipUse,
    ) {}

    /** Asking starts the first load, for a clip or a use that no loaded database named. */
    get status(): IClipSource["status"] {
        if (!this.latest) {
            void this.loadAsync();
        }
        return this.outcome;
    }

    get takes(): number {
        return this.clips.length || 1;
    }

    take(index: number): IClip | null {
        return this.status === "ready" ? (this.clips[index] ?? null) : null;
    }

    /** Never rejects. Loads again after a failure, or when a local file has taken this one's place. */
    loadAsync(): Promise<void> {
        const { latest, host } = this;
        const isCurrent = latest && latest.localUrl === host.localUrls.get(this.url);
        return isCurrent && (this.outcome === "ready" || host.loads.has(latest.request))
            ? latest.done
            : this.restartAsync();
    }

    /** Frees the samples, which a game's handles and databases would otherwise keep. */
    dispose(): void {
        this.clips = [];
        this.file = undefined;
    }

    /** Makes its clips from what the host's runner gave. */
    protected async keepAsync(results: readonly IAudio[]): Promise<IClip[]> {
        const { context, runner } = this.host;
        return Promise.all(results.map((take) => runner.inSlicesAsync(toClip(context, take as IPreparedTake))));
    }

    private restartAsync(): Promise<void> {
        const replaced = this.latest;
        const request = new AbortController();
        const done = this.attemptAsync(request);
        this.latest = { request, done, localUrl: this.host.localUrls.get(this.url) };
        replaced?.request.abort();
        return done;
    }

    private async attemptAsync(request: AbortController): Promise<void> {
        const { host } = this;
        if (host.runner.isDisposed) {
            this.outcome = "failed";
            return;
        }
        const url = host.locate(this.url);
        host.loads.add(request);
        try {
            const clips = await this.prepareAsync(url, request.signal);
            request.signal.throwIfAborted();
            this.clips = clips;
            this.outcome = "ready";
        } catch (cause) {
            if (this.latest?.request !== request) {
                // Whoever waits for a replaced load waits for the one that replaced it.
                await this.latest?.done;
                return;
            }
            // A request may be queued behind the game's own files for any time. Loads stop waiting, and it is made again.
            const isLate = cause instanceof UnansweredError;
            // A loop that is played meanwhile waits for it.
            this.outcome = isLate && this.use === "loop" ? "loading" : "failed";
            if (!request.signal.aborted) {
                const message = `Cannot play the clip ${url}${isLate ? " yet" : ""}: ${(cause as Error).message}.`;
                host.reportError(new Error(message, { cause }));
            }
            if (isLate) {
                void this.restartAsync();
            }
        } finally {
            host.loads.delete(request);
        }
    }

    private async prepareAsync(url: string, signal: AbortSignal): Promise<IClip[]> {
        const { context, runner } = this.host;
        const { start = 0, end = Infinity, slice } = this.cut;
        const [{ AudioFile, cutFile }] = await Promise.all([fileCode.loadAsync(), runner.startAsync()]);
        signal.throwIfAborted();
        this.file = AudioFile.at(context, url);
        const decoded = await this.file.readAsync(signal);
        const { duration } = decoded.buffer;
        if (duration > LONG_SECONDS) {
            this.file = undefined;
        }
        if (this.use === "whole" && !slice && Math.min(end, duration) - start > LONG_SECONDS) {
            const shared = await this.shareLoopAsync();
            if (shared) {
                return shared;
            }
        }
        const report = (fault: string): void => this.host.reportError(new Error(`In the clip ${url}, ${fault}.`));
        const job = await runner.inSlicesAsync(cutFile(decoded, this.cut, this.use, report));
        return this.keepAsync(await runner.runAsync(job, Priority.loading));
    }

    /**
     * A named sound may be played once or looped. A long one plays the loop's samples both ways, unless it has loop
     * points: their seam would click if it were played through.
     */
    private async shareLoopAsync(): Promise<IClip[] | null> {
        const loop = this.host.recordingOf(this.url, this.cut, "loop");
        await loop.loadAsync();
        return loop.outcome === "ready" && !loop.clips[0]?.loop ? loop.clips : null;
    }
}
