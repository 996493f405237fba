import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { vector } from "../support/world.js";
import { cornersOf, loadedAsync, openAsync } from "./stage.js";

const SHOT = { kind: "hit", striker: "bullet", speed: 30 };

test.each([
    ["a wall", vector(1, 0, 0)],
    ["a slope", vector(0, 0.6, 0.8)],
    ["an overhang", vector(0.48, -0.6, 0.64)],
    ["a ceiling", vector(0, -1, 0)],
])("a bullet hole lies flat on %s, and moves with it", async (_, normal) => {
    const { scene, step, decals, run } = await openAsync({}, { builtInEffects: true });
    const other = CreateBox("slab", { size: 2 }, scene);
    other.rotationQuaternion = Quaternion.FromUnitVectorsToRef(Vector3.Up(), normal, new Quaternion());
    other.computeWorldMatrix(true);
    // 2 cm off the face, so that only draping puts it on.
    step({ ...SHOT, surface: "stone", other, position: normal.scale(1.02), normal });
    await loadedAsync();
    const heights = () => cornersOf(decals()[0]).map((corner) => corner.dot(normal));
    expect(decals().map(({ material }) => material.name)).toEqual(["foley bullet-hole"]);
    expect(heights()).toEqual(Array(72).fill(expect.closeTo(1.003, 3)));
    other.position = normal;
    run(0.04);
    expect(heights()).toEqual(Array(72).fill(expect.closeTo(2.003, 3)));
});

test.each([
    [{ surface: "glass" }, ["foley bullet-hole-glass"]],
    [{ surface: "stone", condition: "wet" }, ["foley bullet-hole"]],
    [{ surface: "glass", state: "break" }, []],
    [{ surface: "water" }, []],
    [{ surface: "flesh" }, []],
])("a bullet with %j leaves %j", async (touch, names) => {
    const { step, decals } = await openAsync({}, { builtInEffects: true });
    step({ ...SHOT, ...touch });
    await loadedAsync();
    expect(decals().map(({ material }) => material.name)).toEqual(names);
});
