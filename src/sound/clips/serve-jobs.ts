// A worker's end of the jobs. Only a worker may import it.
import type { IAudio, IJobRequest, JobReply, RunJob } from "./job.js";
import { finishNow } from "./blocks.js";

/** Answers each request with what `runAsync` gives or throws. If that is undefined, there is no answer. */
export function serve<Job>(runAsync: (request: IJobRequest<Job>) => Promise<IAudio[] | void>): void {
    const reply = (message: JobReply, transfer: Transferable[] = []): void => self.postMessage(message, { transfer });
    self.onmessage = async ({ data }: MessageEvent<IJobRequest<Job>>) => {
        const { id } = data;
        try {
            const results = await runAsync(data);
            if (results) {
                const buffers = results.flatMap(({ channels }) => channels.map(({ buffer }) => buffer));
                reply({ id, results }, buffers);
            }
        } catch (error) {
            reply({ id, error: error as Error });
        }
    };
    self.postMessage("started");
}

/** For jobs that are all equally urgent: each is finished before the next is read. */
export function serveInOrder<Job>(runJob: RunJob<Job, IAudio>): void {
    serve<Job>(async ({ job }) => job && finishNow(runJob(job)));
}
