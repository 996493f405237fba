import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";

import { FootstepBehavior, type IFootstepOptions } from "../../src/index.js";
import { animateByEngineTime, createRig, RUN, WALK } from "../support/rigs.js";
import { GRAVITY, vector } from "../support/world.js";
import { addMesh, createStage, distinct, heardIn, solidify, type Stage } from "./stage.js";

function addFigure(stage: Stage, height: number, options: IFootstepOptions = {}): ReturnType<Stage["addWalker"]> {
    const walker = stage.addWalker(options);
    addMesh(stage, "figure", vector(height / 3, height, height / 3), vector(0, height / 2, 0)).parent = walker.node;
    return walker;
}

function addBench(stage: Stage, top: number): void {
    solidify(addMesh(stage, "bench", vector(60, 0.04, 3), vector(31, top - 0.02, 0), "wood"));
}

describe.each([true, false])("with physics %s", (physics) => {
    async function createFloor(fps = 60): Promise<Stage> {
        const stage = await createStage({ physics, fps });
        stage.addGround("stone");
        return stage;
    }

    test.each([0.05, 0.2, 4, 8])("a figure %d times a person's size walks, runs and jumps as one", async (scale) => {
        const stage = await createFloor();
        const { node, walk } = addFigure(stage, 1.75 * scale);
        const walked = walk(4, 1.4 * scale);
        expect([walked.length, heardIn(walked)]).toEqual([7, ["walk stone"]]);
        expect(heardIn(walk(1, 4 * scale).slice(1))).toEqual(["run stone"]);
        walk(1, 0);
        const speed = Math.sqrt(2 * GRAVITY * scale);
        let time = 0;
        const [jump, land, ...rest] = stage.run(4, (seconds: number) => {
            time += seconds;
            node.position.y = Math.max(0, speed * time - (GRAVITY * time * time) / 2);
        });
        expect([jump.state, land.state, rest]).toEqual(["jump", "land", []]);
        expect(land.speed / speed).toBeCloseTo(1, 0);
    });

    test.each([0.08, 0.55])("a figure %d m tall under a bench steps on the floor", async (height) => {
        const stage = await createFloor();
        addBench(stage, 0.45);
        expect(heardIn(addFigure(stage, height, { runSpeed: 9 }).walk(5, 0.8))).toEqual(["walk stone"]);
    });

    test("a giant steps on and off a wall that is a kerb to it", async () => {
        const stage = await createFloor();
        stage.addGround("wood", { from: 15, to: 35, top: 0.8 });
        const { node } = addFigure(stage, 10);
        const steps = stage.run(8, (seconds: number) => {
            node.position.x += 7 * seconds;
            node.position.y = Math.abs(node.position.x - 25) < 10 ? 0.8 : 0;
        });
        expect(heardIn(steps)).toEqual(["walk stone", "walk wood"]);
    });

    describe.each([30, 144])("a camera at %i fps", (fps) => {
        async function createViewer(height: number) {
            const stage = await createFloor(fps);
            const { camera } = stage.world;
            camera.position = vector(0, height, 0);
            camera.addBehavior(new FootstepBehavior({ stride: 1 }), true);
            const expectWalk = (each?: (time: number) => void): void => {
                const steps = stage.run(4, (seconds: number) => {
                    camera.position.x += 1.5 * seconds;
                    each?.(stage.world.time);
                });
                expect(steps.map((step) => `${step.state} ${step.surface}`)).toEqual(Array(6).fill("walk stone"));
                steps.forEach((step) => expect(step.position.y).toBeCloseTo(0, 2));
            };
            return { stage, camera, expectWalk };
        }

        test.each([1.1, 0.4])("keeps its rhythm as it snaps down to %d m and back", async (low) => {
            const { camera, expectWalk } = await createViewer(2);
            expectWalk((time) => (camera.position.y = time % 1 < 0.5 ? 2 : low));
        });

        test("crouches by a smaller ellipsoid with no landing", async () => {
            const { camera, expectWalk } = await createViewer(2);
            expectWalk((time) => {
                camera.ellipsoid.y = time < 1 ? 1 : 0.4;
                camera.position.y = Math.max(0.8, 2 - 4.9 * Math.max(0, time - 1) ** 2);
            });
        });

        test("that starts low steps on the floor, under a table too", async () => {
            const { stage, expectWalk } = await createViewer(0.7);
            addBench(stage, 0.8);
            expectWalk();
        });

        test("in XR takes its height from the headset, and so hears a seated player's fall", async () => {
            const { stage, camera, expectWalk } = await createViewer(1.1);
            let headset: number | null = 1.1;
            Object.defineProperty(camera, "realWorldHeight", {
                get: (): number => {
                    if (headset === null) {
                        throw new Error("The XRFrame is not active.");
                    }
                    return headset;
                },
            });
            addBench(stage, 0.75);
            expectWalk((time) => (headset = camera.position.y = 1.1 + 0.15 * Math.sin(5 * time)));
            headset = camera.position.y = 1.1;
            camera.position.z = 5;
            stage.run(1);
            headset = null;
            let time = 0;
            const hop = stage.run(2, (seconds: number) => {
                time += seconds;
                camera.position.y = 1.1 + Math.max(0, 3.5 * time - 4.9 * time * time);
            });
            expect(heardIn(hop)).toEqual(["jump stone", "land stone"]);
        });
    });
});

test("a mouse on a controller steps under a bench", async () => {
    const stage = await createStage();
    stage.addGround("stone");
    addBench(stage, 0.4);
    const hero = stage.addCharacter({ runSpeed: 9 }, vector(-5, 0, 0));
    const shape = { capsuleHeight: 0.1, capsuleRadius: 0.03 };
    const controller = (hero.behavior.controller = new PhysicsCharacterController(
        vector(0, 0.15, 0),
        shape,
        stage.scene,
    ));
    const steps = stage.run(4, (seconds: number) => {
        controller.setVelocity(vector(0.6, 0, 0));
        controller.integrate(seconds, controller.checkSupport(seconds, vector(0, -1, 0)), vector(0, -GRAVITY, 0));
    });
    expect([steps.length > 10, heardIn(steps), controller.getPosition().x > 2]).toEqual([true, ["walk stone"], true]);
});

test.each([0.1, 1, 6])("a rig scaled by %d walks and runs with its clips", async (scale) => {
    const stage = await createStage();
    animateByEngineTime(stage.scene);
    const { root, groups, walk, run } = createRig(stage.scene);
    root.scaling.setAll(scale);
    root.addBehavior(new FootstepBehavior({ animationGroups: groups }), true);
    walk.start(true);
    expect(heardIn(stage.run(3))).toEqual(["walk undefined"]);
    walk.stop();
    run.start(true);
    expect(heardIn(stage.run(3))).toEqual(["run undefined"]);
});

describe("the state of an animated walker", () => {
    async function statesOf({ name, gait, size = 1, legs = 2, speed = 0, ratio = 1, runSpeed = undefined }) {
        const stage = await createStage({ physics: false, fps: 30 });
        animateByEngineTime(stage.scene);
        const { root, addClip } = createRig(stage.scene, { legs });
        const clip = addClip(name, gait);
        root.scaling.setAll(size);
        root.addBehavior(new FootstepBehavior({ animationGroups: [clip], runSpeed }), true);
        await stage.foley.whenReadyAsync();
        clip.start(true, ratio);
        const move = (seconds) => (root.position.z += speed * seconds);
        stage.run(0.5, move);
        return distinct(stage.run(2, move), "state");
    }
    const dog = { size: 0.25, legs: 4, speed: 1.2 };

    test.each([
        ["a small dog at a person's pace", "walk", { ...dog, name: "Walk", gait: WALK }],
        ["the same with a nameless clip", "walk", { ...dog, name: "Take 001", gait: WALK }],
        ["the same with a runSpeed below its pace", "run", { ...dog, name: "Walk", gait: WALK, runSpeed: 1 }],
        ["a long-legged walk at its own 3 m/s", "walk", { name: "Walk", gait: { ...WALK, speed: 3 }, speed: 3 }],
        ["a walk that is moved at 5 m/s", "run", { name: "Walk", gait: WALK, speed: 5 }],
        ["a giant's gallop, slow for its size", "run", { name: "Gallop", gait: RUN, size: 6, legs: 4, speed: 8 }],
        ["a child's run at 1.5 m/s", "run", { name: "Run", gait: RUN, size: 0.5, speed: 1.5 }],
        ["a Runner's crouch", "walk", { name: "Runner_Crouch", gait: WALK, speed: 1.2 }],
        ["a run that is played slowly", "walk", { name: "Run", gait: RUN, speed: 1.4, ratio: 0.4 }],
        ["a run with a runSpeed above its pace", "walk", { name: "Run", gait: RUN, speed: 2, runSpeed: 2.5 }],
    ])("%s is a %s", async (_, state, walker) => expect(await statesOf(walker)).toEqual([state]));
});

test("the default runSpeed follows the size, except among people; a given one, and a stride, are in metres", async () => {
    const stage = await createStage();
    const figures = [0.175, 0.6, 3.5, 17.5].map((height) => addFigure(stage, height));
    const bare = stage.addWalker();
    bare.node.scaling.setAll(10);
    stage.run(0.1);
    const speeds = [...figures, bare].map(({ behavior }) => Number(behavior.runSpeed.toFixed(2)));
    expect(speeds).toEqual([0.25, 2.5, 5, 25, 2.5]);
    Object.assign(figures[3].behavior, { runSpeed: 2.5, stride: 1 });
    expect(figures[3].walk(3, 4).map((step) => step.state)).toEqual(Array(11).fill("run"));
});
