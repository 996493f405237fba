import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { unzipSync } from "fflate";

import { knock, toWav } from "../support/signals.js";
import { buildGameAsync, openGameAsync, showInspectorAsync } from "./harness/inspector.js";

let folder;
let visit;
beforeAll(async () => (folder = await buildGameAsync()));
afterEach(async () => {
    const { errors, foreignRequests } = visit;
    await visit.close();
    expect([...errors, ...foreignRequests]).toEqual([]);
});

/** Opens the page, whose frames are then drawn by hand and take 16 ms each. */
async function openAsync(query?, coarseness?) {
    visit = await openGameAsync(folder, query, { coarseness });
    await visit.evaluate(() => {
        const { scene } = window.game;
        scene.getEngine().getDeltaTime = () => 16;
        scene.useConstantAnimationDeltaTime = true;
    });
}

const find = (name, within = visit.page) => within.locator(`[data-foley=${name}]`);

/** Walks until the next step, and returns its sound, its foot and the clip's frame at that moment. */
const stepAsync = () =>
    visit.evaluate(async () => {
        const { scene, foley, walk, events } = window.game;
        await foley.whenReadyAsync();
        walk.play(true);
        events.length = 0;
        for (let frame = 0; frame < 200 && !events.some(({ kind }) => kind === "step"); frame++) {
            scene.render();
        }
        const { sounds, foot } = events.find(({ kind }) => kind === "step");
        return { ...sounds[0], foot: foot.name, frame: walk.getCurrentFrame() };
    });

/** Goes from a step in the log to its walker's properties. Returns the first footfall mark and where to grip it. */
async function showFirstMarkAsync() {
    await visit.page.locator("[data-foley=log-entry][data-kind=step]").first().click();
    await find("go-to-node").first().click();
    // The Inspector draws its sections closed, and some frames later slides them open.
    await visit.page.getByRole("button", { name: "General", exact: true, expanded: true }).waitFor();
    await visit.until(() => document.getAnimations().every(({ playState }) => playState !== "running"));
    const mark = find("footfall").first();
    await mark.scrollIntoViewIfNeeded();
    const { x, y, width } = await mark.boundingBox();
    return { mark, x: x + width / 2, y: y + 10 };
}

test("a designer goes from a step to its row, retunes it, drops a recording on it, and reloads the export", async () => {
    await openAsync();
    await showInspectorAsync(visit);
    const { page } = visit;
    const first = await stepAsync();
    await page.locator("[data-foley=log-entry][data-kind=step]").first().click();
    expect(await find("explanation").innerText()).toContain('the material "Wood_Planks"');
    expect(await find("volume", find("explanation")).first().innerText()).toContain(first.volume.toFixed(2));
    await page.screenshot({ path: "out/inspector-log.png" });

    await find("go-to-row").first().click();
    const volume = page.getByRole("textbox", { name: "Volume", exact: true });
    const row = page.locator("[data-foley=row]", { has: volume }).first();
    expect(await row.getAttribute("data-title")).toBe("wood");
    await volume.first().fill("0.2");
    await page.keyboard.press("Enter");
    // The state "walk" draws from 0.85 to 1 on top.
    const isQuiet = ({ volume }) => volume >= 0.17 && volume <= 0.2;
    expect([first, await stepAsync()].map(isQuiet)).toEqual([false, true]);

    const dataTransfer = await page.evaluateHandle(
        (bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "my step.wav", { type: "audio/wav" }));
            return transfer;
        },
        [...toWav(knock())],
    );
    await row.dispatchEvent("drop", { dataTransfer });
    await page.locator("[data-foley=database-notice][data-intent=success]").waitFor();
    const dropped = { clip: expect.stringContaining("my step.wav"), outcome: "played" };
    expect(await stepAsync()).toMatchObject(dropped);
    await page.screenshot({ path: "out/inspector-database.png" });

    const download = page.waitForEvent("download");
    await page
        .locator('[data-foley=layer][data-title="game.foley.json"]')
        .getByRole("button", { name: "Export" })
        .click();
    const files = unzipSync(readFileSync(await (await download).path()));
    for (const [name, bytes] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, "export", name)), { recursive: true });
        writeFileSync(join(folder, "export", name), bytes);
    }
    expect(Buffer.from(files["game.foley.json"]).toString()).toContain("// Quiet, for the stealth part.");
    const readLayer = () => visit.evaluate(() => window.game.foley.databases[0].json);
    const edited = await readLayer();
    expect(visit.errors).toEqual([]);
    await visit.close();

    await openAsync("&database=export/game.foley.json");
    const reloaded = await stepAsync();
    expect(await readLayer()).toEqual(edited);
    expect(reloaded).toMatchObject(dropped);
    expect(isQuiet(reloaded)).toBe(true);
});

test("dragging a footfall mark moves the step", async () => {
    await openAsync();
    await showInspectorAsync(visit);
    const { page } = visit;
    const frameOfStepAsync = async (foot) => {
        const steps = [await stepAsync(), await stepAsync(), await stepAsync()];
        return steps.findLast((step) => step.foot === foot).frame;
    };
    const before = await frameOfStepAsync("RightFoot");
    const { mark, x, y } = await showFirstMarkAsync();
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 50, y, { steps: 2 });
    await page.mouse.up();
    const marked = Number(await mark.getAttribute("aria-valuenow"));
    await page.screenshot({ path: "out/inspector-properties.png" });
    expect(marked).toBeGreaterThan(before + 5);
    expect(Math.abs((await frameOfStepAsync("RightFoot")) - marked)).toBeLessThan(1.5);
});

test("a mark dragged faster than the panel draws stays where it is let go", async () => {
    await openAsync();
    await showInspectorAsync(visit);
    await stepAsync();
    const { mark, x, y } = await showFirstMarkAsync();
    const before = Number(await mark.getAttribute("aria-valuenow"));
    await visit.flick({ x, y }, { x: x + 50, y }, { x: x + 3, y });
    expect(Number(await mark.getAttribute("aria-valuenow"))).toBeGreaterThan(before + 5);
    const box = await mark.boundingBox();
    expect(box.x + box.width / 2).toBeCloseTo(x + 50, 0);
});

test("on a pile of 1000 the log stays bounded and the tabs respond; closed, nothing of ours is left", async () => {
    await openAsync("&pile=1000");
    const countHooks = () =>
        visit.evaluate(() => {
            const { foley } = window.game;
            const { publisher } = foley;
            const { cues } = foley.sound;
            return [cues.taps.size, publisher.faultTaps.size, foley.onEventObservable.observers.length];
        });
    const before = await countHooks();
    await showInspectorAsync(visit);
    const count = await visit.evaluate(() => {
        const { scene, events } = window.game;
        Array.from({ length: 90 }, () => scene.render());
        return events.length;
    });
    await find("log-entry").first().waitFor();
    expect(count).toBeGreaterThan(1500);
    expect(await find("log-entry").count()).toBeLessThan(100);
    await visit.page.getByRole("tab", { name: "Surfaces" }).click();
    // A node's name is markup, which would log an error if it were ever taken as such.
    expect(await find("surfaces").innerText()).toContain("<img src=x");
    await visit.evaluate(() => window.game.inspector.dispose());
    await find("pane").waitFor({ state: "detached" });
    expect(await countHooks()).toEqual(before);
});

test("the Voices tab and the scene explorer list a loop, which Solo on another kind mutes", async () => {
    await openAsync();
    await showInspectorAsync(visit);
    const { page } = visit;
    await page.getByRole("tab", { name: "Voices" }).click();
    await visit.evaluate(async () => {
        const { foley } = window.game;
        await foley.loadDatabaseAsync({ sounds: { hum: { clips: [{ synth: { model: "slide" } }] } } });
        foley.play("hum", { loop: true });
    });
    expect(await find("voice").first().innerText()).toContain("background");
    await page.getByText("Acoustics is off").waitFor();
    await page.getByRole("button", { name: "Solo steps" }).click();
    await page.getByText("1 playing, muted").waitFor();
    await page.getByRole("meter", { name: "Left peak" }).getByText("silent").waitFor();
    await page.getByText("Foley Voices").click();
    await page.screenshot({ path: "out/inspector-voices.png" });
});

test("with acoustics, a sound's path is drawn and explained, and Occlusion changes what it loses", async () => {
    await openAsync("&acoustics", 2);
    await showInspectorAsync(visit);
    const { page } = visit;
    const renderAsync = (frames) =>
        visit.evaluate((count) => Array.from({ length: count }, () => window.game.scene.render()).length, frames);
    await stepAsync();
    await page.locator("[data-foley=log-entry][data-kind=step]").first().click();
    expect(await find("path", find("explanation")).first().innerText()).toMatch(
        /screen \(stone\)\s+\d+ \/ 32 \/ \d+ dB/,
    );
    await page.screenshot({ path: "out/inspector-path-log.png" });

    await page.getByRole("tab", { name: "Voices" }).click();
    await page.getByRole("button", { name: "Mute and solo" }).click();
    await find("markers-paths").getByRole("switch").click();
    await visit.evaluate(async () => {
        const { foley, hero, walk } = window.game;
        walk.stop();
        await foley.loadDatabaseAsync({ sounds: { hum: { clips: [{ synth: { model: "slide" } }] } } });
        foley.play("hum", { loop: true, at: hero.position.add(hero.up) });
    });
    await renderAsync(40);
    const path = find("path", find("voice").filter({ hasText: "hum" }));
    await path.getByText(/^Round \d corner/).waitFor();
    expect(await path.innerText()).toContain("Avoids screen (stone)");
    expect(await path.innerText()).not.toContain("0 / 0 / 0 dB");
    expect(await find("decay").innerText()).toMatch(/Decay at 1 kHz\s+\d\.\d\d s/);
    await renderAsync(1);
    await page.screenshot({ path: "out/inspector-paths.png" });

    await find("acoustics-occlusion").locator("input").fill("0");
    await page.keyboard.press("Enter");
    await visit.until(() => window.game.foley.acoustics.occlusion === 0);
    await renderAsync(30);
    await path.getByText("0 / 0 / 0 dB").waitFor();
});
