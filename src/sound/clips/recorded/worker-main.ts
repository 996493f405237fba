// The entry of the worker for recordings. scripts/embed-worker.js bundles it into worker.generated.ts.
import { serveInOrder } from "../serve-jobs.js";
import { runJob } from "./run-job.js";

serveInOrder(runJob);
