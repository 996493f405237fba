import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";

import { strToU8, zipSync } from "fflate";

import { knock, noise, toWav } from "../support/signals.js";
import { boxGlb, characterGlb, dracoBoxGlb, hallGlb } from "./harness/models.js";
import { drawFewPixels, logEvents } from "./harness/playground.js";
import { buildPlayground } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

const FOLDER = "out/dropped";
const WAV = toWav(knock());
const PROP = [0.5, 0.5, 0.5];

let site;
let visit;
beforeAll(async () => {
    rmSync(FOLDER, { recursive: true, force: true });
    const viewport = { width: 480, height: 320 };
    site = buildPlayground();
    visit = await Visit.open(site, { query: "?demo=own&quality=low", isRecorded: false, viewport });
    await logEvents(visit);
    await drawFewPixels(visit);
    await visit.page.mouse.click(30, 20);
    await visit.until(() => !document.querySelector("#notice"));
}, 400_000);
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit?.close());

/** Writes files by their paths, hands over those at the top, folders too, and returns the lines of the page's answer. */
async function give(files, handOver = (paths) => visit.drop(...paths)) {
    for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(resolve(FOLDER, path)), { recursive: true });
        writeFileSync(resolve(FOLDER, path), content);
    }
    await visit.evaluate(() => {
        window.events.length = 0;
        document.querySelector("#report").ariaBusy = null;
    });
    await handOver([...new Set(Object.keys(files).map((path) => resolve(FOLDER, path.split("/")[0])))]);
    await visit.until(() => document.querySelector("#report").ariaBusy === "false");
    return visit.page.locator("#report > *").allTextContents();
}

/** Waits for an event of the node with this name, and returns its surface. */
const surfaceHeard = (name, kind) =>
    visit.until(
        (name, kind) => window.events.find((event) => event.node?.name === name && event.kind === kind)?.surface,
        name,
        kind,
    );

/** Triggers a touch at the camera, and returns its first sound. */
const soundOf = (touch) =>
    visit.evaluate((touch) => {
        const { foley, scene } = window.playground;
        return foley.trigger({ ...touch, position: scene.activeCamera.target }).sounds[0];
    }, touch);

const listed = () => visit.page.locator("#loaded span").allTextContents();
const removeAsync = (name) => visit.page.getByRole("button", { name: `Remove ${name}` }).click();
const layerNames = () =>
    visit.evaluate(() => window.playground.foley.databases.map(({ baseUrl }) => baseUrl?.split("/").at(-1)));

test("the scene is ready while nothing sounds", async () => {
    await visit.until(() => window.playground.scene.getFrameId() > 3);
    expect(await visit.until(() => window.playground.scene.isReady())).toBe(true);
});

test("a thrown crate is heard before any file is dropped", async () => {
    await visit.page.keyboard.press("f");
    expect(await surfaceHeard("crate", "hit")).toBe("wood");
});

test("GLBs become a walker, a ground and props, Draco or not, that sound as their materials are named", async () => {
    const lines = await give({
        "a.glb": readFileSync("assets/character.glb"),
        "b.glb": boxGlb("Gravel", [6, 0.2, 6]),
        "c.glb": boxGlb("Steel", PROP),
        "d.glb": await dracoBoxGlb("Porcelain", PROP),
    });
    expect(lines).toEqual([
        'a.glb walks, with the clip "walk".',
        expect.stringMatching(/^Feet: [^,]+, [^,]+\. Clips: walk, /),
        "b.glb is a ground, to the left of the path.",
        "Surfaces: gravel (Gravel).",
        "c.glb is a prop.",
        "Surfaces: metal (Steel).",
        "d.glb is a prop.",
        "Surfaces: ceramic (Porcelain).",
    ]);
    expect(await surfaceHeard("a.glb", "step")).toMatch(/^(stone|gravel|dirt)$/);
    expect(await surfaceHeard("c.glb", "hit")).toBe("metal");
    expect(await surfaceHeard("d.glb", "hit")).toBe("ceramic");
});

test("picked recordings play for the kind and the surface in their names, and leave the rest as it was", async () => {
    const pick = (paths) => visit.page.locator("input[type=file]").setInputFiles(paths);
    const lines = await give({ "footstep_snow #1 {é} 100%.wav": WAV, "impactGlass.wav": WAV }, pick);
    expect(lines).toEqual(["steps (snow): footstep_snow #1 {é} 100%.wav.", "hits (glass): impactGlass.wav."]);
    expect(await soundOf({ kind: "step", surface: "snow" })).toMatchObject({
        clip: expect.stringMatching(/^footstep_snow/),
        outcome: "played",
    });
    expect(await soundOf({ kind: "hit", surface: "glass" })).toMatchObject({
        clip: "impactGlass.wav",
        outcome: "played",
    });
    expect((await soundOf({ kind: "step", surface: "sand" })).clip).toMatch(/^synth:/);
});

test("a database in a folder plays the clips beside it, and asks for one that is missing", async () => {
    const database = `// Mine.
        { "steps": [{ "surface": "mud", "clips": ["Clips/Squelch.wav"] }, { "surface": "sand", "clips": ["late.wav"] },] }`;
    expect(await give({ "Game/game.foley.json": database, "Game/Clips/Squelch.wav": WAV })).toEqual([
        "Game/game.foley.json is now the first layer.",
        "It lacks Game/late.wav. Drop it again together with all its clips.",
    ]);
    expect(await soundOf({ kind: "step", surface: "mud" })).toMatchObject({
        clip: "Clips/Squelch.wav",
        outcome: "played",
    });
    expect((await soundOf({ kind: "step", surface: "sand" })).clip).toMatch(/^synth:/);

    await give({ "WoodSteps/01.wav": WAV });
    expect((await layerNames()).slice(0, 2)).toEqual(["", "game.foley.json"]);
    expect((await soundOf({ kind: "step", surface: "wood" })).clip).toBe("WoodSteps/01.wav");
});

test("what is loaded is listed, and each button removes its own", async () => {
    expect(await listed()).toEqual([
        "WoodSteps/",
        "Game/game.foley.json",
        "footstep_snow #1 {é} 100%.wav, impactGlass.wav",
        ...["d.glb", "c.glb", "b.glb", "a.glb"],
    ]);
    await visit.page.screenshot({ path: "out/own-loaded.png" });
    await removeAsync("Game/game.foley.json");
    expect(await visit.page.locator("#report").innerText()).toMatch(/^Drop files[^]*only the clips in the same drop/);
    expect((await soundOf({ kind: "step", surface: "mud" })).clip).toMatch(/^synth:/);
    expect((await soundOf({ kind: "step", surface: "wood" })).clip).toBe("WoodSteps/01.wav");
    for (const name of await listed()) {
        await removeAsync(name);
    }
    expect([await listed(), (await layerNames()).length]).toEqual([[], 1]);
    const countModels = () => window.playground.scene.transformNodes.filter(({ name }) => /glb$/.test(name)).length;
    expect(await visit.evaluate(countModels)).toBe(0);
});

test("a database with a missing comma is refused with all that came with it, and plays once it is mended", async () => {
    const text = (comma) => `{ "hits": [{ "surface": "ice"${comma} "clips": ["clips/hit_1.wav"] }] }`;
    const lines = await give({
        "Level/level.json": text(""),
        "Level/clips/hit_1.wav": WAV,
        "Level/e.glb": boxGlb("Steel", PROP),
    });
    expect(lines).toEqual([expect.stringMatching(/Level\/level\.json[^]*Nothing was changed/)]);
    expect([await listed(), (await layerNames()).length]).toEqual([[], 1]);

    // A picker gives the files without their folders.
    expect(await give({ "level.json": text(","), "hit_1.wav": WAV })).toEqual(["level.json is now the first layer."]);
    expect(await soundOf({ kind: "hit", surface: "ice" })).toMatchObject({
        clip: "clips/hit_1.wav",
        outcome: "played",
    });
    expect((await soundOf({ kind: "hit", surface: "stone" })).clip).toMatch(/^synth:/);
});

test("a zip as the Inspector exports it replaces its database", async () => {
    const hum = { sounds: { hum: { clips: ["clips/hit_1.wav"] } } };
    const zip = zipSync({ "level.json": strToU8(JSON.stringify(hum)), "clips/hit_1.wav": WAV }, { level: 0 });
    expect(await give({ "level.zip": zip })).toEqual(["level.json is now the first layer."]);
    expect(await listed()).toEqual(["level.json"]);
    expect((await soundOf({ kind: "hit", surface: "ice" })).clip).toMatch(/^synth:/);
});

test("a database plays no clip of another drop, refused or not", async () => {
    const text = '{ "sounds": { "hum": { "clips": ["a.wav"] } } }';
    // Notes the length of each buffer that starts.
    await visit.evaluate(() => {
        const { start } = AudioBufferSourceNode.prototype;
        window.lengths = [];
        AudioBufferSourceNode.prototype.start = function (...times) {
            window.lengths.push(this.buffer?.duration.toFixed(1));
            start.apply(this, times);
        };
    });
    const lengthsPlayed = async () => (await visit.evaluate(() => window.lengths.splice(0))).filter((s) => s > 2.2);
    await give({ "good.json": text, "a.wav": toWav(noise(2.5)) });
    await visit.until(() => window.lengths.includes("2.5"));
    await lengthsPlayed();

    expect(await give({ "bad.json": text.slice(1), "a.wav": toWav(noise(3.5)) })).toEqual([
        expect.stringMatching(/Nothing was changed or kept/),
    ]);
    expect(await give({ "good.json": text })).toContain("It lacks a.wav. Drop it again together with all its clips.");
    await give({ "good.json": text, "a.wav": toWav(noise(4.5)) });
    await visit.until(() => window.lengths.includes("4.5"));
    expect(await lengthsPlayed()).toEqual(["4.5"]);
    await removeAsync("good.json");
});

test("a missing clip is not replaced by a namesake, and a package.json is passed over", async () => {
    const text = JSON.stringify({
        steps: ["wood", "stone"].map((surface) => ({ surface, clips: [`${surface}/1.wav`] })),
    });
    const project = { "Two/two.json": text, "Two/stone/1.wav": WAV, "Two/package.json": '{ "name": "two" }' };
    expect(await give(project)).toEqual([
        "Left out: Two/package.json, which is not a sound database.",
        "Two/two.json is now the first layer.",
        expect.stringMatching(/^It lacks Two\/wood\/1.wav\./),
    ]);
    expect((await soundOf({ kind: "step", surface: "wood" })).clip).toMatch(/^synth:/);
    expect((await soundOf({ kind: "step", surface: "stone" })).clip).toBe("stone/1.wav");

    expect(await give({ "two.json": text, "1.wav": WAV })).toEqual([
        "two.json is now the first layer.",
        expect.stringMatching(/^It lacks (wood|stone)\/1.wav, (wood|stone)\/1.wav\./),
        "Left out, as no database in this drop names them: 1.wav.",
    ]);
    await removeAsync("two.json");
});

test("a sealed level takes the player onto its floor, whatever its clip is called, and tells its surfaces", async () => {
    expect(await give({ "hall.glb": hallGlb("WalkwayAction") })).toEqual([
        "hall.glb is a level, and you are in it. L takes you out and back.",
        "Surfaces: stone (Stone).",
        expect.stringMatching(/^No surface: Cube.014\./),
        "It does not walk. Its clips are WalkwayAction, and none is named as a walk or a run.",
    ]);
    const [x, y, z] = await visit.evaluate(() => {
        const [hiker, hall] = ["hiker", "hall.glb"].map((name) => window.playground.scene.getTransformNodeByName(name));
        return hiker.position.subtract(hall.position).asArray().map(Math.abs);
    });
    expect(y).toBeLessThan(0.2);
    // Between the block and the walls.
    expect(Math.max(x, z)).toBeGreaterThan(4);
    expect(Math.max(x, z)).toBeLessThan(9);
    await visit.page.keyboard.down("w");
    const surfaceInHall = () =>
        window.events.find(({ kind, position }) => kind === "step" && position.x < -200)?.surface;
    expect(await visit.until(surfaceInHall)).toBe("stone");
    await visit.page.keyboard.up("w");

    const isOnLanes = () => window.playground.scene.getTransformNodeByName("hiker").position.length() < 20;
    const button = visit.page.locator("#actions button", { hasText: "level" });
    await button.click();
    expect(await visit.evaluate(isOnLanes)).toBe(true);
    await button.click();
    expect(await visit.evaluate(isOnLanes)).toBe(false);
    await removeAsync("hall.glb");
    expect(await visit.evaluate(isOnLanes)).toBe(true);
});

test("a rig with only an idle stands still, in a message that is clear of the player and can be dismissed", async () => {
    const idle = characterGlb(({ animations }) => ({ animations: animations.filter(({ name }) => name === "idle") }));
    expect(await give({ "idle.glb": idle })).toEqual([
        "idle.glb stands still: none of its clips is named as a walk or a run.",
        expect.stringMatching(/^Feet: .+\. Clips: idle\.$/),
    ]);
    const report = visit.page.locator("#report");
    const { x, width } = await report.boundingBox();
    expect(x + width).toBeLessThan(0.46 * visit.page.viewportSize().width);
    await visit.page.getByRole("button", { name: "Dismiss" }).click();
    expect(await report.isVisible()).toBe(false);
    await removeAsync("idle.glb");
});

test("a texture that comes after its model is applied", async () => {
    const textured = boxGlb("Brick", PROP, {
        materials: [{ name: "Brick", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
        textures: [{ source: 0 }],
        images: [{ uri: "Textures/brick.png" }],
    });
    const widthOfTexture = () => window.playground.scene.getMaterialByName("Brick").albedoTexture.getSize().width;
    expect(await give({ "brick.glb": textured })).toContain("brick.glb lacks Textures/brick.png. Drop that too.");
    expect(await visit.page.locator("#report").isVisible()).toBe(true);
    expect(await visit.evaluate(widthOfTexture)).toBe(1);
    await give({ "brick.png": await visit.page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } }) });
    expect(await visit.evaluate(widthOfTexture)).toBe(8);
    await removeAsync("brick.glb");
});

test("a pack's file that names no surface is left out, and a long recording of steps is sliced", async () => {
    const walk = toWav(noise(4, (time) => 0.4 * Math.exp(-40 * (time % 0.5))));
    expect(await give({ "Pack/impactGeneric.wav": WAV, "Pack/steps_gravel.wav": walk })).toEqual([
        expect.stringMatching(/^Left out: impactGeneric.wav.*in their names/),
        "steps (gravel): steps_gravel.wav.",
    ]);
    expect(await visit.evaluate(() => window.playground.foley.databases[0].json)).toEqual({
        steps: [{ surface: "gravel", clips: [{ url: "Pack/steps_gravel.wav", slice: "auto" }] }],
    });
});

test("taking drops has loaded none of the Inspector", async () => {
    const scripts = await visit.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    const holding = (names, text) =>
        names.filter(
            (name) => name.endsWith(".js") && readFileSync(resolve(site, basename(name)), "utf8").includes(text),
        );
    const loaded = scripts.filter((name) => !name.includes("/assets/"));
    expect(holding(loaded, "is now the first layer")).toHaveLength(1);
    expect(holding(readdirSync(site), "fui-FluentProvider")).not.toEqual([]);
    expect(holding(loaded, "fui-FluentProvider")).toEqual([]);
});

test.each([
    ["empty.glb", () => "", /is empty/],
    ["words.glb", () => "These are only words.", /is not a GLB/],
    ["scene.gltf", () => "{}", /Export it as glTF Binary/],
    ["half.glb", () => boxGlb("Wood", PROP).subarray(0, 300), /is cut short/],
    ["bare.glb", () => boxGlb("Wood", PROP, { nodes: [{}] }), /has no mesh/],
    ["torn.glb", () => boxGlb("Wood", PROP, { nodes: [{ mesh: 7 }] }), /is damaged/],
    ["spoilt.glb", () => dracoBoxGlb("Wood", PROP, (bytes) => bytes.fill(255, 12)), /is damaged.*decode geometry/],
    [
        "ktx.glb",
        () => boxGlb("Wood", PROP, { extensionsRequired: ["KHR_texture_basisu"] }),
        /needs the glTF extension KHR_texture_basisu/,
    ],
    ["words.wav", () => "These are only words.", /is not audio that this browser decodes/],
    ["notes.txt", () => "These are only words.", /is not a \.glb, a recording, a \.json database or a \.zip/],
    ["torn.zip", () => "These are only words.", /is damaged/],
    ["cut.json", () => '{\n"steps": [', /line 2/],
    ["typo.json", () => '{ "stepps": [] }', /did you mean "steps"/],
])("%s is refused by name and with the cause, and changes nothing", async (name, create, cause) => {
    const count = () => [
        window.playground.foley.databases.length,
        window.playground.scene.meshes.filter((mesh) => mesh.material?.name === "Wood").length,
    ];
    const before = await visit.evaluate(count);
    const lines = await give({ [name]: await create() });
    expect(lines).toEqual([expect.stringMatching(cause)]);
    expect(lines[0]).toContain(name);
    expect(await visit.evaluate(count)).toEqual(before);
});

test("markup in a file's name or in a database stays text", async () => {
    const markup = "<img src=x onerror=console.error(1)>";
    const lines = await give({ [`${markup}.txt`]: "words", "markup.json": JSON.stringify({ steps: [], [markup]: 1 }) });
    expect(lines).toEqual([expect.stringContaining(markup), expect.stringContaining(markup)]);
    expect(await visit.page.locator("#report img").count()).toBe(0);
});
