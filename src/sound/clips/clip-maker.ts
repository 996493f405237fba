import type { OnDemand } from "../../core/on-demand.js";
import { clamp } from "../../core/range.js";
import type { Work } from "../synth/take.js";
import { finishNow } from "./blocks.js";
import { toClips } from "./buffers.js";
import type { IClip } from "../../core/clip.js";
import { JobWorker } from "./job-worker.js";
import type { IPreparedTake, IRecipeJob, IRecordingJob, RunJob } from "./job.js";
import { Priority, WorkQueue } from "./work-queue.js";

/** Without a worker, takes are made ahead in this share of each frame's time, within these bounds in milliseconds. */
const AHEAD_SHARE = 0.06;
const LEAST_AHEAD_MS = 1;
const MOST_AHEAD_MS = 4;

/** The code for one kind of job. The worker's source holds the same code as `inPlace`, so a game fetches only one. */
export interface IJobCode<Job> {
    readonly worker: OnDemand<{ WORKER_SOURCE: string }>;
    readonly inPlace: OnDemand<{ runJob: RunJob<Job> }>;
}

/** Turns jobs into clips: in a worker if one starts, or else on this thread, in slices. */
export class ClipMaker<Job extends IRecipeJob | IRecordingJob> {
    private readonly queue = new WorkQueue(Priority.loading);
    private readonly lifetime = new AbortController();
    private starting: Promise<void> | null = null;
    private worker: JobWorker | null = null;
    private runInPlace: RunJob<Job> | null = null;
    private lastId = 0;

    constructor(
        readonly context: BaseAudioContext,
        readonly isOffline: boolean,
        private readonly code: IJobCode<Job>,
    ) {}

    get isDisposed(): boolean {
        return this.lifetime.signal.aborted;
    }

    /** Resolves when jobs can run. Rejects if their code cannot be fetched, and the next call tries again. */
    startAsync(): Promise<void> {
        return (this.starting ??= this.chooseThreadAsync().catch((cause: unknown) => {
            this.starting = null;
            throw new Error("Foley cannot fetch its code for preparing sounds. Check the network.", { cause });
        }));
    }

    /** Give an `id` to `promote` the job later. */
    async makeAsync(job: Job, priority: Priority, id?: string): Promise<IClip[]> {
        const copying = toClips(this.context, await this.runAsync(job, priority, id));
        // A recipe's take is a few seconds at most, and cheaper to copy than to schedule.
        return "recipe" in job ? finishNow(copying) : this.inSlicesAsync(copying);
    }

    /** What the job gives, as plain data. */
    async runAsync(job: Job, priority: Priority, id = this.nextId()): Promise<IPreparedTake[]> {
        await this.startAsync();
        this.lifetime.signal.throwIfAborted();
        const samples = "channels" in job ? job.channels.map(({ buffer }) => buffer) : [];
        return (
            this.worker?.runAsync(id, job, priority, samples) ??
            this.queue.addAsync(id, this.runInPlace!(job), priority)
        );
    }

    /** Null if a worker does the jobs, or before `startAsync` has resolved. */
    makeNow(job: Job): IClip[] | null {
        return this.runInPlace && finishNow(toClips(this.context, finishNow(this.runInPlace(job))));
    }

    promote(id: string, priority: Priority): void {
        // Waits as `makeAsync` does, so that it cannot overtake the job. That call reports a failure.
        this.starting?.then(
            () => (this.worker ?? this.queue).promote(id, priority),
            () => undefined,
        );
    }

    /** For long work that only this thread can do. */
    async inSlicesAsync<Result>(work: Work<Result>): Promise<Result> {
        this.lifetime.signal.throwIfAborted();
        return this.queue.addAsync(this.nextId(), work, Priority.loading);
    }

    endFrame(seconds: number): void {
        if (this.runInPlace) {
            this.queue.runFor(clamp(1000 * seconds * AHEAD_SHARE, LEAST_AHEAD_MS, MOST_AHEAD_MS), Priority.ahead);
        }
    }

    dispose(): void {
        this.lifetime.abort();
        this.queue.rejectAll(this.lifetime.signal.reason);
        this.worker?.terminate(this.lifetime.signal.reason);
    }

    private async chooseThreadAsync(): Promise<void> {
        if (!this.isOffline) {
            const starting = this.code.worker
                .loadAsync()
                .then(({ WORKER_SOURCE }) => JobWorker.startAsync(WORKER_SOURCE));
            this.worker = await starting.catch(() => null);
        }
        if (this.isDisposed) {
            this.dispose();
        } else if (!this.worker) {
            const { runJob } = await this.code.inPlace.loadAsync();
            this.runInPlace = runJob;
        }
    }

    private nextId(): string {
        return String(++this.lastId);
    }
}
