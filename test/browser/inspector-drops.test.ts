import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { knock, noise, toWav } from "../support/signals.js";
import { dropOnLayerAsync, openDatabaseTabAsync } from "./harness/inspector.js";

const PACK = resolve("out/dropped-pack");

let visit;
beforeAll(async () => {
    rmSync(PACK, { recursive: true, force: true });
    mkdirSync(PACK, { recursive: true });
    for (const name of ["impactGeneric_light_0", "impactWood_light_0", "impactWood_heavy_0", "impactGlass_0"]) {
        writeFileSync(resolve(PACK, `${name}.wav`), toWav(knock()));
    }
    const walk = noise(15, (time) => 0.4 * Math.exp(-30 * (time % 0.6)));
    writeFileSync(resolve(PACK, "footsteps_gravel.wav"), toWav(walk));
    visit = await openDatabaseTabAsync();
});
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit?.close());

const rowOf = (title) => visit.page.locator(`[data-foley=drop-row][data-title="${title}"]`);
const readLayer = () => visit.evaluate(() => window.game.foley.databases[0].json);
const clipOf = (touch) =>
    visit.evaluate((touch) => {
        const { foley, scene } = window.game;
        return foley.trigger({ ...touch, position: scene.activeCamera.position }).sounds[0].clip;
    }, touch);

test("a dropped folder shows its rows and what they would hide, and Cancel leaves the layer as it was", async () => {
    const before = await readLayer();
    const preview = await dropOnLayerAsync(visit, PACK);
    expect(await preview.getByRole("checkbox").count()).toBe(4);
    expect(await rowOf("Hits: anything else").innerText()).toMatch(/Hides \d\d rows: .*stone, ceramic/);
    expect(await rowOf("Hits: anything else").getByRole("checkbox").isChecked()).toBe(false);
    expect(await rowOf("Hits: wood").innerText()).toMatch(/Hides \d rows?: wood/);
    await preview.getByRole("button", { name: "Cancel" }).click();
    await preview.waitFor({ state: "detached" });
    expect(await readLayer()).toEqual(before);
});

test("only the ticked rows are added, and a long recording plays one step at a time", async () => {
    const preview = await dropOnLayerAsync(visit, PACK);
    await rowOf("Hits: glass").getByRole("checkbox").click();
    await preview.getByRole("button", { name: "Add 2 rows" }).click();
    await preview.waitFor({ state: "detached" });

    await visit.evaluate(() => window.game.foley.whenReadyAsync());
    await visit.evaluate(() => {
        const { start } = AudioBufferSourceNode.prototype;
        window.lengths = [];
        AudioBufferSourceNode.prototype.start = function (...times) {
            window.lengths.push(this.buffer.duration);
            start.apply(this, times);
        };
    });
    expect(await clipOf({ kind: "step", surface: "gravel" })).toContain("footsteps_gravel.wav");
    expect(await visit.until(() => window.lengths[0])).toBeLessThan(0.65);
    expect(await clipOf({ kind: "hit", surface: "wood" })).toContain("impactWood_heavy");
    expect(await clipOf({ kind: "hit", surface: "glass" })).toMatch(/^synth:/);
    expect(await clipOf({ kind: "hit", surface: "stone" })).toMatch(/^synth:/);
});
