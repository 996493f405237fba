import "@babylonjs/core/Culling/ray.js";
import { Ray } from "@babylonjs/core/Culling/ray.core.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreatePolyhedron } from "@babylonjs/core/Meshes/Builders/polyhedronBuilder.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox, PhysicsShapeContainer, PhysicsShapeMesh } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { FoleyZoneBehavior, FootstepBehavior, MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { openPoolAsync } from "../liquids/pool.js";
import { place, rod } from "../support/props.js";
import { between, knock, levelAt, peak, rms } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, euler, STATIC, vector } from "../support/world.js";
import { testDrivenContacts } from "./driven-contacts.js";
import { testServerEvents } from "./server-events.js";

const raycast = (scene, from, way) => scene.getPhysicsEngine().raycast(from, from.add(way.scale(20)));
function pick(scene, from, way) {
    scene.meshes.forEach((mesh) => mesh.computeWorldMatrix(true));
    return scene.pickWithRay(new Ray(from, way, 20), () => true);
}
const DOWN = vector(0, -1, 0);
const rounded = (normal) => normal.asArray().map((value) => Math.round(value * 1000) / 1000 + 0);

function addBox(scene, name, position, size = 1) {
    const mesh = CreateBox(name, { size }, scene);
    mesh.material = new StandardMaterial("plain", scene);
    mesh.position = position;
    return mesh;
}

function solidify(mesh) {
    mesh.computeWorldMatrix(true);
    new PhysicsBody(mesh, STATIC, false, mesh.getScene()).shape = new PhysicsShapeMesh(mesh, mesh.getScene());
}

describe.each([
    ["a raycast", raycast],
    ["a pick", pick],
])("%s", (_, cast) => {
    test("that misses gives null, and no event", async () => {
        const { world, foley, events } = await openStudioAsync();
        expect(foley.strike(cast(world.scene, vector(0, 5, 0), DOWN))).toBeNull();
        expect(events).toEqual([]);
        solidify(addBox(world.scene, "target", vector()));
        expect(foley.strike(cast(world.scene, vector(0, 5, 0), DOWN)).sounds[0].outcome).toBe("played");
        expect(events).toHaveLength(1);
    });

    test.each(["mesh", "shape"])("finds a compound's child by the tag on its %s", async (tagged) => {
        const { world, foley } = await openStudioAsync();
        const { scene } = world;
        const root = world.addNode("cart", vector());
        const container = new PhysicsShapeContainer(scene);
        for (const [x, surface] of [
            [-1, "wood"],
            [1, "metal"],
        ]) {
            const mesh = addBox(scene, "part", vector(x, 0, 0));
            const shape = new PhysicsShapeBox(vector(), euler(), cube(1), scene);
            mesh.parent = root;
            container.addChild(shape, mesh.position);
            SetSurface(tagged === "mesh" ? mesh : shape, surface);
        }
        new PhysicsBody(root, STATIC, false, scene).shape = container;
        const surfaces = [-1, 1].map((x) => foley.strike(cast(scene, vector(x, 5, 0), DOWN)).surface);
        expect(surfaces).toEqual(["wood", "metal"]);
    });

    test("finds a thin instance", async () => {
        const { world, foley } = await openStudioAsync();
        const mesh = world.addInstancedCubes("cubes", 1, [vector(), vector(3, 0, 0)]).transformNode;
        mesh.thinInstanceEnablePicking = true;
        SetSurface(mesh, (_, index) => ["wood", "glass"][index]);
        const event = foley.strike(cast(world.scene, vector(3, 5, 0), DOWN));
        expect([event.surface, event.otherInstanceIndex, event.other === mesh]).toEqual(["glass", 1, true]);
    });

    test("finds a sub-mesh, and a zone over it", async () => {
        const { world, foley } = await openStudioAsync();
        const { scene } = world;
        const mesh = addBox(scene, "hut", vector());
        mesh.material = new MultiMaterial("both", scene);
        mesh.material.subMaterials = ["wood", "glass"].map((name) => new StandardMaterial(name, scene));
        mesh.subMeshes = [];
        SubMesh.CreateFromIndices(0, 0, 24, mesh);
        SubMesh.CreateFromIndices(1, 24, 12, mesh);
        solidify(mesh);
        const top = cast(scene, vector(0.1, 5, 0.2), DOWN);
        expect(foley.strike(cast(scene, vector(5, 0.1, 0.2), vector(-1, 0, 0))).surface).toBe("wood");
        expect(foley.strike(top).surface).toBe("glass");
        const zone = addBox(scene, "drift", vector(0, 0.5, 0), 0.8);
        zone.addBehavior(new FoleyZoneBehavior({ surface: "snow", condition: "wet" }), true);
        expect(foley.strike(top)).toMatchObject({ surface: "snow", condition: "wet" });
    });

    test.each([false, true])("into a liquid strikes its surface (a sheet: %s)", async (isFlat) => {
        const { world, foley, mesh } = await openPoolAsync({ isFlat });
        const strike = (from, options) => foley.strike(cast(world.scene, from, vector(0.6, -0.8, 0)), options);
        const shot = strike(vector(-3, 4, 0.3), { striker: "bullet" });
        expect([shot.surface, shot.state, shot.other === mesh]).toEqual(["water", undefined, true]);
        expect([rounded(shot.position), rounded(shot.normal)]).toEqual([
            [0, 0, 0.3],
            [0, 1, 0],
        ]);
        const blow = strike(vector(-3, 4, 0.3), { striker: "metal" });
        expect([blow.surface, blow.state, blow.sounds.length]).toEqual(["water", "splash", 1]);
        const raft = addBox(world.scene, "raft", vector());
        SetSurface(raft, "wood");
        solidify(raft);
        expect(strike(vector(-3, 4.3, 0.3), { striker: "bullet" }).surface).toBe("wood");
    });

    test("has the normal of a turned face, towards the shot, from either side", async () => {
        const { world, foley } = await openStudioAsync();
        const mesh = addBox(world.scene, "ramp", vector(), 2);
        mesh.rotationQuaternion = euler(0, 0, Math.PI / 6);
        solidify(mesh);
        const above = foley.strike(cast(world.scene, vector(0, 5, 0.1), DOWN));
        const within = foley.strike(cast(world.scene, vector(0, 0, 0.1), vector(0, 1, 0)));
        expect([rounded(above.normal), rounded(within.normal)]).toEqual([
            [-0.5, 0.866, 0],
            [0.5, -0.866, 0],
        ]);
        expect(above.position.y).toBeCloseTo(1 / 0.866, 2);
    });
});

test("a pick has the normal of a stretched thin instance", async () => {
    const { world, foley } = await openStudioAsync();
    const vertex = [vector(-1, 0, -1), vector(1, 2, 0), vector(-1, 0, 1)].map((corner) => corner.asArray());
    const mesh = CreatePolyhedron("slope", { custom: { vertex, face: [[0, 1, 2]] } }, world.scene);
    mesh.material = new StandardMaterial("plain", world.scene);
    mesh.thinInstanceAdd(Matrix.Scaling(4, 3, 1));
    mesh.thinInstanceEnablePicking = true;
    expect(rounded(foley.strike(pick(world.scene, vector(0, 9, 0), DOWN)).normal)).toEqual([-0.6, 0.8, 0]);
});

async function shootAsync(build, cast = raycast, options = { striker: "bullet" }) {
    const { world, foley, finishAsync } = await openStudioAsync({ seconds: 1, world: { gravity: vector() } });
    build(world);
    const event = foley.strike(cast(world.scene, vector(0, 9, 0), DOWN), options);
    return { event, ...(await finishAsync()) };
}

/** The share of the power up to 8 kHz that lies under 800 Hz. */
function lowShare(samples) {
    const ring = between(samples, 0, 0.2);
    const powers = Array.from({ length: 800 }, (_, bin) => levelAt(ring, 10 * (bin + 1)) ** 2);
    const sum = (values) => values.reduce((total, value) => total + value);
    return sum(powers.slice(0, 80)) / sum(powers);
}

test("a tank rings lower and more loudly than a can, and the bullet itself is not heard", async () => {
    const top = (radius) => 1 - 2 * radius;
    const addCan = (world) => place(world, rod(0.033, 0.12), { mass: 0.02, drop: top(0.033) });
    const addTank = (world) => place(world, rod(0.6, 2), { mass: 200, drop: top(0.6) });
    const [can, tank] = [await shootAsync(addCan), await shootAsync(addTank)];
    expect(can.event).toMatchObject({ kind: "hit", surface: "metal", striker: "bullet", speed: 350 });
    expect(can.event.sounds.map(({ outcome }) => outcome)).toEqual(["played", "silent"]);
    expect(lowShare(tank.mono)).toBeGreaterThan(3 * lowShare(can.mono));
    expect(rms(tank.mono)).toBeGreaterThan(rms(can.mono));
    // The bullet's rows have a low massGain. In a plain blow, weight counts in full.
    const [knockedCan, knockedTank] = [await shootAsync(addCan, raycast, {}), await shootAsync(addTank, raycast, {})];
    expect(rms(knockedTank.mono)).toBeGreaterThan(2 * rms(knockedCan.mono));
});

test("a small mesh with no body is quieter than a wall, and walls of any size are alike", async () => {
    const build = (size) => (world) => SetSurface(addBox(world.scene, "it", vector(0, 1 - size / 2, 0), size), "metal");
    const [can, wall, cliff] = [
        await shootAsync(build(0.1), pick),
        await shootAsync(build(2), pick),
        await shootAsync(build(20), pick),
    ];
    expect(rms(can.mono)).toBeLessThan(0.7 * rms(wall.mono));
    expect(rms(cliff.mono)).toBeCloseTo(rms(wall.mono), 4);
});

test("the struck node's behavior sets the volume", async () => {
    const build = (volume) => (world) =>
        place(world, rod(0.1, 0.3)).transformNode.addBehavior(new MovableSoundBehavior({ volume }), true);
    const [low, high] = [await shootAsync(build(0.1)), await shootAsync(build(0.2))];
    expect(peak(high.mono) / peak(low.mono)).toBeCloseTo(2, 1);
});

test("options reach the event, and bad ones are refused by name", async () => {
    const { world, foley } = await openStudioAsync();
    const floor = world.addFloor().transformNode;
    const node = world.addNode("sword", vector());
    const hit = raycast(world.scene, vector(0, 1, 0), DOWN);
    const event = foley.strike(hit, { striker: "metal", speed: 9, node });
    expect([event.striker, event.speed, event.node === node, event.other === floor]).toEqual(["metal", 9, true, true]);
    expect(foley.strike(hit).speed).toBe(3);
    expect(foley.strike(null)).toBeNull();
    for (const [name, value] of Object.entries({ striker: 4, state: {}, speed: NaN, mass: 0, node: "hero" })) {
        expect(() => foley.strike(hit, { [name]: value })).toThrow(`strike: ${name} must be`);
    }
    expect(() => foley.strike(hit, "bullet")).toThrow("the options must be an object");
    expect(() => foley.strike(floor)).toThrow("a physics raycast or of a pick");
});

test("the bottom is struck from under water and by a break, and a liquid with no bottom is still struck", async () => {
    const { world, foley, bottom } = await openPoolAsync({ zone: { surface: "lava" } });
    const strike = (y, options) => foley.strike(raycast(world.scene, vector(0.1, y, 0.3), DOWN), options);
    expect([strike(-1).position.y, strike(2, { state: "break" }).position.y]).toEqual([
        expect.closeTo(-3),
        expect.closeTo(-3),
    ]);
    bottom.dispose();
    expect(strike(2, { striker: "bullet" })).toMatchObject({ surface: "lava", state: "splash" });
});

test("a shot at a controller's capsule strikes the walker that it moves", async () => {
    const { world, foley } = await openStudioAsync();
    for (const [x, name, surface] of [
        [0, "knight", "metal"],
        [2, "peasant", "flesh"],
    ]) {
        const node = new TransformNode(name, world.scene);
        node.position.x = x;
        const capsule = { capsuleHeight: 1.8, capsuleRadius: 0.3 };
        const controller = new PhysicsCharacterController(vector(x, 0.9, 0), capsule, world.scene);
        node.addBehavior(new FootstepBehavior({ controller }));
        SetSurface(node, surface);
        world.step(1 / 60);
        const event = foley.strike(raycast(world.scene, vector(x, 5, 0), DOWN), { striker: "bullet" });
        expect([event.other.name, event.surface]).toEqual([name, surface]);
    }
});

test("of controllers that share a shape, a shot strikes the one that it met", async () => {
    const { world, foley } = await openStudioAsync();
    const shape = new PhysicsShapeBox(vector(), euler(), cube(1), world.scene);
    const controllers = ["first", "second", "no walker"].map((name, index) => {
        const controller = new PhysicsCharacterController(vector(3 * index, 1, 0), { shape }, world.scene);
        if (index < 2) {
            new TransformNode(name, world.scene).addBehavior(new FootstepBehavior({ controller }));
        }
        return controller;
    });
    const nameAt = (x) => foley.strike(raycast(world.scene, vector(x, 5, 0), DOWN)).other.name;
    world.step(1 / 60);
    expect([0, 3, 6].map(nameAt)).toEqual(["first", "second", "CCTransformNode"]);
    controllers[0].setPosition(vector(3000.123, 1, 0));
    world.step(1 / 60);
    expect([3000, 3].map(nameAt)).toEqual(["first", "second"]);
});

test("a recording for wood plays for a blow, and leaves a shot its built-in sound", async () => {
    const database = { hits: [{ surface: "wood", clips: ["knock.wav"] }] };
    const { world, foley } = await openStudioAsync({ database, files: { "knock.wav": knock() }, builtInSounds: true });
    SetSurface(addBox(world.scene, "door", vector()), "wood");
    const hit = pick(world.scene, vector(0, 5, 0), DOWN);
    const clips = [{}, { striker: "bullet" }].map((options) => foley.strike(hit, options).sounds[0].clip);
    expect(clips).toEqual(["knock.wav", expect.stringContaining("synth:hit/wood/bullet")]);
});

describe("startContact, at 60 Hz", () => testDrivenContacts(60));
testServerEvents();
