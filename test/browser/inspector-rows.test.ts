import { knock, toWav } from "../support/signals.js";
import { buildGameAsync, openGameAsync, prepareGameAsync, showInspectorAsync } from "./harness/inspector.js";

// The tests are one designer's sitting, in a project that starts with no database. Each builds on the last.
let visit;
let page;
beforeAll(async () => {
    visit = await openGameAsync(await buildGameAsync(), "&bare");
    page = visit.page;
    await startAsync();
});
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit.close());

async function startAsync() {
    await visit.evaluate(() => window.game.library.SetSurface(window.game.scene.getMeshByName("floor"), "lava"));
    await showInspectorAsync(visit);
}

const tab = (name) => page.getByRole("tab", { name }).click();
const layer = (title) => page.locator(`[data-foley=layer][data-title="${title}"]`);
const row = (layerTitle, title) => layer(layerTitle).locator(`[data-foley=row][data-title="${title}"]`);
const fold = (within, title) =>
    within
        .locator("button[aria-expanded]", { hasText: new RegExp(`^${title} `) })
        .first()
        .click();
const soundOf = (surface) =>
    visit.evaluate((surface) => window.game.foley.resolve({ kind: "step", surface }).soundRow, surface);

async function typeAsync(within, label, text) {
    await within.locator(`input[aria-label="${label}"]`).first().fill(text);
    await page.keyboard.press("Enter");
}

/** Drags a slider's thumb from its middle towards its left end. Returns how far the slider moved up or down. */
async function dragDownAsync(slider) {
    await slider.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 4, y + height / 2, { steps: 2 });
    await page.mouse.up();
    return Math.abs((await slider.boundingBox()).y - y);
}

test("the first drag of a built-in slider leaves it under the pointer, and an empty field adds no row", async () => {
    await tab("Database");
    await fold(layer("sounds.foley.json"), "Steps");
    await page.getByRole("button", { name: "Add row" }).click();
    await page.locator("[data-foley=database-notice][data-intent=error]").getByText("Type a surface").waitFor();
    expect(await visit.evaluate(() => window.game.foley.databases.length)).toBe(1);

    // The first row needs no scrolling, so the browser does nothing to hold it in place.
    await fold(layer("Built-in"), "Steps");
    await fold(row("Built-in", "anything else"), "anything else");
    expect(await dragDownAsync(row("Built-in", "anything else").getByLabel("Volume slider"))).toBeLessThan(1);
    await row("sounds.foley.json", "anything else").waitFor();
    expect((await soundOf("slime")).volume).toBeLessThan(0.6);
    await fold(row("Built-in", "anything else"), "anything else");
    await page.getByRole("button", { name: "Undo" }).click();
});

test("a dashed cell offers a row for its surface, which starts from the sound that it has", async () => {
    const shared = await soundOf("lava");
    await tab("Coverage");
    await page.locator('[data-fit=fallback][title^="lava, step (walk)"]').click();
    const offer = page.getByRole("menuitem", { name: "Add a step row for lava" });
    await offer.waitFor();
    await page.screenshot({ path: "out/inspector-coverage.png" });
    await offer.click();
    const lava = row("sounds.foley.json", "lava");
    await lava.getByLabel("Volume slider").waitFor();
    expect(await soundOf("lava")).toEqual({ ...shared, surface: "lava" });
    await page.screenshot({ path: "out/inspector-new-row.png" });

    const dataTransfer = await page.evaluateHandle(
        (bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "hiss.wav"));
            return transfer;
        },
        [...toWav(knock())],
    );
    await lava.dispatchEvent("drop", { dataTransfer });
    await page.getByText("Added 1 clip to lava").waitFor();
    expect([(await soundOf("lava")).clips, await soundOf("slime")]).toEqual([["clips/hiss.wav"], shared]);
});

test("typed numbers, switches, choices and a lift reach the file, and a category its fader", async () => {
    const mine = layer("sounds.foley.json");
    const lava = row("sounds.foley.json", "lava");
    await fold(lava, "More");
    await typeAsync(lava, "Category", "hazards");
    await fold(lava, "More");
    await fold(lava, "hiss.wav");
    await typeAsync(lava, "End", "0,2");
    await fold(lava, "Lift");
    await lava.getByRole("button", { name: "Add a recipe" }).click();
    await page.screenshot({ path: "out/inspector-lift.png" });
    await fold(mine, "Steps");
    await fold(mine, "Concurrencies");
    await typeAsync(mine, "New concurrency's name", "few");
    await fold(mine, "few");
    await mine.getByRole("combobox", { name: "Steal" }).selectOption("oldest");
    await fold(mine, "Search");
    await mine.getByRole("switch", { name: "Exact states" }).check();
    await page.screenshot({ path: "out/inspector-settings.png" });
    const json = await visit.evaluate(() => window.game.foley.databases[0].json);
    expect(json).toMatchObject({ concurrencies: { few: { steal: "oldest" } }, matchParentStates: false });
    expect(json.steps[0]).toMatchObject({
        category: "hazards",
        clips: [{ url: "clips/hiss.wav", end: 0.2 }],
        lift: { clips: [{ synth: { model: "step" } }] },
    });

    const recording = () => visit.evaluate(() => window.game.foley.databases[0].json.surfaces?.slag?.recording);
    await fold(mine, "Surfaces");
    await typeAsync(mine, "New surface's name", "slag");
    await fold(mine, "slag");
    await typeAsync(mine, "Recording", "clips/hiss.wav");
    await typeAsync(mine, "Recorded size", "0.1");
    await page.screenshot({ path: "out/inspector-recording.png" });
    expect(await recording()).toEqual({ url: "clips/hiss.wav", size: 0.1 });
    await typeAsync(mine, "Recorded size", "");
    expect(await recording()).toBe("clips/hiss.wav");
    await typeAsync(mine, "Recording", "");
    expect(await recording()).toBeUndefined();

    await tab("Voices");
    await dragDownAsync(page.getByLabel("Volume of hazards"));
    await page.getByRole("button", { name: "Pause hazards" }).click();
    await page.screenshot({ path: "out/inspector-categories.png" });
    const [volume, paused] = await visit.evaluate(() =>
        ["volume", "paused"].map((key) => window.game.foley.category("hazards")[key]),
    );
    expect([volume < 0.6, paused]).toEqual([true, true]);
});

test("an edit to a built-in row is heard when a higher layer has that row, and a hidden row says so", async () => {
    await visit.evaluate(async () => {
        const clips = [{ synth: { model: "step" } }];
        await window.game.foley.loadDatabaseAsync({
            steps: [
                { surface: "wood", clips },
                { surface: "lava", clips },
            ],
        });
    });
    await tab("Database");
    await fold(row("Built-in", "wood"), "wood");
    await dragDownAsync(row("Built-in", "wood").getByLabel("Volume slider"));
    expect((await soundOf("wood")).volume).toBeLessThan(0.6);
    expect(await row("Built-in", "wood").innerText()).toContain("Edits are saved to Layer 1");

    await fold(layer("sounds.foley.json"), "Steps");
    await row("sounds.foley.json", "lava").getByText('This row is not heard: "lava" in Layer 1').waitFor();
    await page.screenshot({ path: "out/inspector-hidden-row.png" });
});

test("after a reload the edits are offered, and come back with their recordings", async () => {
    const edited = await visit.evaluate(() => window.game.foley.databases[1].json);
    await page.reload();
    await prepareGameAsync(visit);
    await startAsync();
    const restore = page.getByRole("button", { name: "Bring them back" });
    await restore.waitFor();
    await page.screenshot({ path: "out/inspector-draft.png" });
    expect(await visit.evaluate(() => window.game.foley.databases.length)).toBe(1);
    await restore.click();
    await restore.waitFor({ state: "detached" });
    const [json, sound] = await visit.evaluate(async () => {
        const { foley, hero } = window.game;
        await foley.whenReadyAsync();
        const { sounds } = foley.trigger({ kind: "step", surface: "lava", position: hero.position });
        return [foley.databases[0].json, sounds[0]];
    });
    expect(json).toEqual(edited);
    expect(sound).toMatchObject({ clip: expect.stringContaining("hiss.wav"), outcome: "played" });
});
