import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { knock, toWav } from "../support/signals.js";
import { dropOnLayerAsync, openDatabaseTabAsync, selectNodeAsync, typeAsync } from "./harness/inspector.js";

// The tests share one page and one history, and each builds on the last.
let visit;
let page;
beforeAll(async () => {
    visit = await openDatabaseTabAsync();
    page = visit.page;
});
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit?.close());

const find = (name) => page.locator(`[data-foley=${name}]`);
const readSteps = () => visit.evaluate(() => window.game.foley.databases[0].json.steps);
const volumeOf = (keys) =>
    visit.evaluate((keys) => window.game.foley.resolve({ kind: "step", ...keys }).soundRow.volume, keys);

/** Drags from the middle of an element, by a number of pixels to the right. */
async function dragAsync(element, pixels) {
    await element.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await element.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + pixels, y + height / 2, { steps: 2 });
    await page.mouse.up();
}

test("a folder named for a surface takes a kind, and its preview outlasts a change of tab", async () => {
    const folder = resolve("out/dropped-surface/Rubber");
    mkdirSync(folder, { recursive: true });
    writeFileSync(resolve(folder, "01.wav"), toWav(knock()));
    const preview = await dropOnLayerAsync(visit, folder);
    await find("drop-kind").getByRole("combobox").click();
    await page.getByRole("option", { name: "Slides" }).click();
    await page.getByRole("tab", { name: "Log" }).click();
    await page.getByRole("tab", { name: "Database" }).click();
    expect(await find("drop-row").innerText()).toMatch(/Slides: rubber.*Takes some events from: .*hinge/s);
    await page.screenshot({ path: "out/inspector-drop-kind.png" });
    await preview.getByRole("button", { name: "Cancel" }).click();
});

test("after an edit to the built-in water, an edit to wade is heard, and each adds one row", async () => {
    const before = await readSteps();
    for (const [filter, keys] of [
        ["water", { surface: "water" }],
        ["wade", { state: "wade", surface: "water" }],
    ]) {
        const volume = await volumeOf(keys);
        await page.getByLabel("Filter rows").fill(filter);
        const row = page.locator(`[data-title=Built-in] [data-list=steps][data-title*=${filter}]`).first();
        await row.locator("button").first().click();
        await dragAsync(row.getByLabel("Volume slider").first(), -25);
        expect(await volumeOf(keys)).not.toEqual(volume);
        expect(await volumeOf(keys)).toEqual((await readSteps()).at(-1).volume);
        await row.locator("button").first().click();
    }
    expect((await readSteps()).slice(before.length)).toMatchObject([{ surface: "water" }, { state: "wade" }]);
});

test("Ctrl+Z takes back marks, a node's tuning and a row, last first, wherever the focus is", async () => {
    await page.locator("button[value=Properties]").click();
    await selectNodeAsync(visit, "hero");
    await find("footfall").first().waitFor();
    const readAsync = () =>
        visit.evaluate(() => {
            const { feet, foley } = window.game;
            return JSON.stringify([
                feet.volume,
                feet.attachedNode?.name,
                [...document.querySelectorAll("[data-foley=footfall]")].map((mark) => mark.ariaValueNow),
                document.querySelector("[data-foley=set-surface] input").value,
                foley.databases[0].json.steps.length,
            ]);
        });
    const edits = [
        () => typeAsync(find("set-surface").locator("input").first(), "snow"),
        () => typeAsync(find("option-volume").locator("input").first(), "0.7"),
        () => dragAsync(find("footfall").first(), 20),
        // The button disables itself, and so loses the focus.
        () => page.locator('button:text-is("Delete mark")').click(),
        () => page.locator('button:text-is("Remove Footsteps")').click(),
    ];
    const states = [];
    for (const edit of edits) {
        states.push(await readAsync());
        await edit();
        expect(await readAsync()).not.toBe(states.at(-1));
    }
    for (const state of [...states].reverse()) {
        await page.keyboard.press("Control+z");
        expect(await readAsync()).toBe(state);
    }
    const { length } = await readSteps();
    await page.keyboard.press("Control+z");
    expect(await readSteps()).toHaveLength(length - 1);
    await page.keyboard.press("Control+Shift+z");
    await page.keyboard.press("Control+Shift+z");
    expect(await readAsync()).toBe(states[1]);
});
