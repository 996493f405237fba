import type { OnDemand } from "../../core/on-demand.js";
import { clamp } from "../../core/range.js";
import type { Work } from "../synth/take.js";
import { finishNow } from "./blocks.js";
import { JobWorker } from "./job-worker.js";
import type { IAudio, IRecipeJob, RunJob } from "./job.js";
import { Priority, WorkQueue } from "./work-queue.js";

/** Without a worker, takes are made ahead in this share of each frame's time, within these bounds in milliseconds. */
const AHEAD_SHARE = 0.06;
const LEAST_AHEAD_MS = 1;
const MOST_AHEAD_MS = 4;

/** The code for one kind of job. The worker's source holds the same code as `inPlace`, so a game fetches only one. */
export interface IJobCode<Job, Result extends IAudio> {
    readonly worker: OnDemand<{ WORKER_SOURCE: string }>;
    readonly inPlace: OnDemand<{ runJob: RunJob<Job, Result> }>;
}

/** Runs one kind of job: in a worker if one starts, or else on this thread, in slices. */
export class JobRunner<Job extends IRecipeJob | IAudio, Result extends IAudio> {
    private readonly queue = new WorkQueue(Priority.loading);
    private readonly lifetime = new AbortController();
    private starting: Promise<void> | null = null;
    private worker: JobWorker | null = null;
    private runInPlace: RunJob<Job, Result> | null = null;
    private lastId = 0;

    constructor(
        readonly isOffline: boolean,
        private readonly code: IJobCode<Job, Result>,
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
    async runAsync(job: Job, priority: Priority, id = this.nextId()): Promise<Result[]> {
        await this.startAsync();
        this.lifetime.signal.throwIfAborted();
        const samples = "channels" in job ? job.channels.map(({ buffer }) => buffer) : [];
        return (
            (this.worker?.runAsync(id, job, priority, samples) as Promise<Result[]> | undefined) ??
            this.queue.addAsync(id, this.runInPlace!(job), priority)
        );
    }

    /** Null if a worker does the jobs, or before `startAsync` has resolved. */
    runNow(job: Job): Result[] | null {
        return this.runInPlace && finishNow(this.runInPlace(job));
    }

    promote(id: string, priority: Priority): void {
        // Waits as `runAsync` does, so that it cannot overtake the job. That call reports a failure.
        this.starting?.then(
            () => (this.worker ?? this.queue).promote(id, priority),
            () => undefined,
        );
    }

    /** For long work that only this thread can do. */
    async inSlicesAsync<Value>(work: Work<Value>): Promise<Value> {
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
