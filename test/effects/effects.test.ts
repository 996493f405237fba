import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";

import { SetSurface } from "../../src/index.js";
import { cube, vector } from "../support/world.js";
import { loadedAsync, openAsync } from "./stage.js";

const namesOf = (scene) => scene.particleSystems.map(({ name }) => name.replace("foley ", ""));
const pixel = (scene) => RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);

/** Registers "chips", and returns the places at which it starts. NullEngine draws nothing, so it is always ready. */
function registerChips(foley, settings = {}) {
    const starts = [];
    foley.registerParticle("chips", (scene) => {
        const system = Object.assign(new ParticleSystem("chips", 100, scene), { isReady: () => true }, settings);
        system.particleTexture ??= pixel(scene);
        system.onStartedObservable.add(() => starts.push(system.emitter.getWorldMatrix().clone()));
        return system;
    });
    return starts;
}

test("a silent row's first particle spawns on the normal, with its scale and rotation", async () => {
    const { foley, step } = await openAsync({
        steps: [
            { silent: true, particle: { name: "Chips", scale: 2 } },
            { state: "down", particle: { name: "chips", rotation: [180, 0, 0] } },
        ],
    });
    const starts = registerChips(foley);
    step({ position: vector(1, 2, 3), normal: vector(1, 0, 0) });
    step({ state: "down" });
    await loadedAsync();
    expect(starts.map((matrix) => Vector3.TransformCoordinates(Vector3.Up(), matrix).asArray())).toEqual(
        [
            [3, 2, 3],
            [0, -1, 0],
        ].map((point) => point.map((value) => expect.closeTo(value))),
    );
});

test.each([{ manualEmitCount: 5 }, { emitRate: 100 }])(
    "bursts of %j are capped, end, and come again",
    async (settings) => {
        const { scene, foley, step, run } = await openAsync({ steps: [{ particle: "chips" }] });
        registerChips(foley, settings);
        for (let round = 0; round < 2; round++) {
            Array.from({ length: 500 }, () => step());
            await loadedAsync();
            run(0.1);
            expect(scene.particleSystems.map((system) => system.getActiveCount() > 0)).toEqual(Array(8).fill(true));
            run(3);
            expect(scene.particleSystems.some((system) => system.isStarted())).toBe(false);
        }
    },
);

test("the ground's row sheds particles along a slide, and none from its stop on", async () => {
    const { world, foley, run } = await openAsync({ slides: [{ surface: "stone", particle: "chips" }] });
    const starts = registerChips(foley, { manualEmitCount: 1 });
    SetSurface(world.addFloor().transformNode, "stone");
    world.addBox("box", cube(0.4), vector(0, 0.2, 0), { velocity: vector(5, 0, 0) });
    let startsAtStop;
    foley.onEventObservable.add(({ phase }) => phase === "stop" && (startsAtStop = starts.length));
    run(0.2);
    await loadedAsync();
    run(2);
    expect(starts.length).toBeGreaterThan(8);
    expect(starts.at(-1).m[12] - starts[0].m[12]).toBeGreaterThan(1.5);
    expect(starts.length).toBe(startsAtStop);
});

test.each([
    [{ surface: "Snow.packed" }, ["snow"]],
    [{ surface: "stone", condition: "wet.soaked" }, ["splash"]],
    [{ surface: "Sand" }, ["dust"]],
    [{ surface: "snow" }, ["snow"]],
    [{ surface: "attic" }, ["dust"]],
    [{ surface: "stone" }, []],
    [{ surface: "stone", condition: "wet" }, ["splash"]],
    [{ surface: "sand", state: "magic" }, ["sparks"]],
    [{ kind: "hit", surface: "wood", striker: "water" }, ["splash"]],
    [{ kind: "hit", surface: "metal", striker: "metal", speed: 6 }, ["sparks"]],
    [{ kind: "hit", surface: "metal", striker: "metal", speed: 2 }, []],
    [{ kind: "hit", surface: "metal", striker: "wood", speed: 6 }, []],
    [{ kind: "hit", surface: "oil", state: "splash", speed: 0.6 }, ["splash"]],
    [{ surface: "oil", state: "wade" }, ["splash"]],
    [{ kind: "hit", surface: "glass", state: "break" }, ["debris-glass"]],
    [{ kind: "hit", surface: "ceramic", state: "break" }, ["debris-ceramic"]],
    [{ kind: "hit", surface: "wood", state: "break", striker: "bullet" }, ["debris-wood"]],
    [{ kind: "hit", surface: "stone", state: "break" }, ["debris"]],
    [{ kind: "hit", surface: "wood", striker: "bullet" }, ["debris-wood"]],
    [{ kind: "hit", surface: "metal.grate", striker: "bullet" }, ["sparks"]],
    [{ kind: "hit", surface: "dirt", striker: "bullet" }, ["dust"]],
    [{ kind: "hit", surface: "water", striker: "bullet" }, ["splash"]],
    [{ kind: "hit", surface: "flesh", striker: "bullet" }, ["blood"]],
])("builtInEffects answers %j with %j", async (touch, names) => {
    const database = { surfaces: { attic: { tags: ["dusty"] } }, steps: [{ state: "magic", particle: "sparks" }] };
    const { scene, step } = await openAsync(database, { builtInEffects: true });
    step(touch);
    await loadedAsync();
    expect(namesOf(scene)).toEqual(names);
});

test("a large thing's debris is larger", async () => {
    const { scene, step } = await openAsync({}, { builtInEffects: true });
    [0.1, 1.6].forEach((size) => step({ kind: "hit", state: "break", surface: "stone", size }));
    await loadedAsync();
    const [small, large] = scene.particleSystems.map(({ maxScaleX }) => maxScaleX);
    expect(large / small).toBeCloseTo(4);
});

test("without builtInEffects, sand shows nothing, and a row's own particle still shows", async () => {
    const { scene, step } = await openAsync({ steps: [{ state: "magic", particle: "sparks" }] });
    step({ surface: "sand" });
    await loadedAsync();
    expect([scene.meshes.length, namesOf(scene)]).toEqual([0, []]);
    step({ surface: "sand", state: "magic" });
    await loadedAsync();
    expect(namesOf(scene)).toEqual(["sparks"]);
});

test("unknown names are reported once, and work once registered", async () => {
    const { scene, foley, step, errors } = await openAsync({ steps: [{ particle: "chips", decal: "constructor" }] });
    step();
    await loadedAsync();
    step();
    registerChips(foley);
    step();
    expect(errors.sort()).toEqual([
        expect.stringContaining('decal "constructor"'),
        expect.stringContaining('particle "chips"'),
    ]);
    expect(namesOf(scene)).toEqual(["chips"]);
});

test.each([true, false])("disposing leaves only what is the game's (loaded: %s)", async (isLoaded) => {
    const database = { steps: [{ state: "own", particle: "chips", decal: "paint" }] };
    const { scene, foley, step, run, errors } = await openAsync(database, { builtInEffects: true });
    foley.registerDecal("paint", new StandardMaterial("paint", scene));
    registerChips(foley, { particleTexture: pixel(scene) });
    void scene.defaultMaterial;
    const lists = ["meshes", "transformNodes", "geometries", "materials", "textures", "particleSystems"];
    const count = () => lists.map((list) => scene[list].length);
    const before = count();
    step({ surface: "sand" });
    step({ state: "own" });
    if (isLoaded) {
        await loadedAsync();
        run(0.1);
        expect([scene.meshes.length, namesOf(scene)]).toEqual([2, ["dust", "chips"]]);
    }
    foley.dispose();
    await loadedAsync();
    expect([count(), errors, scene.onBeforeActiveMeshesEvaluationObservable.hasObservers()]).toEqual([
        before,
        [],
        false,
    ]);
});
