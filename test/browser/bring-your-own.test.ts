import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

import { knock, toWav } from "../support/signals.js";
import { boxGlb, dracoBoxGlb } from "./harness/models.js";
import { drawFewPixels, logEvents } from "./harness/playground.js";
import { buildPlayground } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

const FOLDER = "out/dropped";
const WAV = toWav(knock());
const PROP = [0.5, 0.5, 0.5];

let visit;
beforeAll(async () => {
    rmSync(FOLDER, { recursive: true, force: true });
    const viewport = { width: 480, height: 320 };
    visit = await Visit.open(buildPlayground(), { query: "?demo=own&quality=low", isRecorded: false, viewport });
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
        "b.glb is a ground, to the left of the path.",
        "c.glb is a prop.",
        "d.glb is a prop.",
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

test("a database in a folder plays the clips beside it, and asks for one that is missing until it comes", async () => {
    const database = `// Mine.
        { "steps": [{ "surface": "mud", "clips": ["Clips/Squelch.wav"] }, { "surface": "sand", "clips": ["late.wav"] },] }`;
    expect(await give({ "Game/game.foley.json": database, "Game/Clips/Squelch.wav": WAV })).toEqual([
        "game/game.foley.json is now the first layer.",
        "Drop its clips too: game/late.wav.",
    ]);
    expect(await soundOf({ kind: "step", surface: "mud" })).toMatchObject({
        clip: "Clips/Squelch.wav",
        outcome: "played",
    });
    expect((await soundOf({ kind: "step", surface: "sand" })).clip).toMatch(/^synth:/);

    expect(await give({ "late.wav": WAV })).toEqual(["game/game.foley.json is now the first layer."]);
    expect(await soundOf({ kind: "step", surface: "sand" })).toMatchObject({ clip: "late.wav", outcome: "played" });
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
    ["notes.txt", () => "These are only words.", /is not a \.glb, a recording or a \.json database/],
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
    const lines = await give({ [`${markup}.txt`]: "words", "markup.json": JSON.stringify({ [markup]: 1 }) });
    expect(lines).toEqual([expect.stringContaining(markup), expect.stringContaining(markup)]);
    expect(await visit.page.locator("#report img").count()).toBe(0);
});
