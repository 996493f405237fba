import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import {
    PhysicsShapeBox,
    PhysicsShapeCapsule,
    PhysicsShapeContainer,
} from "@babylonjs/core/Physics/v2/physicsShape.js";

import { FoleyZoneBehavior, FootstepBehavior, SetSurface } from "../../src/index.js";
import { animateByEngineTime, createRig } from "../support/rigs.js";
import { ANIMATED, cube, euler, GRAVITY, STATIC, vector } from "../support/world.js";
import { createStage, distinct } from "./stage.js";

describe.each([
    ["by physics", true],
    ["by picking", false],
])("thin instances, probed %s", (_, physics) => {
    async function createSlabs(fps) {
        const stage = await createStage({ fps, physics });
        const mesh = CreateBox("slab", { width: 8, height: 1, depth: 8 }, stage.scene);
        const matrices = new Float32Array(32);
        [-8, 0].forEach((x, index) => Matrix.Translation(x, -0.5, 0).copyToArray(matrices, index * 16));
        mesh.thinInstanceSetBuffer("matrix", matrices, 16, false);
        if (physics) {
            const body = new PhysicsBody(mesh, ANIMATED, false, stage.scene);
            body.shape = new PhysicsShapeBox(vector(), euler(), vector(8, 1, 8), stage.scene);
        }
        SetSurface(mesh, (_, index) => ["wood", "metal"][index]);
        return { stage, mesh, matrices };
    }

    test("each gives its own surface and index", async () => {
        const { stage } = await createSlabs(60);
        const steps = stage.addWalker({ stride: 1 }, vector(-6, 0, 0)).walk(2, 2);
        expect(steps.map((step) => step.surface)).toEqual(["wood", "wood", "metal", "metal"]);
        expect(steps.map((step) => step.otherInstanceIndex)).toEqual([0, 0, 1, 1]);
    });

    test.each([30, 60, 144])("one that moves is a platform at %i fps", async (fps) => {
        const { stage, mesh, matrices } = await createSlabs(fps);
        const { node } = stage.addWalker({ stride: 1 });
        mesh.physicsBody?.setLinearVelocity(vector(2, 0.5, 0), 1);
        let along = -3;
        const ride = (speed) => (seconds) => {
            if (!physics) {
                matrices[28] += 2 * seconds;
                matrices[29] += 0.5 * seconds;
                mesh.thinInstanceBufferUpdated("matrix");
                mesh.thinInstanceRefreshBoundingInfo();
            }
            along += speed * seconds;
            node.position.set(matrices[28] + along, matrices[29] + 0.5, 0);
        };
        expect(stage.run(2, ride(0))).toEqual([]);
        expect(node.position.x).toBeCloseTo(1, 1);
        expect(stage.run(4, ride(1.5)).map((step) => step.state + step.surface)).toEqual(Array(6).fill("walkmetal"));
    });
});

describe("far from a floating origin", () => {
    async function createFarFloor() {
        const stage = await createStage({ world: { regionRadius: 100 } });
        const floor = CreateBox("floor", { width: 20, height: 1, depth: 20 }, stage.scene);
        floor.position.set(1000, -0.5, 0);
        const shape = new PhysicsShapeContainer(stage.scene);
        for (const [surface, x] of Object.entries({ wood: -5, metal: 5 })) {
            const half = new PhysicsShapeBox(vector(x, 0, 0), euler(), vector(10, 1, 20), stage.scene);
            SetSurface(half, surface);
            shape.addChild(half);
        }
        new PhysicsBody(floor, STATIC, false, stage.scene).shape = shape;
        return { stage, floor };
    }

    test("a controller finds the child shape under it", async () => {
        const { stage } = await createFarFloor();
        const { controller } = stage.addCharacter({ stride: 1 }, vector(998, 0, 0));
        const steps = stage.run(2, (seconds) =>
            controller.setPosition(controller.getPosition().add(vector(2 * seconds))),
        );
        expect(steps.map((step) => step.surface)).toEqual(["wood", "wood", "metal", "metal"]);
    });

    test("a plain node finds the floor's mesh", async () => {
        const { stage, floor } = await createFarFloor();
        const steps = stage.addWalker({ stride: 1 }, vector(998, 0, 0)).walk(2, 2);
        expect(steps.map((step) => step.other === floor)).toEqual([true, true, true, true]);
    });

    test("a prop strikes the child shape under it", async () => {
        const { stage } = await createFarFloor();
        const strikers = [];
        stage.foley.onEventObservable.add((event) => event.kind === "hit" && strikers.push(event.striker));
        stage.world.addBox("box", cube(0.4), vector(1003, 1, 0));
        stage.run(1);
        expect(strikers).toEqual(["metal"]);
    });
});

test.each([
    ["a plain node", "engine"],
    ["a plain node", "plugin"],
    ["a controller", "engine"],
])("%s steps, and meets a flat zone, where the %s was told that z is up", async (kind, told) => {
    const stage = await createStage();
    const engine = stage.scene.getPhysicsEngine();
    (told === "engine" ? engine : engine.getPhysicsPlugin()).setGravity(vector(0, 0, -GRAVITY));
    const floor = stage.world.addBox("floor", vector(40, 40, 1), vector(0, 0, -0.5), { motion: STATIC });
    SetSurface(floor.transformNode, "wood");
    const puddle = CreatePlane("puddle", { size: 2 }, stage.scene);
    puddle.position.set(0, 3, 0.01);
    puddle.addBehavior(new FoleyZoneBehavior({ surface: "water" }), true);
    const { node, behavior } = stage.addWalker({ stride: 1 });
    if (kind === "a controller") {
        const shape = new PhysicsShapeCapsule(vector(0, 0, -0.5), vector(0, 0, 0.5), 0.4, stage.scene);
        behavior.controller = new PhysicsCharacterController(vector(0, 0, 0.95), { shape }, stage.scene);
        behavior.controller.up = vector(0, 0, 1);
    }
    const steps = stage.run(2, (seconds) => {
        node.position.y += 2 * seconds;
        behavior.controller?.setPosition(node.position.add(vector(0, 0, 0.95)));
    });
    expect(steps.map((step) => step.surface)).toEqual(["wood", "wood", "water", "water"]);
    steps.forEach((step) => expect(step.normal.z).toBeCloseTo(1, 3));
});

test("feet that are bare bones step where linked ones do", async () => {
    const positions = [];
    for (const skin of ["linked", "bones"]) {
        const stage = await createStage();
        animateByEngineTime(stage.scene);
        const rig = createRig(stage.scene, { skin });
        rig.root.position.set(5, 0, 2);
        rig.root.addBehavior(new FootstepBehavior({ animationGroups: rig.groups }), true);
        rig.groups.find((group) => group.name === "walk").start(true);
        positions.push(stage.run(2).map((step) => step.position));
    }
    const [linked, bare] = positions;
    expect([linked.length, bare.length]).toEqual([4, 4]);
    bare.forEach((position, index) => expect(position.subtract(linked[index]).length()).toBeLessThan(0.02));
});

test("a zone replaces the surface of the ground, and never that of a mover", async () => {
    const stage = await createStage();
    const floor = stage.addGround("stone");
    const crate = stage.world.addBox("crate", cube(0.4), vector(0, 1, 0)).transformNode;
    SetSurface(crate, "wood");
    const lid = stage.world.addNode("lid", vector(), euler(), crate);
    CreateBox("pool", { size: 4 }, stage.scene).addBehavior(new FoleyZoneBehavior({ surface: "water" }), true);
    const hits = [];
    stage.foley.onEventObservable.add((event) => event.kind === "hit" && hits.push(event));
    stage.run(1);
    expect([distinct(hits, "surface"), distinct(hits, "striker")]).toEqual([["wood"], ["water"]]);
    const nodes = [floor, crate, lid];
    const shoot = (other) => stage.foley.trigger({ kind: "hit", position: vector(), other }).surface;
    expect(nodes.map((node) => stage.foley.getSurface(node, vector()))).toEqual(["water", "wood", "wood"]);
    expect(nodes.map(shoot)).toEqual(["water", "wood", "wood"]);
});
