import { setTimeout as sleep } from "node:timers/promises";

import { toWav, tone } from "../support/signals.js";
import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

let folder;
let visit;
let devTools;
/** The type of each audio node that Chromium has not yet destroyed. */
let audioNodes;

beforeAll(async () => {
    folder = await buildPage("test/browser/pages/endurance.ts");
    // Unrecorded, as a recording grows on the heap.
    await openAsync({ isRecorded: false });
});
afterAll(() => visit?.close());
afterEach(() => expect(visit.errors).toEqual([]));

async function openAsync(options) {
    await visit?.close();
    visit = await Visit.open(folder, options);
    devTools = await visit.page.context().newCDPSession(visit.page);
    audioNodes = new Map();
    devTools.on("WebAudio.audioNodeCreated", ({ node }) => audioNodes.set(node.nodeId, node.nodeType));
    devTools.on("WebAudio.audioNodeWillBeDestroyed", ({ nodeId }) => audioNodes.delete(nodeId));
    await visit.until(() => !!window.endurance);
    await visit.page.mouse.click(1, 1);
    await visit.until(() => window.endurance.audioEngine.state === "running");
}

/** Bytes of JavaScript heap after a forced collection. */
async function collectAsync() {
    await devTools.send("HeapProfiler.collectGarbage");
    return (await devTools.send("Runtime.getHeapUsage")).usedSize;
}

/** Collects until `list` gives nothing, or for some seconds: fades and the audio thread let go in their own time. */
async function leftOverAsync(list) {
    for (let attempt = 0; ; attempt++) {
        await collectAsync();
        const left = await list();
        if (left.length === 0 || attempt === 20) {
            return left;
        }
        await sleep(250);
    }
}
const survivors = () => visit.evaluate(() => window.endurance.survivors());

test("fifty scenes on one audio engine leave no scene, Foley or audio node behind", async () => {
    await devTools.send("WebAudio.enable");
    // The nodes that load the HRTF data are made once, and stay with the engine.
    await visit.evaluate(() => window.endurance.playLevelAsync({ hrtf: true }));
    await collectAsync();
    const enginesOwn = new Set(audioNodes.keys());
    const newNodes = () => [...audioNodes].filter(([id]) => !enginesOwn.has(id)).map(([, type]) => type);
    for (let level = 0; level < 50; level++) {
        const voices = await visit.evaluate((hrtf) => window.endurance.playLevelAsync({ hrtf }), level % 10 === 5);
        expect(voices).toBeGreaterThan(0);
    }
    // Babylon holds on to the last scene that it rendered.
    await visit.evaluate(() => new window.endurance.Game().run(1));
    expect(newNodes().length).toBeGreaterThan(0);
    expect(await leftOverAsync(survivors)).toEqual([]);
    expect(await leftOverAsync(newNodes)).toEqual([]);
    await devTools.send("WebAudio.disable");
});

test("ten minutes of spawning, colliding, walking and disposing hold heap, voices, decals and observers flat", async () => {
    await visit.evaluate(async () => void (window.playMinuteAsync = await window.endurance.openMarathonAsync()));
    const minutes = [];
    for (let minute = 0; minute < 10; minute++) {
        minutes.push({ ...(await visit.evaluate(() => window.playMinuteAsync())), heap: await collectAsync() });
    }
    for (const { mostVoices, mostDecals, atRest } of minutes) {
        expect(atRest).toEqual({ voices: 0, decals: 0, openLoops: 0, observers: minutes[0].atRest.observers });
        expect([mostVoices > 0, mostVoices <= 32, mostDecals > 0, mostDecals <= 128]).not.toContain(false);
    }
    const { hit, slide, roll, step, played } = minutes[9].tally;
    expect(Math.min(hit, slide, roll, step, played)).toBeGreaterThan(100);
    expect(await leftOverAsync(survivors)).toEqual([]);
    // Caches fill during the first minutes. After that only compiled code grows, ever more slowly.
    expect(minutes[9].heap - minutes[5].heap).toBeLessThan(500_000);
}, 300_000);

test("a database that was removed lets go of its recordings", async () => {
    const beep = `data:audio/wav;base64,${toWav(tone(0.2, 440)).toString("base64")}`;
    await visit.evaluate(async (url) => {
        const { openAsync, expectGone } = window.endurance;
        const { game, foley } = (window.level = await openAsync());
        const layer = await foley.loadDatabaseAsync({ sounds: { beep: { clips: [url] } } });
        const voice = foley.play("beep");
        expectGone("recording", voice.playback.clip.buffer);
        voice.stop();
        foley.removeDatabase(layer);
        // A frame after the fade takes the voice back.
        while (voice.playback) {
            await new Promise((resolve) => setTimeout(resolve, 50));
            game.run(1);
        }
    }, beep);
    expect(await leftOverAsync(survivors)).toEqual([]);
});

test("two live scenes do not hear each other", async () => {
    await openAsync();
    await visit.evaluate(async () => {
        window.busy = await window.endurance.openAsync();
        window.quiet = await window.endurance.openAsync();
        window.playBoth = () => {
            window.endurance.THINGS.forEach((kind) => window.busy.game.spawn(kind));
            for (let frame = 0; frame < 20; frame++) {
                [window.busy, window.quiet].forEach(({ game }) => game.run(1));
            }
        };
        window.busy.foley.paused = true;
        window.playBoth();
    });
    await visit.untilSilent(0.3);
    const look = () =>
        visit.evaluate(() => ({
            isHeard: window.audioTap.lastSoundAt > 0,
            hasBusyEvents: window.busy.tally.hit > 0 && window.busy.tally.step > 0,
            quiet: [window.quiet.tally, window.quiet.foley.voices.length],
        }));
    expect(await look()).toEqual({ isHeard: false, hasBusyEvents: true, quiet: [{}, 0] });

    await visit.evaluate(() => {
        window.busy.foley.paused = false;
        window.quiet.foley.volume = 0;
        window.playBoth();
        window.busy.foley.play("hum", { loop: true });
    });
    await visit.until(() => window.audioTap.lastSoundAt > 0);
    expect(await look()).toEqual({ isHeard: true, hasBusyEvents: true, quiet: [{}, 0] });

    const disposedAt = await visit.evaluate(() => (window.quiet.game.dispose(), window.audioTap.context.currentTime));
    await visit.until((time) => (window.busy.game.run(1), window.audioTap.lastSoundAt > time + 0.5), disposedAt);
});
