// The entry of the worker for recorded surfaces. scripts/embed-worker.js bundles it into worker.generated.ts.
import { serveJobs } from "../serve-jobs.js";
import { runJob } from "./run-job.js";

serveJobs(runJob);
