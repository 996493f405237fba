// The entry of the worker that analyses strikes. scripts/embed-worker.js bundles it into worker.generated.ts.
import { serveInOrder } from "../serve-jobs.js";
import { runJob } from "./run-job.js";

serveInOrder(runJob);
