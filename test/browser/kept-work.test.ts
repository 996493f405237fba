import { knock, toWav } from "../support/signals.js";
import {
    applyCodeAsync,
    buildGameAsync,
    openGameAsync,
    prepareGameAsync,
    selectNodeAsync,
    showInspectorAsync,
    typeAsync,
} from "./harness/inspector.js";

// The tests are one designer's sitting, over four loads of the page. Each builds on the last.
const QUERY = "?coarseness=20&bare";
const TAKES = [knock(), knock().map((sample) => sample / 2)].map((samples) => Buffer.from(toWav(samples)));
let visit;
let page;
let code;
let tunedBarrels;
beforeAll(async () => {
    visit = await openGameAsync(await buildGameAsync(), "&bare", { height: 1300 });
    page = visit.page;
    await startAsync();
});
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit.close());

async function startAsync() {
    await visit.evaluate(() => {
        const { scene, hero } = window.game;
        window.barrels = [0, 1, 2].map((x) => {
            const barrel = new hero.constructor("barrel", scene);
            barrel.position.x = x;
            return barrel;
        });
    });
    await showInspectorAsync(visit);
    await page.getByRole("tab", { name: "Database" }).click();
}

async function loadAsync(query) {
    await page.goto(new URL(query, page.url()).href);
    await prepareGameAsync(visit);
    await startAsync();
}

const find = (name) => page.locator(`[data-foley=${name}]`);
const offers = (text) => find("draft").filter({ hasText: text });
const click = (within, label) => within.locator(`button:text-is("${label}")`).first().click();
const layer = () => find("layer").first();
const stepsAsync = () => visit.evaluate(() => window.game.foley.databases[0].json.steps);
const barrelsAsync = () =>
    visit.evaluate(() =>
        window.barrels.map((barrel) => [window.game.foley.getSurface(barrel), barrel.behaviors[0]?.form]),
    );

async function addRowAsync(surface, take?) {
    await layer()
        .locator("button[aria-expanded]", { hasText: /^Steps/ })
        .first()
        .click();
    await typeAsync(layer().locator("input[type=text]").first(), surface);
    const row = layer().locator(`[data-foley=row][data-title=${surface}]`);
    if (take) {
        await row
            .locator("input[type=file]")
            .first()
            .setInputFiles({ name: "a.wav", mimeType: "audio/wav", buffer: take });
        await visit.until(() => !!window.game.foley.databases[0].json.steps[0].clips);
    }
    return row;
}

/** Waits until what the browser keeps holds this text, or no longer does. */
function untilKeptAsync(text, isKept = true) {
    const inPage = (text, isKept) =>
        new Promise((resolve) => {
            indexedDB.open("babylon-foley-inspector").onsuccess = ({ target: { result } }) => {
                result.transaction("drafts").objectStore("drafts").getAll().onsuccess = ({ target }) =>
                    resolve(JSON.stringify(target.result).includes(text) === isKept);
                result.close();
            };
        });
    return visit.until(inPage, text, isKept);
}

test("edits to a layer and to nodes are kept, and what the game sets is not", async () => {
    await addRowAsync("lava", TAKES[0]);
    await visit.evaluate(() => window.barrels[0].dispose());
    await page.locator("button[value=Properties]").click();
    await selectNodeAsync(visit, "barrel");
    await typeAsync(find("set-surface").locator("input"), "glass");
    await click(page, "Movable");
    await find("option-form").locator("[role=combobox]").click();
    await page.getByRole("option", { name: "solid" }).click();
    await click(page, "Remove Movable");
    await page.keyboard.press("Control+z");
    await find("option-form").waitFor();
    tunedBarrels = await barrelsAsync();
    expect(tunedBarrels.slice(1)).toContainEqual(["glass", "solid"]);
    await selectNodeAsync(visit, "hero");
    await visit.evaluate(() => (window.game.feet.condition = "wet"));
    await find("option-condition").locator("input[value=wet]").waitFor();
    const { width } = await find("timeline").boundingBox();
    await find("timeline").dblclick({ position: { x: 0.8 * width, y: 60 } });
    await click(page, "Copy as code");
    code = await find("code").textContent();
    await untilKeptAsync("walker.footfalls");
    await untilKeptAsync("wet", false);

    // The game changes a node that is not shown, and then an edit to that node is undone.
    await selectNodeAsync(visit, "crate");
    await typeAsync(find("option-volume").locator("input"), "0.37");
    await untilKeptAsync('"mover.volume":0.37');
    await selectNodeAsync(visit, "hero");
    await visit.evaluate(() => (window.game.crate.behaviors[0].state = "burning"));
    await find("option-volume").locator("input").click();
    await page.keyboard.press("Control+z");
    await untilKeptAsync('"mover.volume":0.37', false);
    await untilKeptAsync("burning", false);
});

test("a page with another query is offered none of it, and a row that is added and deleted is not kept", async () => {
    await loadAsync(`${QUERY}&demo=other`);
    const row = await addRowAsync("slime");
    await untilKeptAsync("slime");
    await row
        .getByRole("button", { name: /^Delete/ })
        .first()
        .click();
    await untilKeptAsync("demo=other", false);
    expect(await find("draft").count()).toBe(0);
});

test("copied code tunes the namesake that was tuned, though an earlier one had been destroyed", async () => {
    await applyCodeAsync(visit, code);
    expect((await barrelsAsync()).slice(1)).toEqual(tunedBarrels.slice(1));
});

test("an edit made while an offer is unanswered loses neither, nor their recordings of one name", async () => {
    await loadAsync(QUERY);
    await offers("sounds.foley.json").waitFor();
    await addRowAsync("mud", TAKES[1]);
    await click(offers("sounds.foley.json"), "Bring them back");
    expect(await stepsAsync()).toEqual([{ surface: "lava", clips: ["clips/2/a.wav"] }]);
    await untilKeptAsync("clips/2/a.wav");

    await loadAsync(QUERY);
    await offers("sounds.foley.json").nth(1).waitFor();
    await page.screenshot({ path: "out/inspector-offers.png" });
    const surfaces = [];
    while (surfaces.length < TAKES.length) {
        await click(offers("sounds.foley.json").last(), "Bring them back");
        const [{ surface }] = await stepsAsync();
        const { outcome } = await visit.evaluate(async (surface) => {
            const { foley, hero } = window.game;
            await foley.whenReadyAsync();
            return foley.trigger({ kind: "step", surface, position: hero.position }).sounds[0];
        }, surface);
        surfaces.push(`${surface} ${outcome}`);
    }
    expect(surfaces.sort()).toEqual(["lava played", "mud played"]);
    await click(offers("sounds.foley.json"), "Discard");
    await untilKeptAsync(`"${(await stepsAsync())[0].surface === "mud" ? "lava" : "mud"}"`, false);
});

test("the tuning of nodes is still on offer, and comes back on the right ones", async () => {
    const marksAsync = () => visit.evaluate(() => [...window.game.feet.marks.values()].flat().length);
    expect(await marksAsync()).toBe(0);
    await click(offers("barrel, hero"), "Bring them back");
    await find("draft").waitFor({ state: "detached" });
    expect((await barrelsAsync()).slice(1)).toEqual(tunedBarrels.slice(1));
    expect(await marksAsync()).toBe(3);
});
