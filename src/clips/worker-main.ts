// The worker's entry. scripts/embed-worker.js bundles it into worker.generated.ts.
import type { IJobRequest, JobReply } from "./job.js";
import { runJob } from "./run-job.js";
import { Priority, WorkQueue } from "./work-queue.js";

const queue = new WorkQueue(Priority.ahead);

function reply(message: JobReply, transfer: Transferable[] = []): void {
    self.postMessage(message, { transfer });
}

self.onmessage = ({ data: { id, priority, job } }: MessageEvent<IJobRequest>) => {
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
};

self.postMessage("started");
