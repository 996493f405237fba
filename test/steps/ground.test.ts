import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { ScenePerformancePriority } from "@babylonjs/core/scene.js";

import { FoleyZoneBehavior, FootstepBehavior, SetSurface } from "../../src/index.js";
import { ANIMATED, cube, euler, STATIC, vector } from "../support/world.js";
import { testCoverings } from "./covering-cases.js";
import { addMesh, createStage, distinct, heardIn, type Stage } from "./stage.js";

describe.each([
    ["by physics", true],
    ["by picking", false],
])("a plain node, probing %s", (_, physics) => {
    test("steps on the ground under it, and not in the air above it", async () => {
        const stage = await createStage({ physics });
        const ground = stage.addGround("wood");
        const walker = stage.addWalker({ stride: 1 });
        const steps = walker.walk(2, 2);
        expect(steps.map((step) => step.surface)).toEqual(["wood", "wood", "wood", "wood"]);
        expect(steps[0].other).toBe(ground);
        walker.node.position.y = 1;
        expect(walker.walk(2, 2)).toEqual([]);
        walker.behavior.step();
        expect(stage.events).toHaveLength(4);
        walker.behavior.footOffset = 1;
        expect(distinct(walker.walk(2, 2), "state")).toEqual(["walk"]);
    });

    test("falls silent past the level's edge", async () => {
        const stage = await createStage({ physics });
        stage.addGround("wood", { to: 2 });
        const steps = stage.addWalker({ stride: 1 }).walk(5, 2);
        expect(steps.map((step) => step.surface)).toEqual(["wood", "wood"]);
    });

    test.each(["distance", "interval", "loop"])("makes no step from teleports in %s mode", async (mode) => {
        const stage = await createStage({ physics });
        stage.addGround("wood");
        const { node, walk } = stage.addWalker({ mode });
        for (const x of [1.5, 40, -40]) {
            walk(0.2, 0);
            node.position.x = x;
        }
        walk(1, 0);
        expect(stage.events).toEqual([]);
        expect(distinct(walk(1, 1.4), "surface")).toEqual(["wood"]);
    });

    test.each([
        ["a lift", (ground, time) => ground.position.set(time, 2 * time - 0.5, 0)],
        ["a turntable", (ground, time) => (ground.rotationQuaternion = euler(0, time, 0))],
    ])("is silent on %s, and walks on it as on the floor", async (_, move) => {
        const stage = await createStage({ physics });
        const ground = stage.addGround("metal", { motion: ANIMATED });
        if (physics) {
            ground.physicsBody.disablePreStep = false;
        }
        const { node } = stage.addWalker({ stride: 1 }, vector(3, 0.5, 0));
        node.parent = ground;
        const ride = (speed) => (seconds) => {
            move(ground, stage.world.time);
            node.position.x += speed * seconds;
        };
        expect(stage.run(3, ride(0))).toEqual([]);
        expect(stage.run(4, ride(1.5)).map((step) => step.state)).toEqual(Array(6).fill("walk"));
    });

    test("is silent on a jiggling crate", async () => {
        const stage = await createStage({ physics });
        const crate = stage.addGround("wood", { motion: ANIMATED });
        if (physics) {
            crate.physicsBody.disablePreStep = false;
        }
        const { walk } = stage.addWalker({ mode: "interval" });
        const jiggle = () => 0.03 * Math.sin(stage.world.time * 40);
        expect(stage.run(4, () => crate.position.set(jiggle(), jiggle() - 0.5, 0))).toEqual([]);
        expect(distinct(walk(1, 1.4), "surface")).toEqual(["wood"]);
    });

    test("passes through what groundFilter refuses", async () => {
        const stage = await createStage({ physics });
        stage.addGround("stone");
        const foliage = stage.addGround("grass", { top: 0.1 });
        const walker = stage.addWalker();
        expect(distinct(walker.walk(1, 2), "surface")).toEqual(["grass"]);
        walker.behavior.groundFilter = (node) => node !== foliage;
        expect(distinct(walker.walk(1, 2), "surface")).toEqual(["stone"]);
    });

    test("takes a zone's surface, and the condition from itself, then a zone, then Foley", async () => {
        const stage = await createStage({ physics });
        stage.addGround("stone");
        const pool = CreateGround("pool", { width: 2, height: 2 }, stage.scene);
        pool.position.set(3, 0.02, 0);
        pool.addBehavior(new FoleyZoneBehavior({ surface: "water", condition: "bloody" }), true);
        stage.foley.condition = "wet";
        const walker = stage.addWalker({ stride: 2 });
        const heard = (steps) => steps.map((step) => `${step.condition} ${step.surface}`);
        expect(heard(walker.walk(3, 2))).toEqual(["wet stone", "bloody water", "wet stone"]);
        walker.behavior.condition = "icy";
        expect(heard(walker.walk(3, -2))).toEqual(["icy stone", "icy water", "icy stone"]);
    });
});

test("with no ground in the scene, steps sound with no surface", async () => {
    const stage = await createStage();
    const steps = stage.addWalker({ stride: 1 }).walk(1, 2);
    expect(steps.map((step) => [step.surface, step.other])).toEqual(Array(2).fill([undefined, null]));
});

test("triggers and the capsule around the walker are no ground", async () => {
    const stage = await createStage();
    stage.addGround("stone");
    stage.addGround("metal", { top: 0.2 }).physicsBody.shape.isTrigger = true;
    const upright = { motion: ANIMATED, rotation: euler(Math.PI / 2), velocity: vector(2, 0, 0) };
    const hull = stage.world.addCapsule("hull", 0.4, 1, vector(0, 0.92, 0), upright).transformNode;
    const { node } = stage.addWalker({ stride: 1 });
    const steps = stage.run(2, () => (node.position.x = hull.position.x));
    expect(steps.map((step) => step.surface)).toEqual(Array(4).fill("stone"));
});

test("picking finds an invisible collider, not the walker's hull, a decal or a trigger volume", async () => {
    const stage = await createStage({ physics: false });
    stage.addGround("stone").isVisible = false;
    Object.assign(stage.addGround("metal", { top: 0.2 }), { isVisible: false, checkCollisions: false });
    Object.assign(stage.addGround("mud", { top: 0.01 }), { isPickable: false, checkCollisions: false });
    const hull = CreateCapsule("hull", { height: 1.8, radius: 0.4 }, stage.scene);
    hull.position.y = 0.92;
    stage.addWalker({ stride: 1 }, vector(0, -0.92, 0)).node.parent = hull;
    const steps = stage.run(2, (seconds) => (hull.position.x += 2 * seconds));
    expect(steps.map((step) => step.surface)).toEqual(Array(4).fill("stone"));
});

test("a mesh with no body is ground in a scene with physics", async () => {
    const stage = await createStage();
    stage.world.addBox("valley", vector(50, 1, 50), vector(0, -10, 0), { motion: STATIC });
    SetSurface(CreateGround("bridge", { width: 50, height: 2 }, stage.scene), "wood");
    expect(distinct(stage.addWalker().walk(2, 2), "surface")).toEqual(["wood"]);
});

test.each(["distance", "interval", "loop"])("a colliding camera with no physics steps in %s mode", async (mode) => {
    const stage = await createStage({ physics: false });
    stage.addGround("gravel");
    const wall = CreateBox("wall", { width: 1, height: 9, depth: 20 }, stage.scene);
    wall.position.x = 7;
    wall.checkCollisions = true;
    stage.scene.gravity = vector(0, -0.15, 0);
    const { camera } = stage.world;
    Object.assign(camera, { checkCollisions: true, applyGravity: true, inertia: 0, position: vector(0, 2.02, 0) });
    camera.addBehavior(new FootstepBehavior({ mode, stride: 1 }), true);
    const push = (seconds) => camera.cameraDirection.set(2 * seconds, 0, 0);
    const steps = stage.run(2, push);
    expect(steps.map((step) => `${step.state} ${step.surface}`)).toEqual(Array(4).fill("walk gravel"));
    expect(steps[0].position.y).toBeCloseTo(0);
    stage.run(1.5, push);
    expect(stage.run(2, push)).toEqual([]);
});

test("a scene in centimetres steps as one in metres", async () => {
    const stage = await createStage({ physics: false, unitsPerMeter: 100 });
    SetSurface(CreateGround("floor", { width: 5000, height: 5000 }, stage.scene), "wood");
    const steps = stage.addWalker({ stride: 1 }, vector(0, 5, 0)).walk(2, 200);
    expect(steps.map((step) => step.surface)).toEqual(Array(4).fill("wood"));
    expect(steps[3].speed).toBeCloseTo(2);
});

test("Foley's own prints are no ground, even on a floor that is not pickable", async () => {
    const decal = { name: "print", size: [2, 2, 0.1] };
    const stage = await createStage({ physics: false, databases: [{ version: 1, steps: [{ decal }] }] });
    stage.foley.registerDecal("print", new StandardMaterial("print", stage.scene));
    const floor = stage.addGround("sand");
    floor.isPickable = floor.checkCollisions = false;
    const { behavior, walk } = stage.addWalker({ stride: 0.3 });
    // Decals load on first use.
    for (let tries = 0; tries < 100 && !stage.scene.getMeshByName("foley decal"); tries++) {
        await new Promise((resolve) => setTimeout(resolve, 20));
        walk(0.1, 0);
        behavior.step();
    }
    expect(stage.scene.getMeshByName("foley decal") !== null).toBe(true);
    expect(distinct(walk(2, 1), "surface")).toEqual(["sand"]);
});

describe("the ground is what Babylon draws", () => {
    test("not a coarser level of detail", async () => {
        const stage = await createStage({ physics: false });
        const ground = stage.addGround("grass");
        const coarse = addMesh(stage, "coarse", vector(40, 0.2, 40), vector(), "metal");
        const { walk } = stage.addWalker();
        expect(distinct(walk(2, 1.4), "surface")).toEqual(["metal"]);
        ground.addLODLevel(500, coarse);
        expect(distinct(walk(2, 1.4), "surface")).toEqual(["grass"]);
    });

    test.each([
        ["a strip", StandardMaterial.TriangleStripDrawMode, [0, 1, 3, 2], "wood"],
        ["a fan", StandardMaterial.TriangleFanDrawMode, [0, 1, 2, 3], "wood"],
        ["a strip with no indices", StandardMaterial.TriangleStripDrawMode, [], "wood"],
        ["not lines", StandardMaterial.LineListDrawMode, [0, 1, 2, 0, 2, 3], "grass"],
    ])("%s", async (_, fillMode, indices, surface) => {
        const stage = await createStage({ physics: false });
        stage.addGround("grass", { top: -0.03 });
        const deck = new Mesh("deck", stage.scene);
        const corners = [
            [-1, 0, -2],
            [-1, 0, 2],
            [9, 0, 2],
            [9, 0, -2],
        ];
        deck.setVerticesData(
            "position",
            (indices.length ? [0, 1, 2, 3] : [0, 1, 3, 2]).flatMap((at) => corners[at]),
        );
        deck.setIndices(indices);
        deck.isUnIndexed = indices.length === 0;
        deck.material = Object.assign(new StandardMaterial("plain", stage.scene), { fillMode });
        SetSurface(deck, "wood");
        expect(distinct(stage.addWalker().walk(6, 1.4), "surface")).toEqual([surface]);
    });

    test.each(
        ["Intermediate", "Aggressive"].flatMap((priority) => [true, false].map((physics) => [priority, physics])),
    )("a rug, under a bare capsule, at the %s priority (physics: %s)", async (priority, physics) => {
        const stage = await createStage({ physics });
        stage.addGround("stone");
        stage.scene.performancePriority = ScenePerformancePriority[priority];
        addMesh(stage, "rug", vector(4, 0.02, 4), vector(5, 0.01, 0), "carpet");
        const capsule = CreateCapsule("player", { height: 1.8, radius: 0.3 }, stage.scene);
        capsule.position.y = 0.9;
        capsule.addBehavior(new FootstepBehavior(), true);
        const steps = stage.run(4, (seconds) => (capsule.position.x += 1.4 * seconds));
        expect(distinct(steps, "surface")).toEqual(["stone", "carpet"]);
    });
});

testCoverings(["controller"]);

test("a jump and a landing are on the rug, until it is taken away", async () => {
    const stage = await createStage();
    stage.addGround("stone");
    const rug = addMesh(stage, "rug", vector(4, 0.02, 4), vector(0, 0.01, 0), "carpet");
    const hero = stage.addCharacter();
    const hop = (): string[] => (hero.walk(0.5, 0), hero.jump(5), heardIn(hero.walk(1.5, 0)));
    expect(hop()).toEqual(["jump carpet", "land carpet"]);
    expect(stage.events[0].other).toBe(rug);
    rug.dispose();
    expect(hop()).toEqual(["jump stone", "land stone"]);
});

describe("a collision filter", () => {
    async function createLayers(): Promise<Stage> {
        const stage = await createStage();
        stage.addGround("stone").physicsBody.shape.filterMembershipMask = 1;
        const grate = stage.addGround("metal", { top: 0.3 }).physicsBody.shape;
        Object.assign(grate, { filterMembershipMask: 2, filterCollideMask: 4 });
        return stage;
    }

    test.each(["filterCollideMask", "filterMembershipMask"])("applies by a controller's %s", async (mask) => {
        const hero = (await createLayers()).addCharacter();
        hero.controller.shape[mask] = 1;
        expect(heardIn(hero.walk(3, 1.4))).toEqual(["walk stone"]);
    });

    test("applies to a dynamic body", async () => {
        const stage = await createLayers();
        const body = stage.world.addBox("player", cube(1), vector(0, 0.5, 0), {
            friction: 0,
            velocity: vector(1.4, 0, 0),
        });
        body.shape.filterCollideMask = 1;
        body.transformNode.addBehavior(new FootstepBehavior({ footOffset: 0.5 }), true);
        expect(heardIn(stage.run(3))).toEqual(["walk stone"]);
    });
});
