import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { RATE, tone, toWavAt } from "../support/signals.js";
import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

const SECONDS = 40;

test("a long recording plays once and as a loop from one copy, which dispose frees", async () => {
    const folder = await buildPage("test/browser/pages/bare-scene.ts", "long-files");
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
