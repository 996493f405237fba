import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import ts from "typescript";

import {
    applyCodeAsync,
    buildGameAsync,
    openGameAsync,
    prepareGameAsync,
    selectNodeAsync,
    showInspectorAsync,
    typeAsync,
} from "./harness/inspector.js";

let folder;
let visit;
let page;
beforeAll(async () => {
    folder = await buildGameAsync();
    visit = await openGameAsync(folder, "&acoustics", { height: 1300 });
    page = visit.page;
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await visit.evaluate(() => {
        window.game.scene.getAnimationGroupByName("idle").play(true);
        window.keys = [];
        ["keydown", "keyup"].forEach((type) =>
            addEventListener(type, ({ code }) => window.keys.push(`${type} ${code}`)),
        );
    });
    await showInspectorAsync(visit);
});
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit.close());

const find = (name) => page.locator(`[data-foley=${name}]`);
const field = (name) => page.locator(`input[aria-label="${name}"]`).first();
const button = (name) => page.locator(`button:text-is("${name}")`);
const takeKeysAsync = () => visit.evaluate(() => window.keys.splice(0));

test("the Database and Voices tabs read a decimal comma, and Ctrl+Z takes an edit back", async () => {
    await page.getByRole("tab", { name: "Database" }).click();
    await field("Filter rows").fill("grass");
    await page.locator("[data-foley=row][data-title=grass] button").first().click();
    const readRow = () => visit.evaluate(() => window.game.foley.databases[0].json.steps[0].volume);
    await typeAsync(field("Volume"), ",7");
    expect(await readRow()).toBe(0.7);
    await page.keyboard.press("Control+z");
    expect([await readRow(), await field("Volume").inputValue()]).toEqual([0.4, "0.4"]);
    // Redo on a Russian keyboard, then undo on a German one, where Z and Y have changed places.
    await visit.pressKey("KeyY", "н", { isControlHeld: true });
    expect(await readRow()).toBe(0.7);
    await visit.pressKey("KeyY", "z", { isControlHeld: true });
    expect(await readRow()).toBe(0.4);

    await page.getByRole("tab", { name: "Voices" }).click();
    await typeAsync(field("Occlusion"), "0,5");
    expect(await visit.evaluate(() => window.game.foley.acoustics.occlusion)).toBe(0.5);
});

test("a behavior's number takes a decimal comma, refuses other text with a reason, and is undone", async () => {
    await page.locator("button[value=Properties]").click();
    await selectNodeAsync(visit, "crate");
    const volume = field("Volume");
    const readAsync = async () => [
        await visit.evaluate(() => window.game.crate.behaviors[0].volume),
        await volume.inputValue(),
    ];
    await typeAsync(volume, "0,7");
    expect(await readAsync()).toEqual([0.7, "0.7"]);
    for (const text of ["loud", "-1", "1 2"]) {
        await typeAsync(volume, text);
        expect(await readAsync()).toEqual([0.7, "0.7"]);
        expect(await find("option-volume").locator("[role=alert]").innerText()).toContain(`not "${text}"`);
    }
    await page.keyboard.press("Control+z");
    expect(await readAsync()).toEqual([1, "1"]);
    await page.keyboard.type("9");
    await page.keyboard.press("Control+z");
    await page.keyboard.press("ArrowDown");
    expect(await readAsync()).toEqual([0.95, "0.95"]);
});

test("Form changes the form and the modes that are shown", async () => {
    expect(await find("ringing").innerText()).toMatch(/Hollow box\s+Modes at \d+, \d+/);
    await find("option-form").locator("[role=combobox]").click();
    await page.getByRole("option", { name: "solid" }).click();
    await find("ringing").getByText("Solid block").waitFor();
    await page.screenshot({ path: "out/inspector-form.png" });
});

test("a key goes to a panel or to the game, never to both", async () => {
    await visit.evaluate(() => document.querySelector("canvas").focus());
    await takeKeysAsync();
    await page.keyboard.down("w");
    await field("State").click();
    await page.keyboard.up("w");
    await page.keyboard.type("sad\n");
    expect(await takeKeysAsync()).toEqual(["keydown KeyW", "keyup KeyW"]);

    const isEnabled = () => visit.evaluate(() => window.game.crate.behaviors[0].enabled);
    await find("option-enabled").locator("input").click();
    await page.keyboard.press("Space");
    expect([await isEnabled(), await takeKeysAsync()]).toEqual([false, ["keydown Space", "keyup Space"]]);

    await field("Volume").click();
    for (let presses = 0; presses < 4 && !(await find("option-enabled").locator("input:focus").count()); presses++) {
        await page.keyboard.press("Shift+Tab");
    }
    await takeKeysAsync();
    await page.keyboard.press("Space");
    expect([await isEnabled(), await takeKeysAsync()]).toEqual([true, []]);
});

test("Footfalls opens on a clip that steps, and a new mark takes the keys", async () => {
    await selectNodeAsync(visit, "hero");
    expect(await find("clip").locator("[role=combobox]").innerText()).toBe("walk");
    const focused = page.locator("[data-foley=footfall]:focus");
    const frameAsync = async () => Number(await focused.getAttribute("aria-valuenow"));
    await button("Add mark").click();
    const added = await frameAsync();
    await page.keyboard.press("ArrowRight");
    expect(await frameAsync()).toBeCloseTo(added + 1);
    const { width } = await find("timeline").boundingBox();
    await find("timeline").dblclick({ position: { x: 0.8 * width, y: 60 } });
    expect([await find("footfall").count(), (await frameAsync()) > added + 5]).toEqual([4, true]);
    await page.keyboard.press("Delete");
    expect(await find("footfall").count()).toBe(3);
});

test("a walker's clips and feet can be changed, and a foot that is not there is refused", async () => {
    await page.locator("[role=combobox][aria-label=Clips]").click();
    await page.getByRole("menuitemcheckbox", { name: "idle" }).click();
    await page.keyboard.press("Escape");
    await typeAsync(field("Feet"), "RightFoot, LeftFoot");
    await typeAsync(field("Feet"), "Hoof");
    await page.getByText('The foot "Hoof" is not').waitFor();
    await page.screenshot({ path: "out/inspector-walker.png" });
    const [clips, feet] = await visit.evaluate(() => [
        window.game.feet.groups.map(({ name }) => name),
        window.game.feet.namedFeet,
    ]);
    expect(["walk", "idle"].map((name) => clips.includes(name))).toEqual([true, false]);
    expect(feet).toEqual(["RightFoot", "LeftFoot"]);
});

test("Copy as code compiles, and gives a reloaded page the tuning of the whole scene", async () => {
    await selectNodeAsync(visit, "puddle");
    await button("Remove Zone").click();
    await typeAsync(field("Set surface"), "mud");
    await button("Movable").click();
    await visit.evaluate(() => {
        const { foley, scene, library } = window.game;
        foley.volume = 0.8;
        foley.category("Steps").volume = 0.25;
        library.SetSurface(scene.getMaterialByName("paint"), "glass");
    });
    await button("Copy as code").click();
    await page.getByText(/^Copied/).waitFor();
    const code = await page.evaluate(() => navigator.clipboard.readText());
    const readTuning = () =>
        visit.evaluate(() => {
            const { foley, scene } = window.game;
            const plain = (_, value) => (value instanceof Map ? [...value] : value?.getScene ? value.name : value);
            const behaviors = scene.getNodes().flatMap((node) => node.behaviors);
            return {
                mix: [foley.volume, foley.category("steps").volume, foley.acoustics.occlusion],
                surfaces: scene.meshes.map((mesh) => foley.getSurface(mesh)),
                behaviors: behaviors.map((each) =>
                    JSON.stringify({ ...each, knownGait: 0, descendantsTried: 0 }, plain),
                ),
            };
        });
    const tuned = await readTuning();
    expect(tuned.mix).toEqual([0.8, 0.25, 0.5]);
    expect(tuned.surfaces).toEqual(expect.arrayContaining(["mud", "glass"]));
    expect(tuned.behaviors.join()).not.toContain("FoleyZone");

    const file = join(folder, "tuning.ts");
    writeFileSync(file, code);
    const { options } = ts.parseJsonConfigFileContent(
        ts.readConfigFile("tsconfig.json", ts.sys.readFile).config,
        ts.sys,
        resolve("."),
    );
    const program = ts.createProgram([file], options);
    expect(program.getSemanticDiagnostics(program.getSourceFile(file)).map(({ messageText }) => messageText)).toEqual(
        [],
    );

    await page.reload();
    await prepareGameAsync(visit);
    expect(await readTuning()).not.toEqual(tuned);
    await applyCodeAsync(visit, code);
    expect(await readTuning()).toEqual(tuned);
});
