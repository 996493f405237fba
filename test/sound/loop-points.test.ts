import { Logger } from "@babylonjs/core/Misc/logger.js";
import { OfflineAudioContext } from "node-web-audio-api";

import { FoleyDatabase } from "../../src/index.js";
import { motor } from "../support/motor.js";
import { between, brightness, lastSound, RATE, steepest } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

Logger.LogLevels = Logger.ErrorLogLevel;

const open = (clip = {}, file = {}, options = {}) =>
    openStudioAsync({
        seconds: 3,
        database: { sounds: { motor: { pitch: 1, clips: [{ url: "motor.wav", ...clip }] } } },
        files: { "motor.wav": motor(file) },
        ...options,
    });

function expectPitches(mono, hertzByTime) {
    for (const [time, hertz] of Object.entries(hertzByTime)) {
        expect(brightness(between(mono, +time, +time + 0.1)) / hertz).toBeCloseTo(1, 1);
    }
}

test.each([
    ["a mark after the data", {}, {}],
    ["a mark before the data, at 22.05 kHz", {}, { rate: 22050, isMarkFirst: true }],
    ["a mark after an unpadded chunk, at 96 kHz", {}, { rate: 96000, padding: 0 }],
    ["fields", { loopStart: 0.5, loopEnd: 1 }, { marks: null }],
    ["fields over a mark", { loopStart: 0.5, loopEnd: 1 }, { marks: [0.1, 0.3] }],
])("with %s, a motor starts up, repeats and runs down without a click", async (_, clip, file) => {
    const { foley, runTo, finishAsync } = await open(clip, file);
    const voice = foley.play("motor", { loop: true });
    runTo(2.2);
    voice.stop();
    const { mono } = await finishAsync();
    expectPitches(mono, { 0.2: 200, 0.7: 441, 1.2: 441, 1.7: 441, 2.05: 441, 2.4: 120 });
    expect(lastSound(mono)).toBeCloseTo(2.7, 1);
    expect(steepest(mono)).toBeLessThan(1.2 * steepest(between(mono, 0.6, 0.9)));
    expect(foley.voices).toEqual([]);
});

test.each([
    [{ start: 0.3, end: 1.3 }, 200, 2.3],
    [{ start: 0.5 }, 441, 2.5],
])("points are times in the file, with %j", async (clip, first, end) => {
    const { foley, runTo, finishAsync } = await open(clip);
    const voice = foley.play("motor", { loop: true });
    runTo(2);
    voice.stop();
    const { mono } = await finishAsync();
    expectPitches(mono, { 0.05: first, 0.3: 441, 0.8: 441, 1.8: 441, 2.1: 120 });
    expect(lastSound(mono)).toBeCloseTo(end, 1);
    expect(steepest(mono)).toBeLessThan(1.2 * steepest(between(mono, 0.3, 0.45)));
});

test.each([22050, 48000])("the points hold in a context of %i Hz", async (rate) => {
    const { foley, finishAsync } = await open({}, {}, { audioContext: new OfflineAudioContext(2, 3 * rate, rate) });
    foley.play("motor", { loop: true });
    const { mono } = await finishAsync();
    const hertz = [0.2, 0.7, 1.2, 2.7].map((time) => brightness(mono.subarray(time * rate, (time + 0.2) * rate)));
    expect(hertz.map((each) => Math.round((each * rate) / RATE / 20) * 20)).toEqual([200, 440, 440, 440]);
    expect(steepest(mono)).toBeLessThan(1.2 * steepest(mono.subarray(0.6 * rate, 0.9 * rate)));
});

test("played once, the file plays through", async () => {
    const { foley, finishAsync } = await open();
    foley.play("motor");
    const { mono } = await finishAsync();
    expectPitches(mono, { 0.2: 200, 0.7: 441, 1.2: 120 });
    expect(lastSound(mono)).toBeCloseTo(1.5, 1);
});

test("a pause keeps the place, and pitch acts on the loop and the run-down", async () => {
    const { foley, runTo, finishAsync } = await open();
    const voice = foley.play("motor", { loop: true });
    runTo(0.6);
    voice.pitch = 2;
    runTo(1.1);
    foley.paused = true;
    runTo(1.4);
    foley.paused = false;
    runTo(2);
    voice.stop();
    runTo(2.1);
    voice.pitch = 1;
    const { mono } = await finishAsync();
    expect(lastSound(between(mono, 0, 1.39))).toBeLessThan(1.15);
    expectPitches(mono, { 0.9: 882, 1.48: 882, 1.8: 882, 2.2: 120 });
    expect(lastSound(mono)).toBeCloseTo(2.4, 1);
});

test.each([
    [false, 2.6],
    [true, 1.82],
])("a fade outlasts the run-down, unless a pause ends both (%s)", async (isPaused, end) => {
    const { foley, runTo, finishAsync } = await open();
    const voice = foley.play("motor", { loop: true });
    runTo(1.1);
    voice.stop(1.5);
    runTo(1.8);
    foley.paused = isPaused;
    runTo(1.9);
    foley.paused = false;
    expect(lastSound((await finishAsync()).mono)).toBeCloseTo(end, 1);
});

test.each([0, 0.2, 1.6])("a loop that is out of range from %f s returns without its start-up", async (time) => {
    const { foley, world, runTo, finishAsync } = await open();
    world.camera.position.x = time === 0 ? 1e4 : 0;
    runTo(0.02);
    foley.play("motor", { loop: true, at: vector(0, 1, 0) });
    runTo(time);
    world.camera.position.x = 1e4;
    runTo(2);
    world.camera.position.x = 0;
    const { mono } = await finishAsync();
    expect(lastSound(between(mono, 0, 1.99))).toBeLessThan(time + 0.1);
    expectPitches(mono, { 2.1: 441, 2.7: 441 });
});

test.each([
    [{ loopEnd: 9 }, {}],
    [{ loopStart: 22050 }, { marks: null }],
    [{ loopStart: 1.2 }, {}],
    [{}, { marks: [1, 0.5] }],
    [{}, { marks: [1, 4] }],
])("the points %j in the file %j give an error that names the clip", async (clip, file) => {
    const { foley, server, errors } = await openStudioAsync({ database: {}, files: { "motor.wav": motor(file) } });
    await foley.loadDatabaseAsync({ sounds: { motor: { clips: [{ url: `${server.url}motor.wav`, ...clip }] } } });
    expect(errors.map(String)).toEqual([expect.stringMatching(/motor\.wav.*must run forwards and end by 1\.500 s/)]);
});

test.each([{ loopStart: 1, loopEnd: 0.5 }, { loopEnd: 0 }, { start: 1, loopStart: 0.5 }, { end: 1, loopEnd: 2 }])(
    "a database with %j is refused",
    (clip) => {
        const json = { sounds: { motor: { clips: [{ url: "motor.wav", ...clip }] } } };
        expect(() => new FoleyDatabase(json)).toThrow(/motor.*clips\[0\].*"loopEnd" must come after/s);
    },
);
