// What the built-in sounds, from a cold start, and a ten-minute recording cost Chromium's main thread.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { buildPage } from "../test/browser/harness/site.js";
import { Visit } from "../test/browser/harness/visit.js";
import { encode } from "../test/support/encode.js";
import { quantile } from "../test/support/random.js";
import { knock, RATE, toWavAt } from "../test/support/signals.js";
import { openBenchAsync } from "./support/page.js";
import type { IRow } from "./support/rows.js";

const LONG_SECONDS = 600;
const LONG_FORMATS = ["wav", "mp3", "ogg", "flac"];

export async function measureAsync(): Promise<IRow[]> {
    const folder = await buildPage("bench/pages/synthesis.ts");
    const rows = await inPageAsync(folder, "", measureBuiltInAsync);
    const files = LONG_FORMATS.map((format) => `long.${format}`);
    const [wav, ...compressed] = files.map((file) => join(folder, file));
    writeFileSync(wav, createLongWalk());
    compressed.forEach((path) => encode(wav, path));
    for (const file of files) {
        for (const query of ["", "?no-worker"]) {
            const label = `Ten minutes in ${file}, ${query ? "no worker" : "worker"}`;
            rows.push(...(await inPageAsync(folder, query, (bench) => measureLongAsync(bench, file, label))));
        }
    }
    const decoding = async ({ call }) => [
        { name: "Ten minutes decoded whole, as other formats are: hold, ms", figure: await call("decodeLongAsync") },
    ];
    rows.push(...(await inPageAsync(folder, "", decoding)));
    [wav, ...compressed].forEach((path) => rmSync(path));
    return rows;
}

async function inPageAsync(folder: string, query: string, measure: (bench) => Promise<IRow[]>): Promise<IRow[]> {
    const visit = await Visit.open(folder, { query, isRecorded: false });
    try {
        const rows = await measure(await openBenchAsync(visit));
        return visit.errors.length > 0 ? [...rows, { name: "Errors", figure: visit.errors.length, atMost: 0 }] : rows;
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
        { name: "A frame, 99th percentile, ms", figure: quantile(times, 0.99), atMost: 2 },
        { name: "The longest frame, ms", figure: Math.max(...times) },
        { name: "The cache at its fullest, MB", figure: steps.mostBytes / 1e6, atMost: 32 },
    ];
}

async function measureLongAsync({ call }, file: string, label: string): Promise<IRow[]> {
    await call("createAsync");
    const { load, play, isPlaying } = await call("loadLongAsync", file);
    return [
        { name: `${label}: longest hold in loading, ms`, figure: load, atMost: 100 },
        { name: `${label}: longest hold in first plays, ms`, figure: play, atMost: 100 },
        { name: `${label}: it plays at once in every way`, figure: isPlaying },
    ];
}

/** Two steps a second, in stereo. */
function createLongWalk(): Buffer {
    const step = knock();
    const walk = new Float32Array(LONG_SECONDS * RATE);
    for (let start = 0; start < walk.length; start += RATE / 2) {
        walk.set(step, start);
    }
    return toWavAt(RATE, walk, walk);
}
