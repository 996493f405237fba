// The entry of the worker for recipes. scripts/embed-worker.js bundles it into worker.generated.ts.
import type { IRecipeJob } from "./job.js";
import { runJob } from "./run-job.js";
import { serve } from "./serve-jobs.js";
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

serve<IRecipeJob>(async ({ id, priority, job }) => {
    if (!job) {
        return queue.promote(id, priority);
    }
    const done = queue.addAsync(id, runJob(job), priority);
    if (!isPacing) {
        paceAhead();
    }
    return done;
});
