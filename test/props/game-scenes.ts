// What games do to their bodies and their clocks. scene-parts.ts describes the form of a scene.
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";

import { ANIMATED, GRAVITY, STATIC, cube, vector } from "../support/world.js";
import { BASIC_SCENES } from "./basic-scenes.js";
import { allowRocking, cornersOf, fallSpeed, fallTime, landsOnce, once, positionOf } from "./scene-parts.js";

const silent = { states: [[0.1, 2, "none"]], endsAtRest: true };

/** Basic scenes again, under another clock or in another world. */
function vary(label, names, changes) {
    return BASIC_SCENES.filter(({ name }) => names.includes(name)).map((scene) => ({
        ...scene,
        ...changes,
        name: `${scene.name}, ${label}`,
    }));
}

function addPlatform(world) {
    return world.addBox("platform", vector(8, 0.5, 8), vector(0, -0.25, 0), { motion: ANIMATED });
}

function dropBall(world, random) {
    const height = random.between(0.5, 1.5);
    const ball = world.addBall("ball", 0.2, vector(0, height + 0.2, 0));
    return { ball, truth: landsOnce(height, { body: ball }) };
}

export const GAME_SCENES = [
    ...vary("sub-steps", ["drop", "ramp", "drawer"], { world: { subStep: 1 / 240 } }),
    ...vary("fixed step", ["bounce", "wall", "drawer"], { world: { fixedStep: 1 / 60 } }),
    ...vary("uneven frames", ["drop", "stack", "rollMesh", "drawer"], {
        frameTime: (seconds, random) => seconds * random.between(0.5, 1.5),
    }),
    ...vary("right-handed", ["skid"], { world: { rightHanded: true } }),
    {
        name: "sideways",
        description: "A box slides along a wall that gravity pulls it to.",
        world: { gravity: vector(GRAVITY, 0, 0) },
        build(world, random) {
            world.addBox("wall", vector(1, 40, 40), vector(0.75, 0, 0), { motion: STATIC });
            world.addBox("box", cube(0.5), vector(), { velocity: vector(0, random.between(3, 5), 0), friction: 0.1 });
            return { states: [[0.1, 2, "slide"]] };
        },
    },
    {
        name: "lift",
        description: "A ball meets a rising lift at the sum of their speeds.",
        build(world, random) {
            const rise = random.between(1, 2);
            const lift = addPlatform(world);
            lift.setLinearVelocity(vector(0, rise, 0));
            const ball = world.addBall("ball", 0.2, vector(0, 1.2, 0));
            const speed = Math.hypot(rise, fallSpeed(1));
            return { ...silent, hits: [{ time: (speed - rise) / GRAVITY, speed, body: ball, other: lift }] };
        },
    },
    {
        name: "turntable",
        description: "A box that rides a turntable is silent.",
        build(world, random) {
            const spin = vector(0, random.between(0.8, 1.4), 0);
            addPlatform(world).setAngularVelocity(spin);
            world.addBox("box", cube(0.4), vector(1.5, 0.2, 0), { spin, velocity: spin.cross(vector(1.5, 0, 0)) });
            return silent;
        },
    },
    {
        name: "conveyor",
        description: "A box slides on a belt until it has the belt's speed.",
        build(world, random) {
            const belt = addPlatform(world);
            const speed = random.between(1.2, 1.6);
            belt.disablePreStep = false;
            world.addBox("box", cube(0.4), vector(-2, 0.2, 0), { friction: 0.2 });
            const beforeFrame = () => {
                positionOf(belt).set(0, -0.25, 0);
                belt.setLinearVelocity(vector(speed, 0, 0));
            };
            const grip = speed / (0.2 * GRAVITY);
            return {
                beforeFrame,
                states: [
                    [0.1, grip - 0.1, "slide"],
                    [grip + 0.2, 2, "none"],
                ],
            };
        },
    },
    {
        name: "teleport",
        description: "A box that is teleported about the floor is silent.",
        build(world, random) {
            world.addFloor();
            const box = world.addBox("box", cube(0.5), vector(0, 0.25, 0));
            box.disablePreStep = false;
            return { ...silent, beforeFrame: () => (positionOf(box).x += random.between(0, 0.5)) };
        },
    },
    {
        name: "respawn",
        description: "A falling box that is put back on the floor, at rest, is silent.",
        build(world) {
            world.addFloor();
            const box = world.addBox("box", cube(0.5), vector(0, 20, 0));
            box.disablePreStep = false;
            const beforeFrame = once(
                () => world.time > 0.7,
                () => {
                    positionOf(box).set(2, 0.25, 0);
                    box.setLinearVelocity(vector());
                },
            );
            return { ...silent, beforeFrame };
        },
    },
    {
        name: "pressed",
        description: "A box pressed onto the floor by a force is silent.",
        build(world, random) {
            world.addFloor();
            const box = world.addBox("box", cube(0.5), vector(0, 0.25, 0));
            const force = random.between(30, 100);
            return {
                ...silent,
                beforeFrame: (seconds) => box.applyImpulse(vector(0, -force * seconds, 0), positionOf(box)),
            };
        },
    },
    {
        name: "kicked",
        description: "A box that a script throws at a wall right beside it hits the wall.",
        build(world, random) {
            world.addFloor();
            const gap = random.between(0.01, 0.05);
            const wall = world.addBox("wall", cube(2), vector(1.25 + gap, 1, 0), { motion: STATIC });
            const box = world.addBox("box", cube(0.5), vector(0, 0.25, 0), { friction: 0.1 });
            const hits = [];
            const beforeFrame = once(
                () => world.time > 1,
                () => {
                    box.setLinearVelocity(vector(3, 0, 0));
                    hits.push({ time: world.time + gap / 3, speed: 3, body: box, other: wall });
                },
            );
            return { hits, beforeFrame, endsAtRest: true };
        },
    },
    {
        name: "letGo",
        description: "A ball that was carried, then made dynamic, hits.",
        build(world) {
            world.addFloor();
            const ball = world.addBall("ball", 0.2, vector(0, 0.5, 0), { motion: ANIMATED });
            const hits = [];
            const beforeFrame = once(
                () => world.time > 0.3,
                () => {
                    ball.setMotionType(2);
                    hits.push({ time: world.time + fallTime(0.3), speed: fallSpeed(0.3), body: ball });
                },
            );
            return { ...silent, hits, beforeFrame };
        },
    },
    {
        name: "callbacksOff",
        description: "A ball whose callbacks the game turns off still hits.",
        build(world, random) {
            world.addFloor();
            const { ball, truth } = dropBall(world, random);
            return {
                ...truth,
                beforeFrame: once(
                    () => world.time > 0.1,
                    () => ball.setCollisionCallbackEnabled(false),
                ),
            };
        },
    },
    {
        name: "destroyed",
        description: "A ball that the game disposes in its own collision callback hits once.",
        build(world, random) {
            world.addFloor();
            const { ball, truth } = dropBall(world, random);
            ball.setCollisionCallbackEnabled(true);
            ball.getCollisionObservable().add(() => ball.transformNode.dispose());
            return { ...truth, verify: () => (ball.isDisposed ? undefined : "the game's observer never ran") };
        },
    },
    {
        name: "pushed",
        description: "A crate that a character controller pushes is hit once, and slides.",
        build(world, random) {
            world.addFloor();
            const crate = world.addBox("crate", vector(1.5, 1, 1.5), vector(1.3, 0.5, 0), { mass: 5, friction: 0.3 });
            const capsule = { capsuleHeight: 1.8, capsuleRadius: 0.4 };
            const controller = new PhysicsCharacterController(vector(0, 0.95, 0), capsule, world.scene);
            controller.characterMass = 80;
            const speed = random.between(1, 2);
            const beforeFrame = (seconds) => {
                const support = controller.checkSupport(seconds, vector(0, -1, 0));
                controller.setVelocity(vector(speed, 0, 0));
                controller.integrate(seconds, support, vector(0, -GRAVITY, 0));
            };
            return allowRocking(world, crate, cornersOf(vector(1.5, 1, 1.5)), {
                beforeFrame,
                // The capsule starts 0.15 m from the crate. The controller's skin hides the speed of that touch.
                hits: [{ time: 0.1, optional: true }],
                states: [[0.5, 2, "slide"]],
            });
        },
    },
];
