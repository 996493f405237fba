// The entry of the worker for recipes. scripts/embed-worker.js bundles it into worker.generated.ts.
import { runJob } from "./run-job.js";
import { serveJobs } from "./serve-jobs.js";

serveJobs(runJob);
