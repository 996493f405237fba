// The pile in Chromium, with running audio. All the main thread's CPU time counts: callbacks and garbage too.
import { buildPage } from "../test/browser/harness/site.js";
import { Visit } from "../test/browser/harness/visit.js";
import { openBenchAsync } from "./support/page.js";
import { median, medianRatio } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const BODIES = 1000;
const FRAMES = 12;
const ROUNDS = 24;
const WARM_UP_ROUNDS = 4;

export async function measureAsync(): Promise<IRow[]> {
    const visit = await Visit.open(await buildPage("bench/pages/pile.ts"), { isRecorded: false });
    try {
        const { call, time } = await openBenchAsync(visit);
        await call("createAsync", BODIES);
        const times = { observed: [] as number[], heard: [] as number[] };
        for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
            for (const name of round % 2 ? ["heard", "observed"] : ["observed", "heard"]) {
                await call("stir", name);
                times[name].push((await time("runAsync", name, FRAMES)) / 1000 / FRAMES);
            }
        }
        const [observed, heard] = [times.observed, times.heard].map((rounds) => rounds.slice(WARM_UP_ROUNDS));
        const { played, errors, isRunning, isSame } = await call("report");
        return [
            { name: "An empty observer on every body, ms per frame", figure: median(observed) },
            { name: "Foley with running audio, ms per frame", figure: median(heard) },
            { name: "Foley with audio ÷ empty observers", figure: medianRatio(heard, observed), atMost: 1.45 },
            { name: "The audio context runs", figure: isRunning },
            { name: "Every body ends where it does without Foley", figure: isSame },
            { name: "Sounds played", figure: played, atLeast: 100 },
            { name: "Errors", figure: errors + visit.errors.length, atMost: 0 },
        ];
    } finally {
        await visit.close();
    }
}
