// What games have saved with 0.1: database files, glTF extras and scene metadata.
import { readFileSync } from "node:fs";

import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
// In Babylon 9.0, a mesh in a scene with physics cannot be saved without it.
import "@babylonjs/core/Physics/physicsEngineComponent.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { parse } from "jsonc-parser";

// Jest cannot link two dynamic imports that share a module at once.
import "../../src/features/effects/decals.js";
import "../../src/features/effects/particles.js";
import { CreateFoleyAsync, FoleyDatabase, FootstepBehavior, SetSurface } from "../../src/index.js";
import { animateByEngineTime, createRig } from "../support/rigs.js";
import { vector, World } from "../support/world.js";

const TEXT = readFileSync("test/released/format-1.foley.json", "utf8");
let world;
let database;
let foley;

beforeEach(async () => {
    world = new World();
    database = new FoleyDatabase(TEXT);
    foley = await CreateFoleyAsync(world.scene, { databases: [database], builtInSounds: false });
});
afterEach(() => world.dispose());

describe("a database with every field of format 1", () => {
    test("opens whole", () => {
        expect(database.json).toEqual(parse(TEXT));
    });

    test("serialises unchanged, from its text and from its JSON", () => {
        expect(database.serialize()).toBe(TEXT);
        database.update(parse(TEXT));
        expect(database.serialize()).toBe(TEXT);
        expect(JSON.parse(new FoleyDatabase(parse(TEXT)).serialize())).toEqual(parse(TEXT));
    });

    test.each([
        [{ kind: "step", state: "sneak", surface: "deck", condition: "wet", striker: "clog" }, 0, [1]],
        [{ kind: "step", surface: "moss" }, 2, []],
        [{ kind: "step", surface: "sand" }, 3, []],
        [{ kind: "step", state: "run", surface: "unheard of" }, 4, []],
        [{ kind: "hit", surface: "keg" }, 0, []],
        [{ kind: "slide", state: "hinge", surface: "keg" }, 0, []],
        [{ kind: "slide", state: "hinge" }, 1, []],
        [{ kind: "slide", state: "hinge.rusty" }, -1, []],
        [{ kind: "roll", surface: "keg" }, 0, []],
    ])("resolves %j to row %i and overlays %j", (query, row, overlays) => {
        const indexOf = (found) => database.json[`${query.kind}s`].indexOf(found);
        const resolution = foley.resolve(query);
        expect([indexOf(resolution.row), resolution.overlays.map(indexOf)]).toEqual([row, overlays]);
    });

    test("gives events its clips, pitch, tags and actions", async () => {
        const alerts = [];
        foley.registerAction("alert", (event) => alerts.push(event));
        const step = { kind: "step", state: "sneak", surface: "deck", condition: "wet", striker: "clog" };
        const events = [0, 1, 2].map(() => foley.trigger({ ...step, position: vector() }));
        expect(events.map(({ sounds }) => sounds.map(({ clip }) => clip))).toEqual(
            ["08", "09", "10"].map((take) => [`steps/deck_${take}.wav`, "drip.wav"]),
        );
        expect([events[0].sounds[0].pitch, [...events[0].tags].sort()]).toEqual([1.25, ["creaky", "ship"]]);
        expect(alerts).toEqual(events);
        expect(foley.getSurface(world.addNode("Old_Planks.001", vector()))).toBe("deck");
        // The row's effects load on first use, and Jest refuses an import that ends after its test.
        await new Promise(setImmediate);
    });
});

test("the glTF extra `surface` names a node, its children and a material", async () => {
    const triangle = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 0, 1).buffer);
    const gltf = {
        asset: { version: "2.0" },
        scene: 0,
        scenes: [{ nodes: [0, 2] }],
        nodes: [{ name: "a", extras: { surface: "keg" }, children: [1] }, { name: "b" }, { name: "c", mesh: 0 }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
        materials: [{ extras: { surface: "moss" } }],
        accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [1, 0, 1] }],
        bufferViews: [{ buffer: 0, byteLength: 36 }],
        buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${triangle.toString("base64")}` }],
    };
    const container = await LoadAssetContainerAsync(`data:${JSON.stringify(gltf)}`, world.scene, {
        pluginExtension: ".gltf",
    });
    container.addAllToScene();
    const surfaces = ["a", "b", "c"].map((name) => foley.getSurface(world.scene.getNodeByName(name)));
    expect(surfaces).toEqual(["keg", "keg", "moss"]);
});

test("the glTF extra `footfalls` takes frames, times and feet", async () => {
    animateByEngineTime(world.scene);
    const { root, walk, feet } = createRig(world.scene, { skin: "rigid" });
    const footfalls = [9, { frame: 27, foot: feet[1].name }, { time: 0.8, foot: feet[0].name }];
    walk.metadata = { gltf: { extras: { footfalls } } };
    root.addBehavior(new FootstepBehavior({ animationGroups: [walk] }), true);
    await foley.whenReadyAsync();
    const steps = [];
    foley.onEventObservable.add((event) => steps.push(event));
    walk.start(true);
    for (let frame = 0; frame < 58; frame++) {
        world.step(1 / 60);
    }
    expect(steps.map(({ time }) => time)).toEqual([0.15, 0.45, 0.8].map((time) => expect.closeTo(time, 1)));
    expect(steps.slice(1).map(({ foot }) => foot.name)).toEqual([feet[1].name, feet[0].name]);
});

test("`metadata.foleySurface` is what SetSurface saves, and what a saved scene is read by", () => {
    const mesh = CreateBox("box", {}, world.scene);
    mesh.material = new StandardMaterial("paint", world.scene);
    mesh.material.metadata = { foleySurface: "moss" };
    expect(foley.getSurface(mesh)).toBe("moss");
    mesh.metadata = { foleySurface: "keg", owner: 7 };
    expect(foley.getSurface(mesh)).toBe("keg");
    SetSurface(mesh, "deck");
    expect(mesh.serialize().metadata).toEqual({ foleySurface: "deck", owner: 7 });
});
