import { createServer } from "node:http";

import { jest } from "@jest/globals";
import { OfflineAudioContext } from "node-web-audio-api";

import { ClipLibrary } from "../../src/sound/clips/library.js";
import { FoleyDatabase } from "../../src/sound/database/database.js";
import { knock, peak, RATE, tone, toWav, toWavAt } from "../support/signals.js";

const cleanups = [];
afterEach(() => cleanups.splice(0).forEach((cleanup) => cleanup()));

function openLibrary({ isOffline = false, context = new OfflineAudioContext(1, 1, RATE) } = {}) {
    const errors = [];
    const library = new ClipLibrary(context, { isOffline, reportError: (error) => errors.push(error.message) });
    cleanups.push(() => library.dispose());
    return { library, errors, context };
}

/** Serves `files`. A request for a name that begins with "stalled" gets no answer: `held` lists their responses. */
async function serveAsync(files) {
    const held = [];
    const requests = [];
    const server = createServer((request, response) => {
        const name = request.url.slice(1);
        requests.push(name);
        if (name.startsWith("stalled")) {
            held.push(response);
        } else {
            response.writeHead(files[name] ? 200 : 404, { connection: "close" }).end(files[name]);
        }
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    cleanups.push(() => server.close().closeAllConnections());
    const databaseOf = (...clips) =>
        new FoleyDatabase({ sounds: { any: { clips } } }, `http://127.0.0.1:${server.address().port}/`);
    return { databaseOf, requests, held };
}

async function untilAsync(isDone) {
    while (!isDone()) {
        await new Promise(setImmediate);
    }
}

const samplesOf = (clip, channel = 0) => Float32Array.from(clip.buffer.getChannelData(channel));

describe("recordings", () => {
    test("a loaded sound is ready as a one-shot and as a loop, from one request", async () => {
        const { library } = openLibrary();
        const { databaseOf, requests } = await serveAsync({ "a.wav": toWav(knock()) });
        const database = databaseOf("a.wav");
        await library.loadAsync(database);
        await library.loadAsync(database);
        for (const use of ["whole", "loop"]) {
            expect(library.sourceOf(database, { url: "a.wav" }, use).take(0).seconds).toBeGreaterThan(0);
        }
        expect(requests).toEqual(["a.wav"]);
    });

    test("a failed clip is fetched again by the next load, into the same source", async () => {
        const { library, errors } = openLibrary();
        const files = {};
        const database = (await serveAsync(files)).databaseOf("a.wav");
        const source = library.sourceOf(database, { url: "a.wav" }, "whole");
        await library.loadAsync(database);
        expect([source.status, errors[0]]).toEqual(["failed", expect.stringContaining("404")]);
        files["a.wav"] = toWav(knock());
        await library.loadAsync(database);
        expect(source.status).toBe("ready");
    });

    test("a local file takes the place of a loaded one at the next load", async () => {
        const { library } = openLibrary();
        const { databaseOf } = await serveAsync({ "a.wav": toWav(tone(0.2, 300)), "b.wav": toWav(tone(0.6, 300)) });
        const database = databaseOf("a.wav");
        const source = library.sourceOf(database, { url: "a.wav" }, "whole");
        await library.loadAsync(database);
        library.localUrls.set(library.urlOf(database, "a.wav"), library.urlOf(database, "b.wav"));
        await library.loadAsync(database);
        expect(source.take(0).seconds).toBeCloseTo(0.6, 1);
    });

    test("a stalled clip delays no other, and dispose closes its request and ends its load with no error", async () => {
        const { library, errors } = openLibrary();
        const { databaseOf, held } = await serveAsync({ "a.wav": toWav(knock()) });
        const stuck = library.loadAsync(databaseOf("stalled.wav", "a.wav"));
        await untilAsync(() => held.length > 0);
        const [response] = held;
        const database = databaseOf("a.wav");
        await library.loadAsync(database);
        expect(library.sourceOf(database, { url: "a.wav" }, "whole").status).toBe("ready");
        library.dispose();
        await Promise.all([stuck, new Promise((resolve) => response.on("close", resolve))]);
        expect(errors).toEqual([]);
    });

    test("a clip that gets no answer for minutes holds its load for 30 s, and is ready once it comes", async () => {
        jest.useFakeTimers({ doNotFake: ["nextTick", "setImmediate", "queueMicrotask", "performance"] });
        cleanups.push(() => jest.useRealTimers());
        const { library, errors } = openLibrary();
        const { databaseOf, held } = await serveAsync({});
        const database = databaseOf("stalled.wav");
        const sources = ["whole", "loop"].map((use) => library.sourceOf(database, { url: "stalled.wav" }, use));
        const load = library.loadAsync(database);
        for (let round = 1; round <= 4; round++) {
            await untilAsync(() => held.length === round);
            jest.advanceTimersByTime(30_000);
            await load;
        }
        expect(sources.map(({ status }) => status)).toEqual(["failed", "loading"]);
        expect([...new Set(errors)]).toEqual([expect.stringContaining("yet: nothing arrived for 30 s")]);
        await untilAsync(() => held.length === 5);
        held[4].end(toWav(knock()));
        await untilAsync(() => sources.every(({ status }) => status === "ready"));
        sources.forEach((source) => expect(peak(samplesOf(source.take(0)))).toBeGreaterThan(0.05));
    });

    test("disposing one scene does not abort a file that another is waiting for", async () => {
        const first = openLibrary();
        const { library } = openLibrary({ context: first.context });
        const { databaseOf, held } = await serveAsync({});
        const database = databaseOf("stalled.wav");
        const loads = [first.library.loadAsync(database), library.loadAsync(database)];
        await untilAsync(() => held.length > 0);
        const [response] = held;
        first.library.dispose();
        response.end(toWav(knock()));
        await Promise.all(loads);
        expect(library.sourceOf(database, { url: "stalled.wav" }, "whole").status).toBe("ready");
    });

    test.each([
        [1, 2],
        [31, 1],
    ])("a named sound of %i s is held in %i buffers, and in none after dispose", async (seconds, count) => {
        const { library, errors } = openLibrary();
        const { databaseOf, requests } = await serveAsync({ "a.wav": toWav(tone(seconds, 300)) });
        const database = databaseOf("a.wav");
        await library.loadAsync(database);
        const sources = ["whole", "loop"].map((use) => library.sourceOf(database, { url: "a.wav" }, use));
        const clips = sources.map((source) => source.take(0));
        expect(new Set(clips.map(({ buffer }) => buffer)).size).toBe(count);
        clips.forEach((clip) => expect(clip.seconds).toBeCloseTo(seconds, 0));
        clips.forEach((clip) => expect(peak(samplesOf(clip))).toBeGreaterThan(0.2));
        expect([requests, errors]).toEqual([["a.wav"], []]);
        library.dispose();
        expect(sources.map((source) => source.take(0))).toEqual([null, null]);
    });

    const sound = tone(0.3, 400);
    const silence = new Float32Array(sound.length);
    test.each([
        ["5.1 with only its centre", [silence, silence, sound, silence, silence, silence]],
        ["quad with only its rear", [silence, silence, sound, sound]],
        ["stereo out of phase", [sound, sound.map((sample) => -sample)]],
    ])("%s is heard in every use, even when mixed to mono", async (_, channels) => {
        const { library } = openLibrary();
        const { databaseOf } = await serveAsync({ "a.wav": toWavAt(RATE, ...channels) });
        const row = { clips: ["a.wav"] };
        const json = { hits: [row], slides: [row], sounds: { row } };
        const database = new FoleyDatabase(json, databaseOf("a.wav").baseUrl);
        await library.loadAsync(database);
        for (const use of ["attack", "texture", "whole", "loop"]) {
            const clip = library.sourceOf(database, { url: "a.wav" }, use).take(0);
            const last = samplesOf(clip, clip.buffer.numberOfChannels - 1);
            const mono = samplesOf(clip).map((sample, at) => (sample + last[at]) / 2);
            expect(peak(mono)).toBeGreaterThan(0.6 * peak(sound));
        }
    });
});

describe("recipes", () => {
    /** Takes are cached for the whole process, so each test has a frequency of its own. */
    async function loadStepAsync(frequency, options?) {
        const { library } = openLibrary(options);
        const clip = { synth: { model: "step", frequency } };
        const database = new FoleyDatabase({ steps: [{ clips: [clip] }] });
        await library.loadAsync(database);
        const sourceOf = (changes?, use = "attack") => library.sourceOf(database, clip, use, changes);
        const runUntilAsync = (isDone) => untilAsync(() => isDone() || library.endFrame(1 / 60));
        return { sourceOf, untilAsync: runUntilAsync };
    }

    test("a step that is not made yet plays the nearest finished take, and later its own", async () => {
        const { sourceOf, untilAsync } = await loadStepAsync(101);
        const plain = sourceOf().take(0);
        const changed = sourceOf({ noise: 0.9, grains: 0.7 });
        expect(changed.take(3)).toBe(plain);
        await untilAsync(() => changed.take(3) !== plain);
        expect(sourceOf({ noise: 0.9, grains: 0.7, thump: 0.1 }).take(3)).toBe(changed.take(3));
    });

    test("a loop waits for its own take", async () => {
        const { sourceOf, untilAsync } = await loadStepAsync(102);
        const plain = sourceOf({}, "loop");
        await untilAsync(() => plain.take(0));
        expect(sourceOf({ noise: 0.9 }, "loop").take(0)).toBeNull();
    });

    test("frames make all the takes of a loaded recipe ahead", async () => {
        const { sourceOf, untilAsync } = await loadStepAsync(103);
        let frames = 0;
        await untilAsync(() => frames++ === 2000);
        expect(new Set([0, 1, 2, 3, 4, 5].map((take) => sourceOf().take(take))).size).toBe(6);
    });

    test("offline, every take is its own at once", async () => {
        const { sourceOf } = await loadStepAsync(104, { isOffline: true });
        const takes = [sourceOf().take(0), sourceOf().take(1), sourceOf({ noise: 0.9 }).take(0)];
        expect(new Set(takes.map((take) => samplesOf(take).join())).size).toBe(3);
    });
});
