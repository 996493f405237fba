import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { knock, peak, RATE, toWav } from "../support/signals.js";
import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

async function visitAsync(folder, query) {
    const visit = await Visit.open(folder, { query, isRecorded: false });
    try {
        // Not `until`, which takes the browser's report of the refused worker for a fault.
        await visit.page.waitForFunction(() => Boolean(window.made));
        const made = await visit.evaluate(() => window.made);
        const closings = visit.page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve)));
        await visit.evaluate(() => window.dispose());
        await Promise.all(closings);
        return { ...made, logged: visit.errors };
    } finally {
        await visit.close();
    }
}

let folder;
beforeAll(async () => {
    folder = await buildPage("test/browser/pages/worker.ts");
    const walk = new Float32Array(2 * RATE);
    [0.1, 0.6, 1.1].forEach((time) => walk.set(knock(), Math.round(time * RATE)));
    writeFileSync(join(folder, "walk.wav"), toWav(walk));
});

test("the worker goes on to make the takes that nothing has asked for", async () => {
    const visit = await Visit.open(folder, { isRecorded: false });
    try {
        // Six takes of the recipe, and the recording.
        expect(await visit.until(() => window.countReplies?.() >= 7 && window.countReplies())).toBe(7);
    } finally {
        await visit.close();
    }
});

test("a worker makes the clips, and under a policy that forbids it the page makes the same samples", async () => {
    const free = await visitAsync(folder, "");
    expect(free).toMatchObject({ errors: [], logged: [], takes: [6, 3] });
    expect(free.replies).toBeGreaterThanOrEqual(2);
    expect(Math.min(...free.samples.map((samples) => peak(Float32Array.from(samples))))).toBeGreaterThan(0.05);

    const strict = await visitAsync(folder, "?strict");
    expect(strict).toMatchObject({ errors: [], replies: 0, takes: [6, 3] });
    // One for the worker of recipes, and one for that of recordings.
    expect(strict.logged).toEqual(Array(2).fill(expect.stringMatching(/Content Security Policy/i)));
    expect(strict.samples).toEqual(free.samples);
});

test("a surface's recording is analysed in a worker of its own, and gives the same hit without one", async () => {
    const strikeAsync = async (query) => {
        const visit = await Visit.open(folder, { query, isRecorded: false });
        try {
            await visit.page.waitForFunction(() => Boolean(window.made));
            const before = visit.page.workers().length;
            const samples = await visit.evaluate(() => window.strikeAsync());
            return { samples, started: visit.page.workers().length - before };
        } finally {
            await visit.close();
        }
    };
    const free = await strikeAsync("");
    expect(free.started).toBe(1);
    expect(peak(Float32Array.from(free.samples))).toBeGreaterThan(0.05);
    expect(await strikeAsync("?strict")).toEqual({ samples: free.samples, started: 0 });
});
