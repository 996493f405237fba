// What the built-in sounds cost Chromium's main thread, from a cold start.
import { buildPage } from "../test/browser/harness/site.js";
import { Visit } from "../test/browser/harness/visit.js";
import { quantile } from "../test/support/random.js";
import { openBenchAsync } from "./support/page.js";
import type { IRow } from "./support/rows.js";

export async function measureAsync(): Promise<IRow[]> {
    const visit = await Visit.open(await buildPage("bench/pages/synthesis.ts"), { isRecorded: false });
    try {
        const { call, time } = await openBenchAsync(visit);
        const creation = (await time("createAsync")) / 1000;
        // The context starts a moment after it is made.
        await new Promise((resolve) => setTimeout(resolve, 300));
        const hits = await call("hitAsync");
        const steps = await call("stepAsync");
        const frames = [...hits.times, ...steps.times];
        const times = frames.map(({ whole }) => whole);
        const longestSynthesis = Math.max(...frames.map(({ synthesis }) => synthesis));
        const late = ({ outcomes }) => outcomes.filter((outcome) => outcome !== "played").length;
        return [
            { name: "CreateFoleyAsync with a new audio engine, ms of CPU", figure: creation, atMost: 100 },
            { name: "Surfaces hit", figure: hits.outcomes.length, atLeast: 16 },
            { name: "First hits that did not sound in their own frame", figure: late(hits), atMost: 0 },
            {
                name: `Of ${steps.outcomes.length} new kinds of step, those not in their own frame`,
                figure: late(steps),
            },
            { name: "A frame from 2 s on, median ms", figure: quantile(times, 0.5) },
            { name: "A frame from 2 s on, 99th percentile, ms", figure: quantile(times, 0.99) },
            { name: "The longest frame from 2 s on, ms", figure: Math.max(...times) },
            { name: "The most synthesis in one frame from 2 s on, ms", figure: longestSynthesis, atMost: 8 },
            { name: "The cache at its fullest, MB", figure: steps.mostBytes / 1e6, atMost: 32 },
            { name: "Errors", figure: visit.errors.length, atMost: 0 },
        ];
    } finally {
        await visit.close();
    }
}
