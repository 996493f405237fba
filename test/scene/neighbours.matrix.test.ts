// What one mesh or zone may do to the rest: a distant one costs nothing, and a broken one silences nothing.
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";

import { FoleyZoneBehavior, SetSurface } from "../../src/index.js";
import { createStage } from "../steps/stage.js";
import { STATIC, vector } from "../support/world.js";

/** A walker crosses wood, mud and a puddle while a ball falls into the puddle, and a guard listens. */
async function openLevelAsync(physics = true) {
    const stage = await createStage({ physics, acoustics: true });
    const { scene, foley, world } = stage;
    world.camera.rotation.x = -1.5;
    stage.addGround("wood");
    [{ surface: "mud" }, { liquid: true }].forEach((options, index) => {
        const sheet = CreateGround("near", { width: 2, height: 2 }, scene);
        sheet.position.set(3 + 2 * index, 0.05, 0);
        sheet.addBehavior(new FoleyZoneBehavior(options), true);
    });
    const heard = new Set();
    foley.onEventObservable.add((event) => {
        if (foley.audibility(event, vector(0, 1.6, -4)) > 0 && event.surface) {
            heard.add(`${event.node.name} ${event.kind} ${event.surface}`);
        }
    });
    const expectAllToSound = () => {
        const { walk } = stage.addWalker({ stride: 0.7 });
        if (physics) {
            world.addBall("ball", 0.1, vector(5, 0.5, 0.5));
        }
        walk(1.4, 4);
        const sounds = ["hit water", "step mud", "step water", "step wood"].map((sound) => `walker ${sound}`);
        expect([...heard]).toEqual(expect.arrayContaining(physics ? [...sounds, "ball hit water"] : sounds));
    };
    return { ...stage, expectAllToSound };
}

test.each([
    ["meshes", null],
    ["zones", { surface: "snow", reverb: { decay: 2 } }],
    ["pools", { liquid: true }],
    ["zones that serve the nearest point", { condition: "dry", nearest: true }],
])("five times the distant %s are looked at no more often", async (_, options) => {
    const countLooksAsync = async (count) => {
        const { scene, foley, run, expectAllToSound } = await openLevelAsync();
        let looks = 0;
        let isBabylons = false;
        scene.onBeforeActiveMeshesEvaluationObservable.add(() => (isBabylons = true));
        scene.onAfterActiveMeshesEvaluationObservable.add(() => (isBabylons = false));
        const watch = (target, names) =>
            names.forEach((name) => {
                const value = target[name];
                Object.defineProperty(target, name, { get: () => ((looks += Number(!isBabylons)), value) });
            });
        const source = CreateBox("far", {}, scene);
        source.position.y = -500;
        for (let index = 0; index < count; index++) {
            const mesh = source.createInstance("far");
            mesh.position.set(200 + 9 * index, 0, 9 * (index % 7));
            if (options) {
                const zone = new FoleyZoneBehavior(options);
                mesh.addBehavior(zone, true);
                watch(zone, ["enabled", "liquid", "nearest", "reverb"]);
            }
            watch(mesh, ["isEnabled", "getBoundingInfo", "getChildMeshes", "getTotalVertices", "checkCollisions"]);
        }
        await foley.whenReadyAsync();
        run(0.3);
        looks = 0;
        expectAllToSound();
        return looks;
    };
    const [few, many] = [await countLooksAsync(100), await countLooksAsync(500)];
    expect(few).toBeGreaterThan(0);
    expect(many / few).toBeLessThan(1.5);
});

const throwing = (name) => (mesh) =>
    Object.defineProperty(mesh, name, {
        configurable: true,
        get() {
            throw new Error(`No ${name}`);
        },
    });

/** Each is a fault that Babylon's own render survives. */
const FAULTS = {
    "disposed geometry": (mesh) => mesh.geometry.dispose(),
    "a NaN matrix": (mesh) => (mesh.position.x = NaN),
    "an infinite scale": (mesh) => mesh.scaling.setAll(Infinity),
    "NaN vertices": (mesh) => mesh.setVerticesData("position", mesh.getVerticesData("position").fill(NaN)),
    "unreadable vertices": throwing("getVertexBuffer"),
    "unreadable indices": throwing("getIndices"),
    "unreadable metadata": throwing("metadata"),
    "an unreadable checkCollisions": throwing("checkCollisions"),
    "an unreadable body": throwing("physicsBody"),
};

describe.each([
    ["mesh", null, false],
    ["zone", { condition: "dry", nearest: true }, true],
    ["pool", { liquid: true, priority: -1 }, true],
])("a %s under the walker's feet", (_, options, physics) => {
    test.each(Object.keys(FAULTS))("with %s silences nothing else", async (fault) => {
        const { scene, foley, errors, expectAllToSound, run } = await openLevelAsync(physics);
        const mesh = CreateGround("broken", { width: 9, height: 9 }, scene);
        mesh.position.set(3, -0.01, 0);
        mesh.isVisible = false;
        if (options) {
            mesh.addBehavior(new FoleyZoneBehavior(options), true);
        }
        if (fault !== "unreadable metadata") {
            run(0.05);
        }
        FAULTS[fault](mesh);
        await foley.whenReadyAsync();
        expectAllToSound();
        for (const { message } of errors.splice(0)) {
            expect(message).toMatch(/^The node "broken" is left out: No /);
        }
        ["getVertexBuffer", "getIndices", "metadata", "checkCollisions", "physicsBody"].forEach(
            (name) => delete mesh[name],
        );
    });
});

test("a broken mesh is reported once, and is found again when it is mended", async () => {
    const stage = await createStage({ physics: false });
    const ground = stage.addGround("wood");
    throwing("getIndices")(ground);
    const { walk } = stage.addWalker({ stride: 0.7 });
    expect(walk(1, 2).filter(({ surface }) => surface === "wood")).toEqual([]);
    expect(stage.errors.splice(0).map(({ message }) => message)).toEqual([
        'The node "block" is left out: No getIndices',
    ]);
    delete ground.getIndices;
    expect(walk(1, 2).at(-1).surface).toBe("wood");
});

test("a wall whose shared shape was disposed blocks as before", async () => {
    const heardAsync = async (change) => {
        const { foley, world, run } = await createStage({ acoustics: true });
        world.addFloor();
        const wall = world.addBox("wall", vector(3, 3, 0.2), vector(0, 1.5, 0), { motion: STATIC });
        SetSurface(wall.transformNode, "stone");
        change(wall);
        run(0.1);
        return foley.audibility(foley.trigger({ kind: "step", position: vector(0, 0, 2) }), vector(0, 1.6, -2));
    };
    const kept = await heardAsync(() => {});
    expect(await heardAsync((wall) => wall.shape.dispose())).toBe(kept);
    expect(await heardAsync((wall) => wall.transformNode.dispose())).toBeGreaterThan(1.2 * kept);
});
