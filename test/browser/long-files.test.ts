import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { encode } from "../support/encode.js";
import { noise, RATE, tone, toWav } from "../support/signals.js";
import { runInFirefoxAsync } from "./harness/firefox.js";
import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

const SECONDS = 61.3;
/** Each is decoded at its own sample rate, and then at another. */
const CUT = [
    { name: "pcm.wav", options: [], rates: [RATE, 48000] },
    { name: "constant.mp3", options: ["-b:a", "192k"], rates: [RATE, 48000] },
    { name: "variable.mp3", options: ["-q:a", "0"], rates: [RATE, 48000] },
    { name: "bare-22k.mp3", options: ["-ar", "22050", "-b:a", "160k", "-write_xing", "0"], rates: [22050, 48000] },
    { name: "vorbis.ogg", options: ["-c:a", "libvorbis", "-q:a", "8"], rates: [RATE, 48000] },
    { name: "opus.ogg", options: ["-c:a", "libopus", "-b:a", "192k"], rates: [48000, RATE] },
    { name: "lossless.flac", options: [], rates: [RATE, 48000] },
];
/** What is done to the bytes of one of those. */
const DAMAGED = {
    "cut-short.mp3": (read) => read("constant.mp3").subarray(0, -100_001),
    "junk-inside.mp3": (read) => read("constant.mp3").fill(0x55, 700_000, 701_000),
    "two-in-a-row.ogg": (read) => Buffer.concat([read("vorbis.ogg"), read("vorbis-again.ogg")]),
};

let folder;
beforeAll(async () => {
    folder = await buildPage("test/browser/pages/long-files.ts");
    const source = join(folder, "source.wav");
    // The noise keeps the files large, and the tone shows a seam.
    writeFileSync(source, toWav(noise(SECONDS), tone(SECONDS, 321.5)));
    CUT.forEach(({ name, options }) => encode(source, join(folder, name), ...options));
    encode(source, join(folder, "vorbis-again.ogg"), "-c:a", "libvorbis", "-q:a", "3");
    for (const [name, damage] of Object.entries(DAMAGED)) {
        writeFileSync(
            join(folder, name),
            damage((other) => readFileSync(join(folder, other))),
        );
    }
    const damaged = Object.keys(DAMAGED).map((name) => ({ name, rates: [RATE] }));
    writeFileSync(join(folder, "files.json"), JSON.stringify([...CUT, ...damaged]));
});

async function runInChromiumAsync() {
    const visit = await Visit.open(folder, { isRecorded: false });
    try {
        return await visit.until(() => window.results);
    } finally {
        await visit.close();
    }
}

const results = {};
beforeAll(async () => (results.Chromium = await runInChromiumAsync()));
beforeAll(async () => (results.Firefox = await runInFirefoxAsync(folder)));

test.each(CUT)("Chromium is never asked for much of $name at once", ({ name }) => {
    results.Chromium[name].forEach(({ longestShare }) => expect(longestShare).toBeLessThan(0.3));
});

describe.each(["Chromium", "Firefox"])("in %s", (browser) => {
    test.each(CUT)("$name has the samples that it has when decoded whole", ({ name }) => {
        const [{ extraSamples, largestError }] = results[browser][name];
        expect(extraSamples).toBe(0);
        expect(largestError).toBeLessThan(1e-3);
    });

    test.each(CUT)("resampled, $name has no click, and keeps its length to half a millisecond", ({ name }) => {
        const [, { extraSamples, largestError, bendRatio }] = results[browser][name];
        expect(Math.abs(extraSamples)).toBeLessThanOrEqual(name === "pcm.wav" ? 1 : 22);
        expect(bendRatio).toBeLessThan(1.1);
        expect(largestError).toBeLessThan(name === "pcm.wav" ? 1e-3 : 0.3);
    });

    test.each(Object.keys(DAMAGED))("%s gives what it does whole, to within a frame at its end", (name) => {
        const [{ extraSamples, largestError }] = results[browser][name];
        expect(Math.abs(extraSamples)).toBeLessThan(1152);
        expect(largestError).toBeLessThan(1e-3);
    });
});
