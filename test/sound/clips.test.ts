import { Logger } from "@babylonjs/core/Misc/logger.js";
import { jest } from "@jest/globals";

import { Picker } from "../../src/sound/cues/picker.js";
import { FoleyDatabase } from "../../src/index.js";
import * as signals from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";

const { between, knock, lastSound, levelAt, mean, noise, onset, peak, RATE, steepest, tone } = signals;

// Faults met while Foley is created are logged too, and these tests cause them on purpose.
Logger.LogLevels = Logger.ErrorLogLevel;

const oneRow = (clips, files, row = {}) => openStudioAsync({ database: { steps: [{ clips, ...row }] }, files });
const join = (...pieces) => Float32Array.from(pieces.flatMap((piece) => [...piece]));

test("a recording loses its offset and its lead-in, and ends without a click", async () => {
    const recording = join(new Float32Array(0.2 * RATE), tone(0.3, 200)).map((sample) => sample + 0.14);
    const { step, finishAsync } = await oneRow(["late.wav"], { "late.wav": recording });
    step();
    const { mono } = await finishAsync();
    expect(onset(mono)).toBeLessThan(0.003);
    expect(Math.abs(mean(between(mono, 0.1, 0.2)))).toBeLessThan(0.002);
    expect(steepest(mono)).toBeLessThan(1.2 * steepest(between(mono, 0.1, 0.2)));
});

test("clips with a rustle of any length before their attack keep an even rhythm", async () => {
    const rustle = (seconds) => noise(seconds, () => 0.02);
    const files = Object.fromEntries([0, 0.04, 0.15].map((lead, at) => [`${at}.wav`, join(rustle(lead), knock())]));
    const { step, runTo, finishAsync } = await oneRow(["{0..2}.wav"], files, { pick: "in-order" });
    const clips = [0, 0.5, 1].map((time) => (runTo(time), step().sounds[0].clip));
    const { mono } = await finishAsync();
    expect(clips).toEqual(["0.wav", "1.wav", "2.wav"]);
    for (const time of [0, 0.5, 1]) {
        expect(onset(between(mono, time, time + 0.5), 0.4)).toBeLessThan(0.01);
    }
});

test("start and end cut a clip", async () => {
    const files = { "three.wav": join(tone(0.3, 200), tone(0.3, 700), tone(0.3, 1900)) };
    const { step, finishAsync } = await oneRow([{ url: "three.wav", start: 0.3, end: 0.6 }], files);
    step();
    const { mono } = await finishAsync();
    expect([200, 700, 1900].filter((hertz) => levelAt(between(mono, 0, 0.3), hertz) > 0.01)).toEqual([700]);
    expect(lastSound(mono)).toBeCloseTo(0.3, 1);
});

test.each([0.28, 0.55, 0.9])(
    "a walk at one step in %f s is sliced into its steps, heel and toe together",
    async (pace) => {
        const walk = noise(12 * pace + 0.5, () => 0.004);
        for (let index = 0; index < 12; index++) {
            const at = 0.3 + pace * (index + 0.08 * Math.sin(5 * index));
            const level = 0.7 + 0.3 * Math.cos(3 * index);
            knock(0, `heel ${index}`).forEach((sample, i) => (walk[Math.round(at * RATE) + i] += level * sample));
            knock(0, `toe ${index}`).forEach(
                (sample, i) => (walk[Math.round((at + 0.09) * RATE) + i] += 0.7 * level * sample),
            );
        }
        const { step, finishAsync } = await oneRow([{ url: "walk.wav", slice: "auto" }], { "walk.wav": walk });
        const pickSlice = jest.spyOn(Picker.prototype, "pickSlice");
        Array.from({ length: 200 }, () => step());
        const slices = pickSlice.mock.results.map(({ value }) => value);
        pickSlice.mockRestore();
        expect(new Set(slices).size).toBe(12);
        expect(slices.filter((slice, index) => slice === slices[index - 1])).toEqual([]);
        const { mono } = await finishAsync();
        expect(onset(mono, 0.3)).toBeLessThan(0.012);
        expect(lastSound(mono)).toBeLessThan(pace + 0.3);
    },
);

test.each([
    ["ends that do not meet", tone(0.5013, 200)],
    ["an encoder's padding", join(new Float32Array(1000), tone(0.5, 200), new Float32Array(1400))],
])("a looped sound with %s goes round without a click", async (_, hum) => {
    const database = { sounds: { hum: { clips: ["hum.wav"] } } };
    const { foley, finishAsync } = await openStudioAsync({ database, files: { "hum.wav": hum } });
    foley.play("hum", { loop: true });
    const steady = between((await finishAsync()).mono, 0.2);
    expect(steepest(steady)).toBeLessThan(1.5 * Math.SQRT1_2 * steepest(tone(0.1, 200)));
    expect(Math.min(...signals.envelope(steady))).toBeGreaterThan(0.01);
});

test("a file is fetched once, however many rows, cuts and scenes use it", async () => {
    const json = { steps: [{ clips: ["a.wav", { url: "a.wav", start: 0.05 }] }], slides: [{ clips: ["a.wav"] }] };
    const first = await openStudioAsync({ database: json, files: { "a.wav": knock() } });
    const second = await openStudioAsync({ audioContext: first.context });
    await second.foley.loadDatabaseAsync(new FoleyDatabase(json, first.server.url));
    expect(second.step().sounds[0]).toMatchObject({ clip: "a.wav", outcome: "played" });
    expect(first.server.requests).toEqual(["a.wav"]);
});

test("resolveUrl chooses the file that is fetched", async () => {
    const { step, server } = await openStudioAsync({
        database: { steps: [{ clips: ["a.wav"] }] },
        files: { "a.4f3c.wav": knock() },
        resolveUrl: (url) => url.replace(".wav", ".4f3c.wav"),
    });
    expect(step().sounds[0]).toMatchObject({ clip: "a.wav", outcome: "played" });
    expect(server.requests).toEqual(["a.4f3c.wav"]);
});

test("file names may have spaces, accents, hashes and backslashes", async () => {
    const { step } = await oneRow(["pas légers\\step #1.wav"], { "pas légers/step #1.wav": knock() });
    expect(step().sounds[0].outcome).toBe("played");
});

test("a clip that is missing or will not decode is reported once; the other clips, or else the next row, play", async () => {
    const { step, errors, server, finishAsync } = await openStudioAsync({
        database: {
            steps: [
                { surface: "some", clips: ["gone.wav", "good.wav", "text.wav"] },
                { surface: "none", clips: ["gone.wav"] },
                { clips: ["fallback.wav"] },
            ],
            slides: [{ clips: ["gone.wav"] }],
        },
        files: { "good.wav": knock(), "fallback.wav": knock(), "text.wav": "not audio" },
    });
    const clipsOn = (surface) => new Set([1, 2, 3, 4].map(() => step({ surface }).sounds[0].clip));
    expect(clipsOn("some")).toEqual(new Set(["good.wav"]));
    expect(clipsOn("none")).toEqual(new Set(["fallback.wav"]));
    expect(peak((await finishAsync()).mono)).toBeGreaterThan(0.1);
    expect(errors.map(({ message }) => message).sort()).toEqual([
        `Cannot play the clip ${server.url}gone.wav: the server answered 404 Not Found.`,
        expect.stringContaining(`${server.url}text.wav: it is not audio`),
    ]);
});

test.each([
    ["is silent", new Float32Array(2000)],
    ["is one sample long", Float32Array.of(0.5)],
    ["holds NaN", knock().fill(NaN, 100, 110)],
])("a recording that %s harms nothing, however it is used", async (_, odd) => {
    const clips = ["odd.wav", { url: "odd.wav", slice: "auto" }];
    const database = {
        steps: [{ clips }],
        slides: [{ clips: ["odd.wav"] }],
        sounds: { odd: { clips }, good: { clips: ["good.wav"] } },
    };
    const { foley, step, errors, finishAsync } = await openStudioAsync({
        database,
        files: { "odd.wav": odd, "good.wav": knock() },
        seconds: 0.5,
    });
    for (const loop of [true, true, false]) {
        foley.play("odd", { loop });
        step();
    }
    foley.play("good");
    const { mono } = await finishAsync();
    expect(mono.every(Number.isFinite)).toBe(true);
    expect(peak(mono)).toBeGreaterThan(0.05);
    expect(errors).toEqual([]);
});

test("a clip that is missing is asked for once, and not again by the next frame", async () => {
    const { server, runTo, errors } = await openStudioAsync({ database: { steps: [{ clips: ["missing.wav"] }] } });
    runTo(0.1);
    await new Promise((resolve) => setTimeout(resolve, 100));
    expect(server.requests.filter((path) => path.includes("missing.wav"))).toHaveLength(1);
    expect(errors).toHaveLength(1);
});
