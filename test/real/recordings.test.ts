import { readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";

import { buildPage } from "../browser/harness/site.js";
import { Visit } from "../browser/harness/visit.js";

const recordings = resolve(process.env.FOLEY_DATA, "recordings");
const FILES = readdirSync(recordings, { recursive: true }).filter((file) => /\.(wav|ogg|mp3)$/.test(file));

let visit;
beforeAll(async () => {
    const folder = await buildPage("test/browser/pages/bare-scene.ts");
    symlinkSync(recordings, join(folder, "recordings"));
    visit = await Visit.open(folder);
    await visit.until(() => !!window.bare);
    await visit.evaluate(() => {
        /** Plays `count` steps from one row, `every` seconds apart, and measures what Chromium renders of each. */
        window.renderSteps = async (clip, count, every) => {
            const { CreateFoleyAsync, FoleyDatabase, Vector3, createScene } = window.bare;
            const rate = 48000;
            const audioContext = new OfflineAudioContext(1, count * every * rate, rate);
            const scene = createScene();
            scene.getEngine().stopRenderLoop();
            const database = new FoleyDatabase({ steps: [{ clips: [clip], pick: "in-order" }] }, "recordings/");
            const foley = await CreateFoleyAsync(scene, { audioContext, databases: [database], builtInSounds: false });
            scene.getEngine().getDeltaTime = () => 100;
            const sounds = Array.from({ length: count }, () => {
                const [sound] = foley.trigger({ kind: "step", position: new Vector3(0, 0, 1) }).sounds;
                Array.from({ length: every * 10 }, () => scene.render());
                return sound;
            });
            scene.dispose();
            const samples = (await audioContext.startRendering()).getChannelData(0);
            return sounds.map((sound, index) => {
                const own = samples.subarray(index * every * rate, (index + 1) * every * rate);
                const peak = own.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
                const offset = own.reduce((sum, sample) => sum + sample, 0) / own.length;
                return {
                    ...sound,
                    peak,
                    offset,
                    length: own.findLastIndex((sample) => Math.abs(sample) >= peak / 8) / rate,
                    attack: own.findIndex((sample) => Math.abs(sample) >= peak / 4) / rate,
                };
            });
        };
    });
});
afterAll(() => visit?.close());

test("every recording loads and plays in Chromium, from its attack, with no offset", async () => {
    const faults = [];
    for (const file of FILES) {
        const [sound] = await visit.evaluate((clip) => window.renderSteps(clip, 1, 16), file);
        const { outcome, peak, offset, attack } = sound;
        if (outcome !== "played" || !(peak > 0.003 && peak < 1) || Math.abs(offset) > 1e-4 || attack > 0.03) {
            faults.push(sound);
        }
    }
    expect(FILES.length).toBeGreaterThan(200);
    expect(faults).toEqual([]);
    expect(visit.errors).toEqual([]);
});

test("the 15 s gravel walk is sliced into 18 to 26 steps, each starting at its attack", async () => {
    const clip = { url: "long/usc-gravel/footsteps.mp3", slice: "auto" };
    const steps = await visit.evaluate((sliced) => window.renderSteps(sliced, 30, 2), clip);
    // Events name the file alone, so a slice is known by what was rendered of it.
    const count = new Set(steps.map(({ peak, length }) => `${peak.toPrecision(2)} ${length.toFixed(2)}`)).size;
    expect(count).toBeGreaterThanOrEqual(18);
    expect(count).toBeLessThanOrEqual(26);
    expect(Math.max(...steps.map(({ attack }) => attack))).toBeLessThan(0.02);
});
