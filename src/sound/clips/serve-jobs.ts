// A worker's end of the jobs. Only a worker may import it.
import type { IJobRequest, JobReply, RunJob } from "./job.js";
import { Priority, WorkQueue } from "./work-queue.js";

/** Milliseconds of work, then of rest, for takes that may never play: each costs the game's thread a copy. */
const AHEAD_MS = 3;
const REST_MS = 12;

const queue = new WorkQueue(Priority.soon);
let isPacing = false;

function paceAhead(): void {
    isPacing = !queue.isEmpty;
    if (isPacing) {
        setTimeout(() => {
            queue.runFor(AHEAD_MS, Priority.ahead);
            paceAhead();
        }, REST_MS);
    }
}

function reply(message: JobReply, transfer: Transferable[] = []): void {
    self.postMessage(message, { transfer });
}

export function serveJobs<Job>(runJob: RunJob<Job>): void {
    self.onmessage = ({ data }: MessageEvent<IJobRequest<Job>>) => accept(data, runJob);
    self.postMessage("started");
}

function accept<Job>({ id, priority, job }: IJobRequest<Job>, runJob: RunJob<Job>): void {
    if (!job) {
        queue.promote(id, priority);
        return;
    }
    queue
        .addAsync(id, runJob(job), priority)
        .then((takes) => {
            const buffers = takes.flatMap(({ channels }) => channels.map(({ buffer }) => buffer));
            reply({ id, takes }, buffers);
        })
        .catch((error: Error) => reply({ id, error }));
    if (!isPacing) {
        paceAhead();
    }
}
