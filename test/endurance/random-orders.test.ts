import { checkRandomOrdersAsync } from "./random-orders.js";

test("a few random orders of calls do no harm", () => checkRandomOrdersAsync({ seed: 8, numRuns: 20 }));
