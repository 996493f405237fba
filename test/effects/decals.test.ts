import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";

import { FootstepBehavior } from "../../src/index.js";
import { euler, STATIC, vector } from "../support/world.js";
import { cornersOf, loadedAsync, openAsync } from "./stage.js";

const PRINTS = { steps: [{ decal: "footprint" }] };
const centreOf = (mesh) => mesh.getWorldMatrix().getTranslation().asArray();
const near = (...values) => values.map((value) => expect.closeTo(value, 3));

test.each([false, true])("prints point ahead and mirror by foot (right-handed: %s)", async (rightHanded) => {
    const { world, run, decals } = await openAsync(PRINTS, { rightHanded });
    world.addFloor();
    const walker = world.addNode("walker", vector());
    walker.addBehavior(new FootstepBehavior({ mode: "distance", stride: 0.7 }));
    run(2, () => (walker.position.x += 0.03));
    await loadedAsync();
    expect(decals().length).toBeGreaterThan(2);
    for (const mesh of decals()) {
        const at = (index) =>
            Vector3.TransformCoordinates(
                Vector3.FromArray(mesh.getVerticesData("position"), index * 3),
                mesh.getWorldMatrix(),
            );
        expect(at(18).subtract(at(0)).asArray()).toEqual(near(0.3, 0, 0));
        // The texture's right edge is the outside of the foot.
        const [inside, outside] = mesh.getVerticesData("uv")[0] === 0 ? [0, 2] : [2, 0];
        expect(Math.abs(at(outside).z) - Math.abs(at(inside).z)).toBeCloseTo(0.12);
    }
});

test("a print lies on a sloping body with no mesh", async () => {
    const { world, step, decals, run } = await openAsync(PRINTS);
    const slope = world.addBox("slope", vector(4, 0.2, 4), vector(), { motion: STATIC, rotation: euler(0.5) });
    run(0.04);
    const normal = vector(0, Math.cos(0.5), Math.sin(0.5));
    step({ position: normal.scale(0.1), normal, other: slope.transformNode });
    await loadedAsync();
    expect(cornersOf(decals()[0]).map((corner) => corner.dot(normal))).toEqual(near(...Array(72).fill(0.103)));
});

test.each(["a body", "an invisible mesh"])("a print ends at the edge of a stair that is %s", async (kind) => {
    const { world, scene, step, decals, run } = await openAsync(PRINTS);
    const other =
        kind === "a body"
            ? world.addBox("stair", vector(1, 1, 1), vector(), { motion: STATIC }).transformNode
            : Object.assign(CreateBox("stair", {}, scene), { isVisible: false });
    run(0.04);
    step({ position: vector(0, 0.5, 0.48), other });
    await loadedAsync();
    const along = cornersOf(decals()[0]).map(({ z }) => z);
    expect([Math.min(...along), Math.max(...along)]).toEqual(near(0.33, 0.48));
});

test("a print rides a platform without being its child, and goes with it", async () => {
    const { scene, step, decals, run, errors } = await openAsync(PRINTS);
    const platform = CreateGround("platform", {}, scene);
    platform.scaling.set(8, 0, -3);
    step({ position: vector(1, 0, 0), other: platform });
    platform.position.y = 2;
    await loadedAsync();
    run(0.02);
    expect(centreOf(decals()[0])).toEqual(near(1, 2, 0));
    expect([platform.getChildMeshes().length, decals()[0].isPickable]).toEqual([0, false]);
    platform.dispose();
    run(0.02);
    expect([decals().length, errors]).toEqual([0, []]);
});

test("a print turns with a thin instance", async () => {
    const { scene, world, decals, run } = await openAsync(PRINTS);
    const tiles = CreateGround("tiles", { width: 4, height: 4 }, scene);
    tiles.thinInstanceAdd([Matrix.Translation(20, 0, 0), Matrix.Identity()]);
    const walker = world.addNode("walker", vector());
    const behavior = new FootstepBehavior({ mode: "distance", stride: 0.7 });
    walker.addBehavior(behavior);
    run(1, () => (walker.position.x += 0.03));
    walker.dispose();
    await loadedAsync();
    const [x, , z] = centreOf(decals()[0]);
    tiles.thinInstanceSetMatrixAt(1, Matrix.RotationY(Math.PI).multiply(Matrix.Translation(0, 1, 0)));
    run(0.02);
    expect(centreOf(decals()[0])).toEqual(near(-x, 1, -z));
});

test("a print is not ground, even on ground that cannot be picked", async () => {
    const { scene, world, foley, step, run } = await openAsync({
        steps: [{ decal: { name: "footprint", size: [9, 9, 0.1] } }],
    });
    const other = Object.assign(CreateGround("floor", { width: 20, height: 20 }, scene), { isPickable: false });
    step({ other });
    await loadedAsync();
    const grounds = new Set();
    foley.onEventObservable.add((event) => grounds.add(event.other?.name));
    const walker = world.addNode("walker", vector());
    walker.addBehavior(new FootstepBehavior({ mode: "distance" }));
    run(2, () => (walker.position.x += 0.03));
    expect([...grounds]).toEqual(["floor"]);
});

test("decals that share a material fade one by one, and a life span of 0 never ends", async () => {
    const { scene, foley, step, decals, run } = await openAsync({
        steps: [{ decal: { name: "paint", lifeSpan: 2 } }, { state: "stamp", decal: { name: "paint", lifeSpan: 0 } }],
    });
    const paint = new StandardMaterial("paint", scene);
    foley.registerDecal("Paint", paint);
    step({ state: "stamp" });
    step();
    await loadedAsync();
    run(0.4);
    step();
    run(1.4);
    expect([paint.alpha, ...decals().map((mesh) => mesh.visibility)]).toEqual(near(1, 1, 0.2, 0.6));
    run(1);
    expect(decals().length).toBe(1);
});

test("decals are capped, and the oldest gives way", async () => {
    const { scene, step, decals, run } = await openAsync(PRINTS);
    step();
    await loadedAsync();
    let x = 0;
    run(4, () => step({ position: vector(++x, 0, 0) }));
    expect([scene.meshes.length, Math.min(...decals().map((mesh) => centreOf(mesh)[0]))]).toEqual([128, 73]);
});

test("wet feet leave a few prints, each fainter", async () => {
    const { world, step, decals } = await openAsync({}, { builtInEffects: true });
    const node = world.addNode("walker", vector());
    step({ node, surface: "stone" });
    step({ node, surface: "stone", condition: "Wet" });
    for (let count = 0; count < 10; count++) {
        step({ node, surface: "stone" });
    }
    await loadedAsync();
    expect(decals().map((mesh) => mesh.visibility * 6)).toEqual(near(6, 5, 4, 3, 2, 1));
});

describe("bullet holes", () => {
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
});
