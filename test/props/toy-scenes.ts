// Real hits that a filter for false ones might swallow. scene-parts.ts describes the form of a scene.
import { GRAVITY, STATIC, cube, vector } from "../support/world.js";
import { allowRocking, cornersOf, fallSpeed, fallTime, once, positionOf, rolling } from "./scene-parts.js";

/** `add` makes something of radius 0.2 that rolls. Its speed carries it clear of the edge. */
function offKerb(add) {
    return (world, random) => {
        world.addFloor();
        const height = random.between(0.1, 0.2);
        world.addBox("kerb", vector(2, height, 4), vector(-1, height / 2, 0), { motion: STATIC });
        const speed = random.between(1.6, 2.5);
        const body = add(world, vector(-0.5, height + 0.2, 0), rolling(speed, 0.2));
        const hits = [];
        const afterFrame = once(
            () => positionOf(body).y < 0.215,
            () => hits.push({ time: world.time, speed: fallSpeed(height), body }),
        );
        return { duration: 1.2, hits, afterFrame };
    };
}

export const TOY_SCENES = [
    {
        name: "ballOffKerb",
        description: "A ball that rolls off a kerb hits the road.",
        build: offKerb((world, place, options) => world.addBall("ball", 0.2, place, options)),
    },
    {
        name: "barrelOffKerb",
        description: "A barrel that rolls off a kerb hits the road.",
        build: offKerb((world, place, options) => world.addCylinder("barrel", 0.2, 0.6, place, options)),
    },
    {
        name: "barrelAtWall",
        description: "A rolling barrel hits a wall.",
        build(world, random) {
            world.addFloor();
            const other = world.addBox("wall", cube(2), vector(2.3, 1, 0), { motion: STATIC, friction: 0 });
            const body = world.addCylinder("barrel", 0.3, 0.6, vector(0, 0.3, 0), rolling(random.between(1.5, 3), 0.3));
            const hits = [];
            const afterFrame = once(
                () => positionOf(body).x > 0.985,
                () => hits.push({ time: world.time, body, other }),
            );
            return { duration: 1, hits, afterFrame };
        },
    },
    {
        name: "deadBounce",
        description: "A capsule that keeps a quarter of its speed hits a second time.",
        build(world, random) {
            world.addFloor();
            const height = random.between(1, 2);
            const body = world.addCapsule("capsule", 0.2, 0.4, vector(0, height + 0.2, 0), { restitution: 0.25 });
            const hits = [{ time: fallTime(height), speed: fallSpeed(height), body }];
            let apex = 0;
            const afterFrame = () => {
                const gap = positionOf(body).y - 0.2;
                if (world.time > fallTime(height) + 0.04 && gap > 0.002) {
                    apex = Math.max(apex, gap);
                } else if (apex > 0) {
                    hits.push({ time: world.time, body, optional: fallSpeed(apex) < 0.6 });
                    apex = 0;
                }
            };
            return allowRocking(world, body, [vector(0, -0.2, -0.2), vector(0, -0.2, 0.2)], { hits, afterFrame });
        },
    },
    {
        name: "cradle",
        description: "A blow passes down a row of balls, with a hit at each gap.",
        build(world, random) {
            world.addFloor({ friction: 0 });
            const speed = random.between(1, 2);
            const balls = [0, 1, 2, 3].map((index) =>
                world.addBall("ball", 0.1, vector(0.5 * index, 0.1, 0), { restitution: 1, friction: 0 }),
            );
            balls[0].setLinearVelocity(vector(speed, 0, 0));
            const hits = [];
            const watches = balls.slice(1).map((other, index) =>
                once(
                    () => other.getLinearVelocity().x > 0.1,
                    () => hits.push({ time: world.time, body: balls[index], other }),
                ),
            );
            return { duration: 1.3, hits, afterFrame: () => watches.forEach((watch) => watch()) };
        },
    },
    {
        name: "corner",
        description: "A ball thrown into a corner hits the floor, then at once the wall.",
        build(world, random) {
            const floor = world.addFloor({ friction: 0 });
            const speed = random.between(2, 4);
            const time = fallTime(1);
            const wall = world.addBox("wall", cube(4), vector(2.1 + speed * (time + 0.07), 2, 0), { motion: STATIC });
            const body = world.addBall("ball", 0.1, vector(0, 1.1, 0), { velocity: vector(speed, 0, 0), friction: 0 });
            const hits = [
                { time, speed: fallSpeed(1), body, other: floor },
                { time: time + 0.07, speed, body, other: wall },
            ];
            return { duration: 1, hits };
        },
    },
    {
        name: "gravityFlips",
        description: "A sliding box falls to the ceiling when gravity turns over, and slides there.",
        build(world, random) {
            world.addFloor();
            const height = random.between(1, 2);
            const other = world.addBox("ceiling", vector(40, 1, 40), vector(0, height + 0.9, 0), { motion: STATIC });
            const body = world.addBall("puck", 0.2, vector(0, 0.2, 0), { velocity: vector(2, 0, 0), friction: 0 });
            const truth = {
                hits: [],
                states: [
                    [0.1, 0.5, "slide"],
                    [1.5, 2, "slide"],
                ],
            };
            const beforeFrame = once(
                () => world.time > 0.5,
                () => {
                    world.scene.getPhysicsEngine().setGravity(vector(0, GRAVITY, 0));
                    truth.hits.push({ time: world.time + fallTime(height), speed: fallSpeed(height), body, other });
                    truth.states.push([world.time + 0.14, world.time + fallTime(height) - 0.05, "none"]);
                },
            );
            return { ...truth, beforeFrame };
        },
    },
    {
        name: "bullet",
        description: "A bullet hits a wall once.",
        build(world, random) {
            const other = world.addBox("wall", cube(10), vector(25.02, 0, 0), { motion: STATIC, friction: 0 });
            const speed = random.between(40, 90);
            const body = world.addBall("bullet", 0.02, vector(), { mass: 0.01, velocity: vector(speed, 0, 0) });
            return { duration: 0.8, hits: [{ time: 20 / speed, speed, body, other }] };
        },
    },
    {
        name: "crateIntoCrate",
        description: "A sliding crate hits a sleeping one once, and pushes it along.",
        build(world, random) {
            world.addFloor({ friction: 0 });
            const speed = random.between(1, 3);
            const mass = random.mass();
            const body = world.addBox("first", cube(0.5), vector(0, 0.25, 0), { mass, velocity: vector(speed, 0, 0) });
            const other = world.addBox("second", cube(0.5), vector(0.5 + speed, 0.25, 0), { mass });
            const truth = { hits: [{ time: 1, speed, body, other }], states: [[0.1, 0.95, "slide"]] };
            return allowRocking(world, other, cornersOf(cube(0.5)), truth);
        },
    },
    {
        name: "buoy",
        description: "A box that a script floats on water is silent.",
        build(world, random) {
            const box = world.addBox("buoy", cube(0.5), vector(0, random.between(0.5, 2), 0));
            const beforeFrame = (seconds) => {
                const depth = Math.min(0.5, Math.max(0, -positionOf(box).y));
                box.setLinearDamping(depth > 0 ? 4 : 0);
                box.applyImpulse(vector(0, 5 * depth * GRAVITY * seconds, 0), positionOf(box));
            };
            return { duration: 3, beforeFrame, states: [[0, 3, "none"]] };
        },
    },
    {
        name: "cart",
        description: "A cart on four hinged wheels rolls, and nothing in it creaks or hits.",
        build(world, random) {
            world.addFloor();
            const speed = random.between(1, 3);
            const cart = world.addBox("cart", vector(1.6, 0.2, 0.8), vector(0, 0.25, 0), {
                mass: 8,
                velocity: vector(speed, 0, 0),
            });
            for (const pivotA of cornersOf(vector(1.2, 1, 1.4)).filter(({ y }) => y > 0)) {
                pivotA.y = 0;
                const wheel = world.addBall("wheel", 0.25, pivotA.add(positionOf(cart)), {
                    mass: 2,
                    ...rolling(speed, 0.25),
                });
                world.addJoint(cart, wheel, { freeAxis: "ANGULAR_Z", min: -999, max: 999, pivotA });
            }
            return { states: [[0.2, 2, "roll"]] };
        },
    },
];
