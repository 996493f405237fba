import { setTimeout as sleep } from "node:timers/promises";

import { decibels, rms, tone, toWav } from "../support/signals.js";
import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

let visit;
beforeAll(async () => {
    visit = await Visit.open(await buildPage("test/browser/pages/bare-scene.ts", "nodes"));
    await visit.until(() => !!window.bare);
    await visit.page.keyboard.press("w");
    await visit.evaluate(async () => {
        window.foley = await window.bare.CreateFoleyAsync(window.bare.createScene(), { builtInSounds: false });
    });
});
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit.close());

async function untilHeardAsync() {
    const from = await visit.evaluate(() => window.foley.audioContext.currentTime);
    await visit.until((from) => window.audioTap.lastSoundAt > from + 0.3, from);
}

test("a media stream is placed and paused, and stopping it leaves the game's own connection", async () => {
    await visit.evaluate(() => {
        const context = window.foley.audioContext;
        const microphone = context.createMediaStreamDestination();
        const oscillator = context.createOscillator();
        oscillator.connect(microphone);
        oscillator.start();
        window.source = context.createMediaStreamSource(microphone.stream);
        window.outputs = new Set();
        window.source.connect = (to) => (window.outputs.add(to), AudioNode.prototype.connect.call(window.source, to));
        window.source.disconnect = (to) => (
            window.outputs.delete(to),
            AudioNode.prototype.disconnect.call(window.source, to)
        );
        window.source.connect((window.meter = context.createAnalyser()));
        window.voice = window.foley.playNode(window.source, { at: new window.bare.Vector3(4, 0, 0), category: "chat" });
    });
    await untilHeardAsync();
    const { left, right } = await visit.recording();
    expect(decibels(rms(right) / rms(left))).toBeGreaterThan(10);
    await visit.evaluate(() => void (window.foley.category("chat").paused = true));
    await visit.untilSilent(0.2);
    await visit.evaluate(() => void (window.foley.category("chat").paused = false));
    await untilHeardAsync();
    await visit.evaluate(() => window.voice.stop());
    await visit.untilSilent(0.3);
    const metered = await visit.evaluate(() => {
        const samples = new Float32Array(2048);
        window.meter.getFloatTimeDomainData(samples);
        return Math.max(...samples);
    });
    expect(metered).toBeGreaterThan(0.5);
    expect(await visit.evaluate(() => [...window.outputs].map(String))).toEqual(["[object AnalyserNode]"]);
});

test("a streamed track runs on while its voice waits, and the game may disconnect it before the voice stops", async () => {
    const track = `data:audio/wav;base64,${toWav(tone(20)).toString("base64")}`;
    await visit.evaluate(async (track) => {
        window.element = new Audio(track);
        window.source = window.foley.audioContext.createMediaElementSource(window.element);
        window.voice = window.foley.playNode(window.source);
        await window.element.play();
    }, track);
    await untilHeardAsync();
    await visit.evaluate(() => void (window.foley.paused = true));
    await visit.untilSilent(0.3);
    const pausedAt = await visit.evaluate(() => window.element.currentTime);
    await sleep(1000);
    expect(await visit.evaluate(() => window.element.currentTime)).toBeGreaterThan(pausedAt + 0.5);
    await visit.evaluate(() => void (window.foley.paused = false));
    await untilHeardAsync();
    await visit.evaluate(() => (window.source.disconnect(), window.voice.stop()));
    await visit.untilSilent(0.3);
});
