// The everyday cases. scene-parts.ts describes the form of a scene.
import { ANIMATED, GRAVITY, STATIC, cube, euler, vector } from "../support/world.js";
import {
    addTiles,
    addTriangleFloor,
    allowRocking,
    bounces,
    cornersOf,
    drawerHitsItsStop,
    fallSpeed,
    fallTime,
    heightOf,
    landsOnce,
    once,
    rollOn,
    rolling,
    slideOn,
} from "./scene-parts.js";

export const BASIC_SCENES = [
    {
        name: "drop",
        description: "A box dropped flat hits once.",
        build(world, random) {
            const floor = world.addFloor();
            const height = random.between(0.3, 2);
            const size = random.between(0.2, 0.8);
            const box = world.addBox("box", cube(size), vector(0, height + size / 2, 0), { mass: random.mass() });
            const truth = landsOnce(height, { body: box, other: floor, near: vector() });
            return allowRocking(world, box, cornersOf(cube(size)), truth);
        },
    },
    {
        name: "bounce",
        description: "A bouncing ball hits at every landing, each softer than the last.",
        build(world, random) {
            world.addFloor();
            const radius = random.between(0.1, 0.3);
            const start = vector(0, random.between(0.8, 2) + radius, 0);
            const ball = world.addBall("ball", radius, start, { mass: random.mass(), restitution: 0.6 });
            return bounces(world, ball, radius, 4);
        },
    },
    {
        name: "ramp",
        description: "A box slides down a ramp without a hit.",
        build(world, random) {
            const rotation = euler(0, 0, -random.between(0.4, 0.6));
            const above = (distance) => vector(0, distance, 0).applyRotationQuaternion(rotation);
            const size = random.between(0.3, 0.6);
            world.addBox("ramp", vector(60, 1, 6), above(-0.5), { motion: STATIC, rotation });
            world.addBox("box", cube(size), above(size / 2), { mass: random.mass(), friction: 0.3, rotation });
            return { states: [[0.3, 2, "slide"]] };
        },
    },
    { name: "roll", description: "A ball rolls on a flat floor.", build: rollOn((world) => world.addFloor()) },
    {
        name: "skid",
        description: "A ball thrown without spin slides, then rolls.",
        build(world, random) {
            world.addFloor();
            const radius = random.between(0.1, 0.3);
            const speed = random.between(4, 6);
            const friction = 0.2;
            const options = { mass: random.mass(), velocity: vector(speed, 0, 0), friction };
            world.addBall("ball", radius, vector(0, radius, 0), options);
            const grip = (2 * speed) / (7 * friction * GRAVITY);
            return {
                states: [
                    [0.1, grip - 0.15, "slide"],
                    [grip + 0.15, 2, "roll"],
                ],
            };
        },
    },
    { name: "slideTiles", description: "A box slides over tile seams without a hit.", build: slideOn(addTiles) },
    { name: "slideMesh", description: "A box slides over triangles without a hit.", build: slideOn(addTriangleFloor) },
    { name: "rollTiles", description: "A ball rolls over tile seams without a hit.", build: rollOn(addTiles) },
    { name: "rollMesh", description: "A ball rolls over triangles without a hit.", build: rollOn(addTriangleFloor) },
    {
        name: "stack",
        description: "A resting stack of five boxes is silent.",
        build(world, random) {
            world.addFloor();
            const mass = random.mass();
            for (let level = 0; level < 5; level++) {
                const position = vector(random.between(-0.03, 0.03), 0.25 + level / 2, 0);
                world.addBox(`box ${level}`, cube(0.5), position, { mass });
            }
            return { states: [[0.1, 2, "none"]], endsAtRest: true };
        },
    },
    {
        name: "platform",
        description: "A box riding a swaying platform is silent.",
        build(world, random) {
            const platform = world.addBox("platform", vector(6, 0.5, 6), vector(0, -0.25, 0), { motion: ANIMATED });
            world.addBox("box", cube(0.5), vector(0, 0.25, 0), { mass: random.mass() });
            const peakSpeed = random.between(1, 1.5);
            const beforeFrame = () => {
                const sway = vector(Math.sin(world.time * 2), Math.sin(world.time * 1.5), 0);
                platform.setLinearVelocity(sway.scale(peakSpeed));
            };
            return { beforeFrame, states: [[0.1, 2, "none"]], endsAtRest: true };
        },
    },
    {
        name: "glance",
        description: "A fast ball meets the floor at a shallow angle: one hit at the approach speed, then a slide.",
        build(world, random) {
            world.addFloor();
            const height = random.between(0.1, 0.2);
            const ball = world.addBall("ball", 0.15, vector(-50, height + 0.15, 0), {
                mass: random.mass(),
                velocity: vector(random.between(12, 20), -1, 0),
                friction: 0.05,
            });
            const speed = Math.hypot(1, fallSpeed(height));
            const hits = [{ time: (speed - 1) / GRAVITY, speed, body: ball }];
            return { duration: 1, hits, states: [[0.3, 1, "slide"]] };
        },
    },
    {
        name: "wall",
        description: "A sliding box hits a wall and stops.",
        build(world, random) {
            world.addFloor();
            const distance = random.between(1, 2);
            const startSpeed = random.between(3.5, 5);
            const friction = 0.15;
            const wall = world.addBox("wall", vector(1, 3, 4), vector(distance + 0.75, 1.5, 0), { motion: STATIC });
            const options = { mass: random.mass(), velocity: vector(startSpeed, 0, 0), friction };
            const box = world.addBox("box", cube(0.5), vector(0, 0.25, 0), options);
            const speed = Math.sqrt(startSpeed ** 2 - 2 * friction * GRAVITY * distance);
            const time = (startSpeed - speed) / (friction * GRAVITY);
            return {
                hits: [{ time, speed, body: box, other: wall }],
                states: [
                    [0.1, time - 0.05, "slide"],
                    [time + 0.3, 2, "none"],
                ],
                endsAtRest: true,
            };
        },
    },
    {
        name: "topple",
        description: "A tall box tips over its edge in silence and hits once.",
        build(world, random) {
            world.addFloor({ friction: 0.9 });
            const height = random.between(0.4, 1.2);
            const thickness = height / 6;
            const lean = 0.3;
            const centre = vector(0, (height * Math.cos(lean) + thickness * Math.sin(lean)) / 2, 0);
            const options = { mass: random.mass(), rotation: euler(0, 0, -lean), friction: 0.9 };
            const size = vector(thickness, height, height / 2);
            const box = world.addBox("box", size, centre, options);
            const hits = [];
            const afterFrame = once(
                () => heightOf(box, vector(thickness / 2, height / 2, 0)) < 0.01,
                () => hits.push({ time: world.time, body: box }),
            );
            const states = [
                [0.05, 0.25, "none"],
                [1.6, 2, "none"],
            ];
            return allowRocking(world, box, cornersOf(size), { hits, afterFrame, states, endsAtRest: true });
        },
    },
    {
        name: "edgeSlap",
        description: "A tilted plank hits twice: one end, then the other.",
        build(world, random) {
            world.addFloor();
            const height = random.between(0.3, 0.8);
            const tilt = random.between(0.45, 0.6);
            const centre = vector(0, height + 0.6 * Math.sin(tilt) + 0.05 * Math.cos(tilt), 0);
            const options = { mass: random.mass(), rotation: euler(0, 0, tilt) };
            const size = vector(1.2, 0.1, 0.5);
            const plank = world.addBox("plank", size, centre, options);
            const hits = [{ time: fallTime(height), speed: fallSpeed(height), body: plank }];
            const afterFrame = once(
                () => heightOf(plank, vector(0.6, -0.05, 0)) < 0.015,
                () => hits.push({ time: world.time, body: plank }),
            );
            return allowRocking(world, plank, cornersOf(size), { hits, afterFrame, endsAtRest: true });
        },
    },
    {
        name: "spin",
        description: "A box spinning flat on the floor slides, though its centre is still.",
        build(world, random) {
            world.addFloor();
            const options = { mass: random.mass(), spin: vector(0, random.between(10, 14), 0), friction: 0.1 };
            world.addBox("box", cube(0.6), vector(0, 0.3, 0), options);
            return { duration: 1, states: [[0.1, 1, "slide"]] };
        },
    },
    {
        name: "cylinder",
        description: "A cylinder rolls without a hit, though Havok gives it facets.",
        build(world, random) {
            world.addFloor();
            const radius = random.between(0.15, 0.35);
            const options = { mass: random.mass(), ...rolling(random.between(1.5, 4), radius) };
            world.addCylinder("cylinder", radius, 0.8, vector(0, radius, 0), options);
            return { states: [[0.1, 2, "roll"]] };
        },
    },
    {
        name: "ballBall",
        description: "One ball rolls into another: one hit, not one for each.",
        build(world, random) {
            world.addFloor();
            const speed = random.between(2, 4);
            const gap = random.between(0.5, 1);
            const options = { mass: random.mass(), friction: 0.1 };
            const cue = world.addBall("cue", 0.1, vector(0, 0.1, 0), { ...options, ...rolling(speed, 0.1) });
            const target = world.addBall("target", 0.1, vector(gap + 0.2, 0.1, 0), options);
            return { duration: gap / speed + 0.25, hits: [{ time: gap / speed, speed, body: cue, other: target }] };
        },
    },
    {
        name: "drawer",
        description: "A drawer hits the limit of its joint, which raises no collision event.",
        libraryFirst: true,
        build: drawerHitsItsStop,
    },
];
