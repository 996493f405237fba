// What the built-in sounds cost Chromium's main thread, from a cold start.
import { buildPage } from "../test/browser/harness/site.js";
import { Visit } from "../test/browser/harness/visit.js";
import { quantile } from "../test/support/random.js";
import { openBenchAsync } from "./support/page.js";
import type { IRow } from "./support/rows.js";

export async function measureAsync(): Promise<IRow[]> {
    const visit = await Visit.open(await buildPage("bench/pages/synthesis.ts"), { isRecorded: false });
    try {
        const rows = await measureBuiltInAsync(await openBenchAsync(visit));
        return [...rows, { name: "Errors", figure: visit.errors.length, atMost: 0 }];
    } finally {
        await visit.close();
    }
}

async function measureBuiltInAsync({ call, time }): Promise<IRow[]> {
    const start = performance.now();
    const creation = (await time("createAsync")) / 1000;
    const wait = performance.now() - start;
    // The context starts a moment after it is made.
    await new Promise((resolve) => setTimeout(resolve, 300));
    const hits = await call("hitAsync");
    const steps = await call("stepAsync");
    const times = [...hits.times, ...steps.times];
    const late = ({ outcomes }) => outcomes.filter((outcome) => outcome !== "played").length;
    return [
        { name: "CreateFoleyAsync with a new audio engine, ms of CPU", figure: creation, atMost: 100 },
        { name: "CreateFoleyAsync, ms until it resolves", figure: wait },
        { name: "Surfaces hit", figure: hits.outcomes.length, atLeast: 16 },
        { name: "First hits that did not sound in their own frame", figure: late(hits), atMost: 0 },
        { name: "New kinds of step", figure: steps.outcomes.length, atLeast: 960 },
        { name: "Those not in their own frame, %", figure: (100 * late(steps)) / steps.outcomes.length, atMost: 1 },
        { name: "A frame, median ms", figure: quantile(times, 0.5) },
        { name: "A frame, 99th percentile, ms", figure: quantile(times, 0.99), atMost: 4 },
        { name: "The longest frame, ms", figure: Math.max(...times) },
        { name: "The cache at its fullest, MB", figure: steps.mostBytes / 1e6, atMost: 32 },
    ];
}
