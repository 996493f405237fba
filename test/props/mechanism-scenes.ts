// Joints with motors, damping, friction and many links. scene-parts.ts describes the form of a scene.
import { PhysicsConstraintAxis, PhysicsConstraintMotorType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { BallAndSocketConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";

import { MovableSoundBehavior } from "../../src/index.js";
import { GRAVITY, STATIC, cube, vector } from "../support/world.js";
import {
    addDrawer,
    allowRebounds,
    allowRocking,
    cornersOf,
    fallSpeed,
    fallTime,
    once,
    positionOf,
} from "./scene-parts.js";

function addDoor(world, random, rate) {
    const post = world.addBox("post", cube(0.1), vector(), { motion: STATIC });
    const options = { mass: random.mass(), spin: vector(0, rate, 0), velocity: vector(0, 0, -rate / 2) };
    const door = world.addBox("door", vector(1, 2, 0.05), vector(0.5, 0, 0), options);
    door.setAngularDamping(0);
    return { post, door };
}

function addLimitedDoor(world, random, rate) {
    const { post, door } = addDoor(world, random, rate);
    world.addJoint(post, door, { freeAxis: "ANGULAR_Y", min: -1, max: 1, pivotB: vector(-0.5, 0, 0) });
    return door;
}

function addMotorDoor(world, random, rate, limit) {
    const { post, door } = addDoor(world, random, 0);
    const hinge = world.addJoint(post, door, {
        freeAxis: "ANGULAR_Y",
        min: -limit,
        max: limit,
        pivotB: vector(-0.5, 0, 0),
    });
    const axis = PhysicsConstraintAxis.ANGULAR_Y;
    hinge.setAxisMotorType(axis, PhysicsConstraintMotorType.VELOCITY);
    hinge.setAxisMotorMaxForce(axis, 10 * door.getMassProperties().mass);
    hinge.setAxisMotorTarget(axis, rate);
    return { door, hinge, axis };
}

function addRagdoll(world, height, group) {
    const limbs = [0, 1, 2, 3].map((index) =>
        world.addBox("limb", vector(0.36, 0.15, 0.15), vector(0.4 * index, height + 0.075, 0), { mass: 4 }),
    );
    const axis = vector(1, 0, 0);
    for (const [index, limb] of limbs.entries()) {
        limb.transformNode.addBehavior(new MovableSoundBehavior({ group }), true);
        const socket = new BallAndSocketConstraint(axis.scale(0.2), axis.scale(-0.2), axis, axis, world.scene);
        limbs[index - 1]?.addConstraint(limb, socket);
    }
    return limbs;
}

export const MECHANISM_SCENES = [
    {
        name: "dampedDrawer",
        description: "A damped drawer hits its stop with the speed that is left.",
        build(world, random) {
            const [start, damping] = [random.between(2, 2.5), random.between(1, 3)];
            const drawer = addDrawer(world, random, start, 0.4);
            drawer.setLinearDamping(damping);
            const speed = start - 0.4 * damping;
            return { hits: [{ time: Math.log(start / speed) / damping, speed, body: drawer }], endsAtRest: true };
        },
    },
    {
        name: "softDrawer",
        description: "A heavily damped drawer comes to rest short of its stop, without a hit.",
        build(world, random) {
            addDrawer(world, random, random.between(1.5, 3), 2).setLinearDamping(random.between(5, 15));
            return { states: [[1.2, 2, "none"]], endsAtRest: true };
        },
    },
    {
        name: "dampedDoor",
        description: "A damped door hits its limit with the speed that is left.",
        build(world, random) {
            const [start, damping] = [random.between(3, 4), random.between(0.5, 1.5)];
            const door = addLimitedDoor(world, random, start);
            door.setLinearDamping(damping);
            door.setAngularDamping(damping);
            const speed = start - damping;
            const time = Math.log(start / speed) / damping;
            return { hits: [{ time, speed, body: door }], states: [[0.17, time - 0.05, "slide"]] };
        },
    },
    {
        name: "pulledDrawer",
        description: "A drawer that a script goes on pulling hits its stop once.",
        build(world, random) {
            const speed = random.between(0.6, 1.2);
            const drawer = addDrawer(world, random, speed, 0.4);
            return {
                beforeFrame: () => drawer.setLinearVelocity(vector(speed, 0, 0)),
                hits: [{ time: 0.4 / speed, speed, body: drawer }],
                states: [[0.4 / speed + 0.3, 2, "none"]],
            };
        },
    },
    {
        name: "sprungDrawer",
        description: "A drawer that a steady force closes hits once, and is silent while pressed shut.",
        build(world, random) {
            const pull = random.between(2, 15);
            const drawer = addDrawer(world, random, 0, 0.4);
            const { mass } = drawer.getMassProperties();
            const time = Math.sqrt(0.8 / pull);
            return {
                beforeFrame: (seconds) => drawer.applyImpulse(vector(mass * pull * seconds, 0, 0), positionOf(drawer)),
                hits: [{ time, speed: pull * time, body: drawer }],
                states: [[time + 0.3, 2, "none"]],
            };
        },
    },
    {
        name: "motorStopped",
        description: "A door on a motor creaks, and is silent once the motor has run down.",
        build(world, random) {
            const rate = random.between(1, 2);
            const { hinge, axis } = addMotorDoor(world, random, rate, 3);
            return {
                beforeFrame: () => hinge.setAxisMotorTarget(axis, rate * Math.min(1, Math.max(0, 4 - 4 * world.time))),
                states: [
                    [0.25, 0.9, "slide"],
                    [1.25, 2, "none"],
                ],
            };
        },
    },
    {
        name: "motorLimit",
        description: "A door that a motor drives into its limit hits once.",
        build(world, random) {
            const rate = random.between(1, 2);
            const { door } = addMotorDoor(world, random, rate, 1);
            const hits = [];
            const gap = () => 1 - Math.abs(door.transformNode.rotationQuaternion.toEulerAngles().y);
            const afterFrame = once(
                () => gap() < 0.01,
                () => hits.push({ time: world.time, speed: rate, body: door }),
            );
            return allowRebounds(world, () => [gap()], {
                hits,
                afterFrame,
                states: [[1.4, 2, "none"]],
                endsAtRest: true,
            });
        },
    },
    {
        name: "weightlessSlider",
        description: "A drawer with a gravity factor of 0 hits its stop.",
        build(world, random) {
            const speed = random.between(0.6, 2);
            const drawer = addDrawer(world, random, speed, 0.4);
            drawer.setGravityFactor(0);
            return { hits: [{ time: 0.4 / speed, speed, body: drawer }], endsAtRest: true };
        },
    },
    {
        name: "weightlessReturn",
        description: "Without gravity, a drawer that has met one limit slides on its way to the other.",
        world: { gravity: vector() },
        build(world, random) {
            const drawer = addDrawer(world, random, 2, 0.4);
            const speed = random.between(0.45, 0.6);
            const hits = [{ time: 0.2, speed: 2, body: drawer }];
            const beforeFrame = once(
                () => world.time > 0.7,
                () => {
                    drawer.setLinearVelocity(vector(-speed, 0, 0));
                    hits.push({ time: world.time + positionOf(drawer).x / speed, speed, body: drawer });
                },
            );
            return { hits, beforeFrame, states: [[0.87, 1.2, "slide"]], endsAtRest: true };
        },
    },
    {
        name: "weightlessDoor",
        description: "A door creaks and hits its limit without gravity.",
        world: { gravity: vector() },
        build(world, random) {
            const rate = random.between(1.5, 2.5);
            const door = addLimitedDoor(world, random, rate);
            return { hits: [{ time: 1 / rate, speed: rate, body: door }], states: [[0.2, 1 / rate - 0.05, "slide"]] };
        },
    },
    {
        name: "lid",
        description: "A lid falls on its hinge and hits its limit.",
        build(world, random) {
            const post = world.addBox("post", cube(0.01), vector(), { motion: STATIC });
            const lid = world.addBox("lid", vector(0.6, 0.04, 0.6), vector(0.3, 0, 0), { mass: random.mass() });
            world.addJoint(post, lid, { freeAxis: "ANGULAR_Z", min: -0.8, max: 0.8, pivotB: vector(-0.3, 0, 0) });
            const hits = [];
            const afterFrame = once(
                () => positionOf(lid).y < -0.3 * Math.sin(0.78),
                () => hits.push({ time: world.time, body: lid }),
            );
            const gaps = () => [positionOf(lid).y + 0.3 * Math.sin(0.8)];
            return allowRebounds(world, gaps, { hits, afterFrame, states: [[1.4, 2, "none"]], endsAtRest: true });
        },
    },
    {
        name: "ragdoll",
        description: "Each limb of a ragdoll that falls flat hits the floor, and its joints are silent.",
        build(world, random) {
            world.addFloor();
            const height = random.between(0.4, 1.2);
            const limbs = addRagdoll(world, height, "doll");
            // The limbs land together, in any order: only their number is judged.
            const landing = { time: fallTime(height), speed: fallSpeed(height) };
            const truth = { hits: limbs.map(() => landing), states: [[0, 2, "none"]], endsAtRest: true };
            const corners = cornersOf(vector(0.36, 0.15, 0.15));
            return limbs.reduce((sum, limb) => allowRocking(world, limb, corners, sum), truth);
        },
    },
    {
        name: "hangingRagdoll",
        description: "A ragdoll that swings from one limb and folds up is silent.",
        build(world, random) {
            const limbs = addRagdoll(world, 0, "doll");
            limbs[0].setMotionType(STATIC);
            limbs[3].setLinearVelocity(vector(0, random.between(0, GRAVITY), 2));
            return { duration: 3, states: [[0, 3, "none"]] };
        },
    },
];
