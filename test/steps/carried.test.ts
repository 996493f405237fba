import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { FootstepBehavior } from "../../src/index.js";
import { ANIMATED, cube, euler, vector } from "../support/world.js";
import { addMesh, createStage, heardIn, solidify, type Stage } from "./stage.js";

/** Each builds a parent whose origin is on the road. */
type Build = (stage: Stage, root: TransformNode) => void;

const part =
    (size: number[], centre: number[], isSolid = false): Build =>
    (stage, root) => {
        const mesh = addMesh(stage, "part", vector(...size), vector(...centre), "metal");
        mesh.parent = root;
        if (isSolid) {
            solidify(mesh, ANIMATED);
        }
    };

const VEHICLES: Record<string, Build> = {
    "a wagon": part([3, 0.2, 2], [0, 0.1, 0]),
    "a wagon with a body": part([3, 0.2, 2], [0, 0.1, 0], true),
    "a narrow cart": part([1.4, 0.9, 1], [0, 0.55, 0]),
    "a motorbike": part([1.9, 1.1, 0.4], [0, 0.55, 0]),
    "a skateboard": part([0.8, 0.08, 0.2], [0, 0.06, 0]),
    "a pillar": part([0.8, 3, 0.8], [0, -1.3, 0]),
    "a cabin": part([2, 2.5, 2], [0, 1.35, 0]),
    "a hang glider": part([3, 0.1, 8], [0, 2.5, 0]),
    "a mount that walks": (_, root) => root.addBehavior(new FootstepBehavior({ mode: "manual" }), true),
};

const BODIES: Record<string, Build> = {
    "a bare rig node": () => {},
    "a rig node with a gun": part([0.9, 0.2, 0.1], [0.4, 1.4, 0.2]),
    "a rig node with a blob shadow": (stage, root) => {
        part([1, 0, 1], [0, 0.01, 0])(stage, root);
        root.getChildMeshes()[0].isPickable = false;
    },
    "a model in a T-pose": part([0.3, 1.8, 1.8], [0, 0.9, 0]),
    "a cube": part([1, 1, 1], [0, 0.5, 0]),
    "a box with a body": part([0.6, 1.6, 0.6], [0, 0.8, 0], true),
    "a capsule": ({ scene }, root) => {
        Object.assign(CreateCapsule("capsule", { height: 1.8, radius: 0.4 }, scene), { parent: root }).position.y = 0.9;
    },
};

describe.each([true, false])("with physics %s", (physics) => {
    async function createRide(build: Build, isCamera: boolean) {
        const stage = await createStage({ physics });
        stage.addGround("stone");
        const root = stage.world.addNode("root", vector());
        build(stage, root);
        const rider = isCamera ? stage.world.camera : stage.world.addNode("rider", vector());
        rider.parent = stage.world.addNode("seat", vector(), euler(), root);
        rider.position = vector(0, isCamera ? 1.7 : 0.2, 0);
        rider.addBehavior(new FootstepBehavior({ stride: 1 }), true);
        stage.run(0.2);
        return { stage, root, rider };
    }

    function getOffAndWalk(stage: Stage, rider: TransformNode, isCamera: boolean): string[] {
        rider.parent = null;
        rider.position = vector(-20, isCamera ? 1.7 : 0, 0);
        return heardIn(stage.run(1, (seconds: number) => (rider.position.x += 1.5 * seconds)));
    }

    test.each(Object.keys(VEHICLES))("a node or a camera on %s is silent over turns and bumps", async (name) => {
        for (const isCamera of [false, true]) {
            const { stage, root, rider } = await createRide(VEHICLES[name], isCamera);
            const drive = (seconds: number): void => {
                const time = stage.world.time - 0.2;
                root.position.set(root.position.x + 5 * seconds, Math.max(0, Math.sin(4 * time)), 0);
                root.rotationQuaternion = euler(0, time, 0);
            };
            expect([...stage.run(3.1, drive), ...stage.run(1)]).toEqual([]);
            expect(getOffAndWalk(stage, rider, isCamera)).toEqual(["walk stone"]);
        }
    });

    test("a rider is silent on a vehicle that is moved by packets", async () => {
        const { stage, root, rider } = await createRide(VEHICLES["a narrow cart"], false);
        expect(stage.run(4, () => (root.position.x = 0.4 * Math.floor(10 * stage.world.time)))).toEqual([]);
        expect(getOffAndWalk(stage, rider, false)).toEqual(["walk stone"]);
    });

    test.each([false, true])("a rider walks about on a moving deck (it has a body: %s)", async (isSolid) => {
        for (const isCamera of [false, true]) {
            const { stage, root, rider } = await createRide(part([20, 0.2, 4], [0, 0.1, 0], isSolid), isCamera);
            const steps = stage.run(4, (seconds: number) => {
                root.position.x += 6 * seconds;
                rider.position.x -= 1.5 * seconds;
            });
            expect([steps.length, heardIn(steps)]).toEqual([6, ["walk metal"]]);
        }
    });

    test("a rider that gets off walks on the road", async () => {
        const { stage, root, rider } = await createRide(VEHICLES["a narrow cart"], false);
        stage.run(1, (seconds: number) => (root.position.x += 5 * seconds));
        rider.parent = null;
        rider.position = vector(5, 0, 2);
        expect(heardIn(stage.run(2, (seconds: number) => (rider.position.x += 1.5 * seconds)))).toEqual(["walk stone"]);
    });

    test.each(Object.keys(BODIES))("a camera on %s steps as that walks", async (name) => {
        const { stage, root } = await createRide(BODIES[name], true);
        root.rotationQuaternion = euler(0, 0.8, 0);
        const steps = stage.run(4, (seconds: number) => (root.position.x += 1.5 * seconds));
        expect([steps.length, heardIn(steps)]).toEqual([6, ["walk stone"]]);
    });

    test("a squad that is moved by one parent steps", async () => {
        const stage = await createStage({ physics });
        stage.addGround("stone");
        const squad = stage.world.addNode("squad", vector());
        for (const z of [-3, 0, 3]) {
            const { node } = stage.addWalker({ stride: 1 }, vector(0, 0, z));
            node.parent = squad;
            BODIES["a capsule"](stage, node);
        }
        expect(stage.run(4, (seconds: number) => (squad.position.x += 1.5 * seconds))).toHaveLength(18);
    });
});

describe.each([30, 60, 144])("a belt at %i fps", (fps) => {
    async function createBelt(isHeld: boolean) {
        const stage = await createStage({ fps });
        const belt = stage.addGround("rubber", { motion: ANIMATED });
        belt.physicsBody.disablePreStep = !isHeld;
        belt.physicsBody.setLinearVelocity(vector(2, 0, 0));
        stage.scene.onAfterPhysicsObservable.add(() => isHeld && (belt.position.x = 0));
        return stage;
    }

    test.each([false, true])("takes a dynamic body along in silence (held in place: %s)", async (isHeld) => {
        const stage = await createBelt(isHeld);
        const body = stage.world.addBox("player", cube(0.8), vector(0, 0.4, 0), { velocity: vector(2, 0, 0) });
        body.transformNode.addBehavior(new FootstepBehavior({ footOffset: 0.4 }), true);
        expect(stage.run(3)).toEqual([]);
        expect(body.transformNode.position.x).toBeGreaterThan(5);
        expect(heardIn(stage.run(1, () => body.setLinearVelocity(vector(4, 0, 0))))).toEqual(["walk rubber"]);
    });

    test("with only a surface velocity is walked on at the walker's own pace", async () => {
        const stage = await createBelt(true);
        const hero = stage.addCharacter({ stride: 1 });
        expect([...hero.walk(2, 0), ...hero.walk(2, 2)]).toEqual([]);
        const steps = hero.walk(4, 3.5);
        expect([steps.length, heardIn(steps)]).toEqual([6, ["walk rubber"]]);
    });
});
