import { checkRandomOrdersAsync } from "./random-orders.js";

/** Set FOLEY_RUNS for a longer hunt. */
const numRuns = Number(process.env.FOLEY_RUNS ?? 60);

test("many random orders of calls do no harm", () => checkRandomOrdersAsync({ seed: 8, numRuns }));
