import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { FoleyDatabase, SetSurface } from "../../src/index.js";
import { passesFilter } from "../../src/inspector/database/filter.js";
import { dropOnSurfaceAsync } from "../../src/inspector/database/surface-drop.js";
import { EventLog } from "../../src/inspector/log/event-log.js";
import { explainSearch } from "../../src/inspector/log/explain.js";
import { Markers } from "../../src/inspector/markers/markers.js";
import { nameSurface } from "../../src/inspector/surfaces/naming.js";
import { meshesOf, surveyOf } from "../../src/inspector/surfaces/survey.js";
import { ViewState } from "../../src/inspector/database/view-state.js";
import { hallGlb } from "../browser/harness/models.js";
import { knock, toWav } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

async function openAsync(options?) {
    const studio = await openStudioAsync(options);
    const { scene } = studio.world;
    const diagnostics = diagnosticsOf(scene);
    const view = new ViewState(diagnostics);
    const add = (name, material?, scaling = vector(1, 1, 1)) =>
        Object.assign(CreateBox(name, {}, scene), {
            scaling,
            material: material ? (scene.getMaterialByName(material) ?? new StandardMaterial(material, scene)) : null,
        });
    return { ...studio, scene, diagnostics, view, editor: view.editor, add };
}

test("materials, and meshes without one, are listed by area with their guesses; what the scene names is not", async () => {
    const { add, diagnostics, scene } = await openAsync();
    add("Cube");
    add("a", "Oak").createInstance("b").scaling.setAll(2);
    add("c", "Material.001", vector(10, 1, 10));
    SetSurface(add("d", "Tagged"), "wood");
    const parted = add("e", null, vector(2, 2, 2));
    parted.material = new MultiMaterial("both", scene);
    parted.material.subMaterials = ["Steel", "Paint"].map((name) => new StandardMaterial(name, scene));
    parted.subMeshes = [];
    SubMesh.AddToMesh(0, 0, 24, 0, 6, parted);
    SubMesh.AddToMesh(1, 0, 24, 6, 30, parted);
    expect(surveyOf(diagnostics).map(({ list, name, area, parts }) => [list, name, area, parts[0].surface])).toEqual([
        ["materials", "Material.001", 240, null],
        ["materials", "Oak", 30, "wood"],
        ["materials", "Paint", 20, null],
        ["meshes", "Cube", 6, null],
        ["materials", "Steel", 4, "metal"],
    ]);
});

test("a glTF mesh without a material is listed by its own name, not by the loader's stand-in", async () => {
    const { scene, diagnostics } = await openAsync();
    const model = await LoadAssetContainerAsync(new Uint8Array(hallGlb("turn")), scene, { pluginExtension: ".glb" });
    model.addAllToScene();
    const { name, material } = model.meshes.at(-1);
    expect(material).not.toBeNull();
    expect(surveyOf(diagnostics).map((item) => [item.list, item.name])).toEqual([
        ["materials", model.meshes.at(-2).material.name],
        ["meshes", name],
    ]);
});

test.each(["Wood_Planks", "Material", "*", "__proto__", "toString"])(
    "a surface given to the material %s beats any guess, changes no other, is saved, and can be undone",
    async (name) => {
        const { add, foley, editor, diagnostics } = await openAsync();
        const meshes = [add("steel_floor", name), add("Cube", `${name}.001`), add("Cube", "Metal_Stone")];
        const read = () => meshes.map((mesh) => foley.getSurface(mesh));
        const before = read();
        nameSurface(editor, { list: "materials", name }, "stone");
        nameSurface(editor, { list: "materials", name }, "gravel");
        expect(read()).toEqual(["gravel", ...before.slice(1)]);
        expect(foley.auditSurfaces().map(({ node }) => node)).not.toContain(meshes[0]);
        expect(surveyOf(diagnostics).find((item) => item.name === name).parts[0].isListed).toBe(true);
        const saved = new FoleyDatabase(foley.databases[0].serialize());
        expect(Object.entries(saved.json.materials)).toEqual([[name, "gravel"]]);
        nameSurface(editor, { list: "materials", name }, null);
        expect([read(), foley.databases[0].json]).toEqual([before, { version: 1 }]);
        editor.history.undo();
        expect(read()[0]).toBe("gravel");
    },
);

test("a mesh's entry beats its material's and serves its instances, and SetSurface beats both", async () => {
    const { add, foley, editor, diagnostics } = await openAsync();
    const [rock, hut] = [add("m1", "palette", vector(3, 3, 3)), add("m2", "palette")];
    const [palette] = surveyOf(diagnostics);
    nameSurface(editor, palette, "wood");
    nameSurface(editor, meshesOf(palette)[0], "stone");
    expect([rock, rock.createInstance("copy"), hut].map((mesh) => foley.getSurface(mesh))).toEqual([
        "stone",
        "stone",
        "wood",
    ]);
    SetSurface(rock.material, "ice");
    expect(foley.getSurface(rock)).toBe("ice");
});

test("one dropped recording becomes a surface's own, and two are refused", async () => {
    const { editor, diagnostics, foley } = await openAsync();
    const file = (path) => ({ path, file: new File([toWav(knock())], path) });
    const drop = (...paths) => dropOnSurfaceAsync(editor, diagnostics.builtIn, "wood", paths.map(file));
    await expect(drop("a.wav", "b.wav")).rejects.toThrow("one recording");
    await drop("knock.wav");
    expect(foley.databases[0].json.surfaces).toEqual({ wood: { recording: "clips/knock.wav" } });
    expect(editor.localClips.bytesOf(foley.databases[0], "clips/knock.wav")).toBeDefined();
});

test.each([
    ["concrete", "stone"],
    ["Wood.oak", "wood"],
    ["zorp", undefined],
])("a wall of %s leads to the settings of %s", async (surface, id) => {
    const { view } = await openAsync();
    view.revealSurface(surface);
    expect([view.wanted?.id, view.notice === null]).toEqual([id, id !== undefined]);
});

test.each([
    ["steps", "wood", "steps", true],
    ["Steps woo", "wood", "steps", true],
    ["steps wood", "wood", "hits", false],
    ["transmission", "wood", "surfaces Transmission loss", true],
    ["transmissionLoss", "wood", "surfaces Transmission loss", true],
    ["ice", "impacts", "concurrencies Max voices", false],
    ["?", "wood", "steps", false],
])("the filter %s on %s, under %s, gives %s", (filter, text, headings, passes) => {
    expect(passesFilter(filter, text, headings)).toBe(passes);
});

test.each([
    ["nothing", () => {}, null],
    ["Solo", ({ diagnostics }) => diagnostics.mute(["sound"]), expect.stringContaining("Solo")],
    ["a pause", ({ foley }) => (foley.paused = true), expect.stringContaining("paused Foley")],
    ["its category", ({ foley }) => (foley.category("ui").paused = true), expect.stringContaining('"ui" is paused')],
])("an audition that is silenced by %s says so", async (_, silence, reason) => {
    const studio = await openAsync({ database: {} });
    silence(studio);
    const row = { category: "ui", clips: [{ synth: { model: "step" }, variants: 1 }] };
    expect(await studio.diagnostics.auditionAsync(studio.database, row, false)).toEqual(reason);
});

test("the rows tried do not say that a row whose clip is missing gives the sound", async () => {
    const steps = [{ surface: "wood", clips: ["gone.wav"] }, { clips: [{ synth: { model: "step" }, variants: 1 }] }];
    const { diagnostics, foley, step } = await openAsync({ database: { steps } });
    await foley.whenReadyAsync();
    const log = new EventLog(diagnostics);
    step({ surface: "wood" });
    expect(explainSearch(log.list()[0].sides[0], () => "Mine").slice(-2)).toEqual([
        '  steps[0] (surface "wood") wins, and has no clip that could play.',
        'The row "anything else", in Mine, stands in.',
    ]);
});

test("the focus's marker follows the focus", async () => {
    const { diagnostics, world, runTo } = await openAsync();
    const markers = new Markers(diagnostics);
    markers.show("focus", true);
    diagnostics.focus = world.addNode("hero", vector(3, 0, 9));
    runTo(1);
    const [ball] = markers.layer.utilityLayerScene.meshes;
    expect([ball.isVisible, Math.round(ball.position.x), Math.round(ball.position.z)]).toEqual([true, 3, 9]);
});
