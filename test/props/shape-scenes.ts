// Kinds of body and of ground. scene-parts.ts describes the form of a scene.
import { PhysicsShapeBox, PhysicsShapeContainer, PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { GRAVITY, STATIC, cube, euler, vector } from "../support/world.js";
import {
    allowRebounds,
    allowRocking,
    bounces,
    cornersOf,
    fallSpeed,
    fallTime,
    heightOf,
    landsOnce,
    once,
    positionOf,
    rolling,
} from "./scene-parts.js";

export const SHAPE_SCENES = [
    {
        name: "capsule",
        description: "A capsule rolls.",
        build(world, random) {
            world.addFloor();
            world.addCapsule("capsule", 0.2, 0.6, vector(0, 0.2, 0), rolling(random.between(1, 3), 0.2));
            return { states: [[0.1, 2, "roll"]] };
        },
    },
    {
        name: "hull",
        description: "A hull dropped on its flat side hits once.",
        build(world, random) {
            world.addFloor();
            const height = random.between(0.3, 1.5);
            const base = cornersOf(vector(0.6, 0, 0.6));
            const hull = world.addHull("pyramid", [...base, vector(0, 0.4, 0)], vector(0, height, 0));
            return allowRocking(world, hull, base, landsOnce(height, { body: hull }));
        },
    },
    {
        name: "dumbbell",
        description: "A compound of two balls rolls.",
        build(world, random) {
            world.addFloor();
            const body = world.addBall("dumbbell", 0.2, vector(0, 0.2, 0), rolling(random.between(1.5, 3), 0.2));
            const shape = new PhysicsShapeContainer(world.scene);
            [-0.4, 0.4].forEach((z) => shape.addChild(new PhysicsShapeSphere(vector(0, 0, z), 0.2, world.scene)));
            body.shape = shape;
            return { states: [[0.2, 2, "roll"]] };
        },
    },
    {
        name: "table",
        description: "A compound on four legs lands with one hit.",
        build(world, random) {
            world.addFloor();
            const height = random.between(0.3, 1);
            const table = world.addBox("table", cube(1), vector(0, height + 0.5, 0), { mass: random.mass() });
            const shape = new PhysicsShapeContainer(world.scene);
            const addPart = (centre, size) => shape.addChild(new PhysicsShapeBox(centre, euler(), size, world.scene));
            addPart(vector(0, 0.45, 0), vector(1, 0.1, 1));
            const feet = cornersOf(cube(0.9)).filter((corner) => corner.y < 0);
            feet.forEach((foot) => addPart(vector(foot.x, 0, foot.z), vector(0.1, 1, 0.1)));
            table.shape = shape;
            return allowRocking(world, table, cornersOf(cube(1)), landsOnce(height, { body: table, near: vector() }));
        },
    },
    {
        name: "bowl",
        description: "A ball rolls down a height field without a hit.",
        build(world, random) {
            world.addHeightField("bowl", 20, 81, (distance) => 0.03 * distance ** 2);
            const x = random.between(5, 7);
            world.addBall("ball", 0.3, vector(x, 0.03 * x * x + 0.3 * Math.hypot(1, 0.06 * x), 0.1));
            return { duration: 3, states: [[0.3, 3, "roll"]] };
        },
    },
    {
        name: "meshWall",
        description: "A rolling ball hits a wall that is part of the mesh it rolls on.",
        build(world, random) {
            const room = world.addSweptMesh("room", [
                [-1, 0],
                [2, 0],
                [2, 2],
            ]);
            const speed = random.between(2, 3);
            const ball = world.addBall("ball", 0.2, vector(0.8, 0.2, 0.1), { ...rolling(speed, 0.2), friction: 0.05 });
            return { duration: 1, hits: [{ time: 1 / speed, speed, body: ball, other: room }] };
        },
    },
    {
        name: "instances",
        description: "Thin instances hit under their own indices, one added later too.",
        build(world, random) {
            world.addFloor();
            const heights = [random.between(0.2, 0.3), random.between(1.2, 1.4)];
            const body = world.addInstancedCubes(
                "cubes",
                0.2,
                heights.map((height, index) => vector(3 * index, height + 0.1, 0)),
            );
            const landing = (start, height, instanceIndex) => ({
                time: start + fallTime(height),
                speed: fallSpeed(height),
                body,
                instanceIndex,
                near: vector(3 * instanceIndex, 0, 0),
            });
            const hits = heights.map((height, index) => landing(0, height, index));
            const beforeFrame = once(
                () => world.time > 0.8,
                () => {
                    world.addInstance(body, vector(6, 0.6, 0));
                    hits.push(landing(world.time, 0.5, 2));
                },
            );
            return { hits, beforeFrame, endsAtRest: true };
        },
    },
    {
        name: "parented",
        description: "A ball under a turned and shifted parent rolls.",
        build(world, random) {
            world.addFloor();
            const parent = world.addNode("parent", vector(3, 1, 0), euler(0, random.between(1, 3), 0));
            world.addBall("ball", 0.2, vector(0, -0.8, 0), { parent, ...rolling(random.between(1, 3), 0.2) });
            return { states: [[0.1, 2, "roll"]] };
        },
    },
    {
        name: "mirrored",
        description: "A ball under a mirrored parent, as the glTF loader makes, rolls.",
        build(world, random) {
            world.addFloor();
            const parent = world.addNode("root", vector(), euler(0, Math.PI, 0));
            parent.scaling.z = -1;
            parent.computeWorldMatrix(true);
            world.addBall("ball", 0.2, vector(1, 0.2, 0), { parent, ...rolling(random.between(1, 3), 0.2) });
            return { states: [[0.1, 2, "roll"]] };
        },
    },
    {
        name: "offCentre",
        description: "A ball far from its node's origin rolls.",
        build(world, random) {
            world.addFloor();
            world.addBall("ball", 0.2, vector(0, -0.8, 0), {
                centre: vector(0.5, 1, 0),
                ...rolling(random.between(1, 3), 0.2),
            });
            return { states: [[0.1, 2, "roll"]] };
        },
    },
    {
        name: "onStack",
        description:
            "A ball dropped on a stack hits it, and the boxes that it squeezes stay silent unless it throws them up.",
        build(world, random) {
            world.addFloor();
            const boxes = [0, 1, 2].map((level) =>
                world.addBox("box", cube(0.5), vector(0, 0.25 + level / 2, 0), { mass: 2 }),
            );
            const height = random.between(0.5, 1.5);
            const ball = world.addBall("ball", 0.1, vector(0, 1.6 + height, 0), { mass: random.between(0.5, 6) });
            const time = fallTime(height);
            const hits = [{ time, speed: fallSpeed(height), body: ball, other: boxes[2] }];
            const gaps = () => {
                const heights = boxes.map((box) => cornersOf(cube(0.5)).map((corner) => heightOf(box, corner)));
                // In that list, a bottom corner comes two places before the one above it.
                const edges = heights.flatMap((corners, level) =>
                    [0, 1, 4, 5].map((index) => corners[index] - (heights[level - 1]?.[index + 2] ?? 0)),
                );
                return [...edges, positionOf(ball).y - positionOf(boxes[2]).y - 0.35];
            };
            return allowRebounds(world, gaps, { duration: time + 1, hits });
        },
    },
    {
        name: "rattle",
        description: "A ball between two close walls hits each time.",
        world: { gravity: vector() },
        build(world, random) {
            const options = { restitution: 1, friction: 0 };
            [-1, 1].forEach((side) =>
                world.addBox("wall", cube(1), vector(side * 0.75, 0, 0), { motion: STATIC, ...options }),
            );
            const speed = random.between(2, 3);
            const ball = world.addBall("ball", 0.1, vector(), { velocity: vector(speed, 0, 0), ...options });
            const hits = [];
            let side = 1;
            const afterFrame = () => {
                if (side * ball.transformNode.position.x > 0.149) {
                    hits.push({ time: world.time, body: ball });
                    side = -side;
                }
            };
            return { duration: 1, hits, afterFrame, states: [[0, 1, "none"]] };
        },
    },
    {
        name: "skip",
        description: "A ball that bounces along the floor hits each time and starts no loop.",
        build(world, random) {
            world.addFloor();
            const options = { restitution: 0.8, friction: 0.05, velocity: vector(random.between(2, 5), 0, 0) };
            const ball = world.addBall("ball", 0.2, vector(0, random.between(1, 1.5), 0), options);
            return bounces(world, ball, 0.2, 2);
        },
    },
    {
        name: "die",
        description: "A die in a scene of 20 units to the metre hits at its speed in metres.",
        foley: { unitsPerMeter: 20 },
        world: { gravity: vector(0, -20 * GRAVITY, 0) },
        build(world, random) {
            world.addFloor();
            const height = random.between(0.2, 0.5);
            const die = world.addBox("die", cube(0.4), vector(0, 20 * height + 0.2, 0), { mass: 0.005 });
            return allowRocking(world, die, cornersOf(cube(0.4)), landsOnce(height, { body: die }));
        },
    },
    {
        name: "centimetres",
        description: "A slide of 8 cm/s in a scene of centimetres is too slow to hear.",
        foley: { unitsPerMeter: 100 },
        world: { gravity: vector(0, -100 * GRAVITY, 0) },
        build(world) {
            world.addFloor();
            world.addBox("box", cube(30), vector(0, 15, 0), { velocity: vector(8, 0, 0), friction: 0 });
            return { states: [[0, 2, "none"]] };
        },
    },
];
