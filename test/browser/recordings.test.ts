import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { motor } from "../support/motor.js";
import { brightness, RATE, steepest, tone, toWavAt } from "../support/signals.js";
import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

const SECONDS = 40;

let folder;
beforeAll(async () => (folder = await buildPage("test/browser/pages/bare-scene.ts", "recordings")));

test("a long recording plays once and as a loop from one copy, which dispose frees", async () => {
    writeFileSync(join(folder, "long.wav"), toWavAt(RATE, tone(SECONDS, 220), tone(SECONDS, 330)));
    const visit = await Visit.open(folder);
    /** Seconds of audio in the long buffers that are still in memory. */
    async function heldSecondsAsync() {
        await visit.page.requestGC();
        await visit.page.requestGC();
        return visit.evaluate(() => window.buffers.reduce((sum, buffer) => sum + (buffer.deref()?.duration ?? 0), 0));
    }
    try {
        await visit.until(() => !!window.bare);
        await visit.evaluate(async () => {
            window.buffers = [];
            const note = (buffer) => (buffer.duration > 10 && window.buffers.push(new WeakRef(buffer)), buffer);
            const { createBuffer, decodeAudioData } = BaseAudioContext.prototype;
            BaseAudioContext.prototype.createBuffer = function (...shape) {
                return note(createBuffer.apply(this, shape));
            };
            BaseAudioContext.prototype.decodeAudioData = function (bytes) {
                return decodeAudioData.call(this, bytes).then(note);
            };
            const databases = [{ sounds: { long: { clips: ["long.wav"] } } }];
            window.foley = await window.bare.CreateFoleyAsync(window.bare.createScene(), { databases });
        });
        await visit.page.keyboard.press("w");
        await visit.until(() => window.bare.LastCreatedAudioEngine().state === "running");
        await visit.evaluate(() => {
            window.handles = [false, true].map((loop) => window.foley.play("long", { loop }));
        });
        await visit.until(() => window.foley.voices.length === 2 && window.audioTap.lastSoundAt > 0.2);
        expect(await heldSecondsAsync()).toBeCloseTo(SECONDS, 0);

        // The game keeps Foley and its handles.
        await visit.evaluate(() => window.foley.dispose());
        await visit.untilSilent(0.3);
        expect(await heldSecondsAsync()).toBe(0);
        expect(visit.errors).toEqual([]);
    } finally {
        await visit.close();
    }
});

test("a WAV's own loop, at another sample rate, starts up once, repeats without a click and runs down", async () => {
    writeFileSync(join(folder, "motor.wav"), motor({ rate: 22050 }));
    const visit = await Visit.open(folder);
    try {
        await visit.until(() => !!window.bare);
        await visit.evaluate(async () => {
            const databases = [{ sounds: { motor: { clips: ["motor.wav"] } } }];
            const options = { databases, builtInSounds: false };
            window.foley = await window.bare.CreateFoleyAsync(window.bare.createScene(), options);
        });
        await visit.page.keyboard.press("w");
        await visit.until(() => window.audioTap.recordedUntil > 0.1);
        const playedAt = await visit.evaluate(() => {
            window.voice = window.foley.play("motor", { loop: true });
            return window.foley.audioContext.currentTime;
        });
        await visit.until((time) => window.audioTap.lastSoundAt > time + 2.5, playedAt);
        await visit.evaluate(() => window.voice.stop());
        await visit.untilSilent(0.2);

        const { left, sampleRate } = await visit.recording();
        const isSound = (sample) => Math.abs(sample) > 1e-3;
        const heard = left.subarray(left.findIndex(isSound), left.findLastIndex(isSound));
        const part = (from, to) => heard.subarray(from * sampleRate, to * sampleRate);
        const hertzOf = (from, to) => (brightness(part(from, to)) * sampleRate) / RATE;
        expect(hertzOf(0.1, 0.4) / 200).toBeCloseTo(1, 1);
        for (const from of [0.55, 1.05, 1.55, 2.05]) {
            expect(hertzOf(from, from + 0.3) / 441).toBeCloseTo(1, 1);
        }
        expect(steepest(part(0, 2.3))).toBeLessThan(1.2 * steepest(part(0.6, 0.9)));
        expect(hertzOf(-0.35, -0.05) / 120).toBeCloseTo(1, 1);
        expect(await visit.evaluate(() => window.foley.voices.length)).toBe(0);
        expect(visit.errors).toEqual([]);
    } finally {
        await visit.close();
    }
});
