import type { IAudio, IJobRequest, JobReply } from "./job.js";
import type { Priority } from "./work-queue.js";

/** Milliseconds after which a worker that has neither started nor failed is given up. */
const START_TIMEOUT_MS = 5000;

interface IPendingJob {
    resolve(results: IAudio[]): void;
    reject(reason: unknown): void;
}

/** The main thread's end of a worker. */
export class JobWorker {
    private readonly pending = new Map<string, IPendingJob>();

    /** Rejects where there is no `Worker`, or a content security policy forbids this one. */
    static async startAsync(source: string): Promise<JobWorker> {
        // A string and a Blob URL need nothing from the game's bundler or server.
        const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
        let timer: ReturnType<typeof setTimeout> | undefined;
        try {
            const worker = new Worker(url, { name: "babylon-foley" });
            // A policy's refusal comes as an event. Samples sent before it would be lost, so wait for a first message.
            await new Promise((resolve, reject) => {
                const giveUp = (): void => {
                    worker.terminate();
                    reject(new Error("The worker did not start."));
                };
                worker.onmessage = resolve;
                worker.onerror = giveUp;
                timer = setTimeout(giveUp, START_TIMEOUT_MS);
            });
            return new JobWorker(worker);
        } finally {
            clearTimeout(timer);
            URL.revokeObjectURL(url);
        }
    }

    private constructor(private readonly worker: Worker) {
        worker.onerror = null;
        worker.onmessage = ({ data }: MessageEvent<JobReply>) => {
            const job = this.pending.get(data.id);
            this.pending.delete(data.id);
            if ("results" in data) {
                job?.resolve(data.results);
            } else {
                job?.reject(data.error);
            }
        };
    }

    runAsync(id: string, job: object, priority: Priority, transfer: Transferable[]): Promise<IAudio[]> {
        return new Promise((resolve, reject) => {
            this.send({ id, priority, job }, transfer);
            this.pending.set(id, { resolve, reject });
        });
    }

    promote(id: string, priority: Priority): void {
        this.send({ id, priority }, []);
    }

    terminate(reason: unknown): void {
        this.worker.terminate();
        this.pending.forEach((job) => job.reject(reason));
        this.pending.clear();
    }

    private send(request: IJobRequest<object>, transfer: Transferable[]): void {
        this.worker.postMessage(request, transfer);
    }
}
