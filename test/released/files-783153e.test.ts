// What games have saved with 783153e, beyond `files.test.ts`: database fields, glTF extras and scene metadata.
import { readFileSync } from "node:fs";

import "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import { AppendSceneAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Materials/colorCurves.js";
import "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { parse } from "jsonc-parser";

import { CreateFoleyAsync, FoleyDatabase } from "../../src/index.js";
import { vector, World } from "../support/world.js";

const TEXT = readFileSync("test/released/format-1-783153e.foley.json", "utf8");
/** What SceneSerializer wrote of nodes whose behaviors had the options below. Never edit it. */
const SAVED_SCENE = readFileSync("test/released/scene-783153e.babylon", "utf8");
const DATABASES = ["data:application/json,{}"];
const ZONE = {
    surface: "mud",
    condition: "icy",
    priority: 2,
    nearest: true,
    liquid: true,
    reverb: { decay: 2, volume: 0.5 },
    enabled: false,
};
const MOVABLE = {
    surface: "pewter",
    state: "full",
    databases: DATABASES,
    volume: 0.5,
    minHitSpeed: 0.2,
    slideAngle: 15,
    group: "cargo",
    enabled: false,
    source: "motion",
    form: "hollow",
};
const FOOTSTEPS = {
    mode: "interval",
    striker: "spur",
    condition: "frozen",
    outfit: "bell",
    databases: DATABASES,
    useProjectDatabases: false,
    volume: 0.8,
    enabled: false,
    stride: 0.6,
    interval: 0.4,
    runSpeed: 3,
    footOffset: 0.1,
};

let world;
let database;
let foley;
let errors;

beforeEach(async () => {
    world = new World();
    database = new FoleyDatabase(TEXT);
    foley = await CreateFoleyAsync(world.scene, { databases: [database], builtInSounds: false });
    errors = [];
    foley.onErrorObservable.add((error) => errors.push(error));
});
afterEach(() => {
    world.dispose();
    expect(errors).toEqual([]);
});

const nodeOf = (name) => world.scene.getNodeByName(name);
const behaviorsOf = (name) => nodeOf(name).behaviors;

async function appendAsync(text, pluginExtension) {
    await AppendSceneAsync(`data:${text}`, world.scene, { pluginExtension });
    await foley.whenReadyAsync();
}

/** A level of these nodes, and of two feet, of which a clip named "walk" moves the first. */
function appendGltfAsync(...nodes) {
    const keys = Buffer.from(Float32Array.of(0, 1, 0, 0, 0, 0, 1, 0).buffer);
    const gltf = {
        asset: { version: "2.0" },
        scene: 0,
        scenes: [{ nodes: nodes.map((_, index) => index + 2) }],
        nodes: [{ name: "left" }, { name: "right" }, ...nodes],
        animations: [
            {
                name: "walk",
                samplers: [{ input: 0, output: 1 }],
                channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
            },
        ],
        accessors: [
            { bufferView: 0, componentType: 5126, count: 2, type: "SCALAR", min: [0], max: [1] },
            { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: "VEC3" },
        ],
        bufferViews: [{ buffer: 0, byteLength: 32 }],
        buffers: [{ byteLength: 32, uri: `data:application/octet-stream;base64,${keys.toString("base64")}` }],
    };
    return appendAsync(JSON.stringify(gltf), ".gltf");
}

function expectEveryOption() {
    expect(behaviorsOf("pool")).toMatchObject([{ name: "FoleyZone", ...ZONE }]);
    expect(behaviorsOf("lid")).toMatchObject([{ name: "MovableSound", ...MOVABLE }]);
    expect(behaviorsOf("guard")).toMatchObject([{ name: "Footstep", ...FOOTSTEPS }]);
    expect(behaviorsOf("guard")[0].feet.map(({ name }) => name)).toEqual(["left", "right"]);
}

describe("a database with every field added since 0.1", () => {
    test("opens whole, and serialises unchanged", () => {
        expect(database.json).toEqual(parse(TEXT));
        expect(database.serialize()).toBe(TEXT);
        expect(JSON.parse(new FoleyDatabase(parse(TEXT)).serialize())).toEqual(parse(TEXT));
    });

    test("names a thing's surface, unless a match does", () => {
        const surfaces = ["Tankard.001", "wattle_tankard"].map((name) =>
            foley.getSurface(world.addNode(name, vector())),
        );
        expect(surfaces).toEqual(["pewter", "daub"]);
    });

    test("lets mass set a hit's volume as far as `massGain` says", () => {
        const volumeOf = (surface, mass) =>
            foley.trigger({ kind: "hit", surface, position: vector(), speed: 2, mass, size: 0.4 }).sounds[0].volume;
        expect(volumeOf("pewter", 0.05)).toBeCloseTo(volumeOf("pewter", 20));
        expect(volumeOf("daub", 0.05)).toBeLessThan(0.7 * volumeOf("daub", 20));
    });
});

describe("the glTF extras `foleyZone`, `foleyMovable` and `foleyFootsteps`", () => {
    test.each([
        ["an object", (options) => options],
        ["JSON text", (options) => JSON.stringify(options)],
        ["an object with 0 and 1", (options) => JSON.parse(JSON.stringify(options), (_, v) => (v === !!v ? +v : v))],
    ])("take every option as %s", async (_, write) => {
        const rig = { feet: ["left", "right"], animationGroups: ["walk"] };
        await appendGltfAsync(
            { name: "pool", extras: { foleyZone: write(ZONE) } },
            { name: "lid", extras: { foleyMovable: write(MOVABLE) } },
            { name: "guard", children: [0, 1], extras: { foleyFootsteps: write({ ...FOOTSTEPS, ...rig }) } },
        );
        expectEveryOption();
    });

    test("take the defaults for true or 1, and give no behavior for false or 0", async () => {
        const values = [true, 1, false, 0];
        const extrasOf = (value) => ({ foleyZone: value, foleyMovable: value, foleyFootsteps: value });
        await appendGltfAsync(...values.map((value) => ({ name: `${value}`, extras: extrasOf(value) })));
        const all = ["FoleyZone", "Footstep", "MovableSound"];
        const namesOf = (value) => behaviorsOf(`${value}`).map(({ name }) => name);
        expect(values.map((value) => namesOf(value).sort())).toEqual([all, all, [], []]);
    });
});

test("a saved scene gives back its surfaces, and its behaviors with every option", async () => {
    await appendAsync(SAVED_SCENE, ".babylon");
    expectEveryOption();
    expect(["keg", "pool"].map((name) => foley.getSurface(nodeOf(name)))).toEqual(["pewter", "daub"]);
});
