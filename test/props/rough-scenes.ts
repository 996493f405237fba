// Where Havok is at its least exact: stacks, facets, slow frames, small things. scene-parts.ts describes the form.
import { ANIMATED, GRAVITY, STATIC, cube, euler, vector } from "../support/world.js";
import { BASIC_SCENES } from "./basic-scenes.js";
import {
    allowRocking,
    bounces,
    cornersOf,
    fallSpeed,
    fallTime,
    landsOnce,
    once,
    positionOf,
    rolling,
} from "./scene-parts.js";

const silent = { duration: 3, states: [[0.1, 3, "none"]], endsAtRest: true };

function restingStack(levels, size) {
    return (world, random) => {
        world.addFloor();
        const mass = random.mass();
        for (let level = 0; level < levels; level++) {
            const position = vector(random.between(-0.04, 0.04) * size, size * (level + 0.5), 0);
            world.addBox("box", cube(size), position, { mass });
        }
        return silent;
    };
}

export const ROUGH_SCENES = [
    {
        name: "slowStack",
        description: "A resting stack is silent at half the frame rate.",
        frameTime: (seconds) => 2 * seconds,
        build: restingStack(4, 0.5),
    },
    {
        name: "joltedStack",
        description: "A resting stack is silent on slow and uneven frames.",
        frameTime: (seconds, random) => seconds * random.between(0.7, 2.5),
        build: restingStack(3, 0.6),
    },
    {
        name: "hitch",
        description: "A box that is kept awake is silent through frames of 100 ms.",
        frameTime: (seconds, random) => (random.between(0, 0.4) < seconds ? 0.1 : seconds),
        build(world, random) {
            world.addFloor();
            const box = world.addBox("box", cube(0.5), vector(0, 0.25, 0), { mass: random.mass() });
            return { ...silent, beforeFrame: () => box.applyImpulse(vector(0, -1e-4, 0), positionOf(box)) };
        },
    },
    ...BASIC_SCENES.filter(({ name }) => ["ramp", "roll", "slideTiles", "bounce"].includes(name)).map((scene) => ({
        ...scene,
        name: `${scene.name}, hitches`,
        frameTime: (seconds, random) => (random.between(0, 0.5) < seconds ? 0.08 : seconds),
    })),
    {
        name: "boxOnBox",
        description: "A box dropped on a resting box hits it once.",
        build(world, random) {
            world.addFloor();
            const mass = random.mass();
            const other = world.addBox("lower", cube(0.6), vector(0, 0.3, 0), { mass });
            const height = random.between(0.1, 0.6);
            const body = world.addBox("upper", cube(0.4), vector(0, 0.8 + height, 0), { mass });
            return landsOnce(height, { body, other });
        },
    },
    {
        name: "hullWheel",
        description: "A wheel of 48 sides rolls without a hit.",
        build(world, random) {
            world.addFloor();
            const radius = random.between(0.2, 0.4);
            const rim = Array.from({ length: 96 }, (_, index) => {
                const angle = (Math.PI * index) / 24;
                return vector(radius * Math.cos(angle), radius * Math.sin(angle), index < 48 ? -0.2 : 0.2);
            });
            world.addHull("wheel", rim, vector(0, radius, 0), rolling(random.between(1.5, 3), radius));
            return { states: [[0.3, 2, "roll"]] };
        },
    },
    {
        name: "smallDie",
        description: "A 16 mm die in a scene of centimetres hits once.",
        foley: { unitsPerMeter: 100 },
        world: { gravity: vector(0, -100 * GRAVITY, 0), subStep: 1 / 240 },
        build(world, random) {
            world.addFloor();
            const height = random.between(0.05, 0.15);
            const die = world.addBox("die", cube(1.6), vector(0, 100 * height + 0.8, 0), { mass: 0.005 });
            return allowRocking(world, die, cornersOf(cube(1.6)), landsOnce(height, { body: die }));
        },
    },
    {
        name: "marble",
        description: "A marble bounces, each time sooner.",
        build(world, random) {
            world.addFloor();
            const ball = world.addBall("marble", 0.02, vector(0, random.between(0.2, 0.5), 0), {
                mass: 0.02,
                restitution: 0.7,
            });
            return bounces(world, ball, 0.02, 3);
        },
    },
    {
        name: "unsynced",
        description: "A ball whose node does not follow it still hits.",
        build(world, random) {
            world.addFloor();
            const height = random.between(0.5, 1.5);
            const body = world.addBall("ball", 0.2, vector(0, height + 0.2, 0));
            body.disableSync = true;
            return landsOnce(height, { body });
        },
    },
    {
        name: "unsyncedPlatform",
        description: "A box that rides a platform whose node does not follow it is silent.",
        build(world, random) {
            const velocity = vector(random.between(0.5, 1.5), random.between(0.5, 1), 0);
            const options = { motion: ANIMATED, velocity };
            world.addBox("platform", vector(4, 0.5, 4), vector(0, -0.25, 0), options).disableSync = true;
            world.addBox("box", cube(0.4), vector(0, 0.2, 0), { velocity });
            return silent;
        },
    },
    {
        name: "bat",
        description: "A bat moved by target transforms hits a sleeping ball.",
        build(world, random) {
            world.addFloor();
            const speed = random.between(2, 4);
            const bat = world.addBox("bat", cube(0.4), vector(-0.4 - 1.2 * speed, 0.25, 0), { motion: ANIMATED });
            const ball = world.addBall("ball", 0.2, vector(0, 0.2, 0), { friction: 0 });
            const beforeFrame = (seconds) =>
                bat.setTargetTransform(vector(-0.4 + speed * (world.time + seconds - 1.2), 0.25, 0), euler());
            return { duration: 1.7, beforeFrame, hits: [{ time: 1.2, speed, body: ball, other: bat }] };
        },
    },
    {
        name: "drivenIntoWall",
        description: "A box whose velocity a script sets in every frame hits a wall once.",
        build(world, random) {
            world.addFloor();
            const speed = random.between(1, 4);
            const wall = world.addBox("wall", cube(2), vector(1.25 + speed / 2, 1, 0), { motion: STATIC });
            const box = world.addBox("box", cube(0.5), vector(0, 0.25, 0), { friction: 0 });
            return {
                beforeFrame: () => box.setLinearVelocity(vector(speed, 0, 0)),
                hits: [{ time: 0.5, speed, body: box, other: wall }],
                states: [[0.85, 2, "none"]],
            };
        },
    },
    {
        name: "jump",
        description: "A capsule that a script throws straight up is silent until it lands.",
        build(world, random) {
            world.addFloor();
            const body = world.addCapsule("player", 0.3, 1, vector(0, 0.3, 0), { mass: 70 });
            const speed = random.between(1, 4);
            const hits = [];
            const beforeFrame = once(
                () => world.time > 0.5,
                () => {
                    body.setLinearVelocity(vector(0, speed, 0));
                    hits.push({ time: world.time + (2 * speed) / GRAVITY, speed, body });
                },
            );
            return { ...silent, hits, beforeFrame };
        },
    },
    {
        name: "hopOnBox",
        description: "A ball that hops on the box that it lay on hits it.",
        build(world, random) {
            world.addFloor();
            const other = world.addBox("box", cube(0.6), vector(0, 0.3, 0), { mass: 20 });
            const body = world.addBall("ball", 0.1, vector(0, 0.7, 0));
            const speed = random.between(1, 2);
            const hits = [];
            const beforeFrame = once(
                () => world.time > 0.5,
                () => {
                    body.setLinearVelocity(vector(0, speed, 0));
                    hits.push({ time: world.time + (2 * speed) / GRAVITY, speed, body, other });
                },
            );
            return { ...silent, hits, beforeFrame };
        },
    },
    {
        name: "offTheTable",
        description: "A box that slides off a high table is silent in the air, and hits the floor.",
        build(world, random) {
            world.addFloor();
            world.addBox("table", vector(2, 2, 2), vector(0, 1, 0), { motion: STATIC });
            const speed = random.between(3, 4);
            const body = world.addBall("puck", 0.05, vector(-0.9, 2.05, 0), {
                velocity: vector(speed, 0, 0),
                friction: 0,
            });
            const edge = 1.9 / speed;
            return {
                hits: [{ time: edge + fallTime(2), speed: fallSpeed(2), body }],
                states: [
                    [0.1, edge, "slide"],
                    [edge + 0.17, edge + fallTime(2) - 0.07, "none"],
                ],
            };
        },
    },
    {
        name: "boxOnPlank",
        description: "A box slides slowly along a loose plank.",
        build(world, random) {
            world.addFloor();
            world.addBox("plank", vector(4, 0.2, 1), vector(0, 0.1, 0), { mass: 30 });
            const velocity = vector(random.between(0.3, 1.5), 0, 0);
            world.addBox("box", cube(0.3), vector(-1.7, 0.35, 0), { velocity, friction: 0.005 });
            return { states: [[0.15, 2, "slide"]] };
        },
    },
    {
        name: "spawnedInFloor",
        description: "A box made a little way into the floor comes out in silence.",
        build(world, random) {
            world.addFloor();
            world.addBox("box", cube(0.5), vector(0, random.between(0.15, 0.24), 0), { mass: random.mass() });
            return silent;
        },
    },
];
