import { decibels, noise, rms, toWav } from "../support/signals.js";
import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

/** Shorter than a panner's crossfade between two directions. */
const TICK = `data:audio/wav;base64,${toWav(noise(0.015)).toString("base64")}`;

test.each([
    ["has parameters", true],
    ["has none, as in Firefox", false],
])("HRTF places every sound, the first too, when the turned listener %s", async (_, hasParameters) => {
    const visit = await Visit.open(await buildPage("test/browser/pages/bare-scene.ts", "hrtf"));
    try {
        await visit.until(() => !!window.bare);
        await visit.page.keyboard.press("w");
        await visit.evaluate(async (hasParameters) => {
            for (const name of hasParameters ? [] : Object.keys(AudioListener.prototype)) {
                if (/[XYZ]$/.test(name)) {
                    delete AudioListener.prototype[name];
                }
            }
            const audioEngine = await window.bare.CreateAudioEngineAsync();
            const scene = window.bare.createScene();
            scene.activeCamera.rotation.y = Math.PI;
            audioEngine.listener.attach(scene.activeCamera);
            Object.assign(window, { audioEngine, scene });
        }, hasParameters);
        await visit.untilSilent(0.3);
        const balances = [];
        for (const side of [1, -1, 1]) {
            const from = await visit.evaluate(
                async (side, tick) => {
                    const { bare, scene, audioEngine } = window;
                    const options = { audioEngine, hrtf: true, builtInSounds: false };
                    window.foley ??= await bare.CreateFoleyAsync(scene, {
                        ...options,
                        databases: [{ steps: [{ clips: [tick] }] }],
                    });
                    const now = audioEngine.currentTime;
                    window.foley.trigger({ kind: "step", position: new bare.Vector3(-2 * side, 0, 0) });
                    return now;
                },
                side,
                TICK,
            );
            await visit.untilSilent(0.3);
            const { left, right, sampleRate } = await visit.recording();
            const levelOf = (ear) => rms(ear.subarray(Math.floor(from * sampleRate)));
            balances.push(side * decibels(levelOf(right) / levelOf(left)));
        }
        expect(Math.min(...balances)).toBeGreaterThan(6);
        expect(visit.errors).toEqual([]);
    } finally {
        await visit.close();
    }
});

test("Foley lets the browser begin to load its HRTF data, and starts even if that never arrives", async () => {
    const visit = await Visit.open(await buildPage("test/browser/pages/bare-scene.ts", "hrtf"));
    try {
        await visit.until(() => !!window.bare);
        const headStart = await visit.evaluate(async () => {
            const { createPanner } = BaseAudioContext.prototype;
            let askedAt, awaitedAt;
            BaseAudioContext.prototype.createPanner = function () {
                askedAt ??= performance.now();
                return createPanner.call(this);
            };
            OfflineAudioContext.prototype.startRendering = () => new Promise(() => (awaitedAt = performance.now()));
            await window.bare.CreateFoleyAsync(window.bare.createScene(), { hrtf: true, builtInSounds: false });
            return awaitedAt - askedAt;
        });
        expect(headStart).toBeGreaterThan(100);
        expect(visit.errors).toEqual([]);
    } finally {
        await visit.close();
    }
});
