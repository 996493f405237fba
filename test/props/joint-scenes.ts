// Drawers and doors, and what may be mistaken for them. scene-parts.ts describes the form of a scene.
import { ANIMATED, GRAVITY, STATIC, cube, vector } from "../support/world.js";
import { addDrawer, drawerHitsItsStop, fallSpeed, fallTime, once, positionOf } from "./scene-parts.js";

const silent = { states: [[0, 2, "none"]], endsAtRest: true };

export const JOINT_SCENES = [
    {
        name: "door",
        description: "A door creaks, and hits its limit at the speed of its edge.",
        build(world, random) {
            const rate = random.between(1.5, 3);
            const post = world.addBox("post", cube(0.1), vector(), { motion: STATIC });
            const options = { mass: random.mass(), spin: vector(0, rate, 0), velocity: vector(0, 0, -rate / 2) };
            const door = world.addBox("door", vector(1, 2, 0.05), vector(0.5, 0, 0), options);
            door.setAngularDamping(0);
            world.addJoint(post, door, { freeAxis: "ANGULAR_Y", min: -1, max: 1, pivotB: vector(-0.5, 0, 0) });
            const time = 1 / rate;
            return {
                hits: [{ time, speed: rate, body: door }],
                states: [[0.17, time - 0.05, "slide"]],
            };
        },
    },
    {
        name: "drawerStopped",
        description: "A drawer that a script stops slides, and does not hit.",
        build(world, random) {
            const drawer = addDrawer(world, random, random.between(0.8, 2), 5);
            const stop = once(
                () => world.time > 0.7,
                () => drawer.setLinearVelocity(vector()),
            );
            // The game's observer comes after the library's, or before it.
            const afterFrame = once(
                () => true,
                () => world.scene.onBeforePhysicsObservable.add(stop),
            );
            return {
                afterFrame,
                states: [
                    [0.17, 0.7, "slide"],
                    [0.95, 2, "none"],
                ],
                endsAtRest: true,
            };
        },
    },
    {
        name: "drawerWoken",
        description: "A sleeping drawer that is pulled hits its stop.",
        build(world, random) {
            const drawer = addDrawer(world, random, 0, 0.4);
            const speed = random.between(0.8, 2);
            const hits = [];
            const beforeFrame = once(
                () => world.time > 1,
                () => {
                    drawer.setLinearVelocity(vector(speed, 0, 0));
                    hits.push({ time: world.time + 0.4 / speed, speed, body: drawer });
                },
            );
            return { hits, beforeFrame, states: [[0, 1, "none"]], endsAtRest: true };
        },
    },
    {
        name: "drawerLoaded",
        description: "A drawer with something on it slides.",
        build(world, random) {
            const speed = random.between(0.5, 1);
            const rail = world.addBox("rail", cube(0.1), vector(), { motion: STATIC });
            const drawer = world.addBox("drawer", cube(0.5), vector(), { mass: 3, velocity: vector(speed, 0, 0) });
            world.addJoint(rail, drawer, { freeAxis: "LINEAR_X", min: 0, max: 5 });
            world.addBox("book", vector(0.2, 0.1, 0.2), vector(0, 0.3, 0), {
                mass: 0.1,
                velocity: vector(speed, 0, 0),
            });
            return { states: [[0.25, 2, "slide"]] };
        },
    },
    {
        name: "drawerWeightless",
        description: "A drawer hits its stop without gravity.",
        world: { gravity: vector() },
        build: drawerHitsItsStop,
    },
    {
        name: "portcullis",
        description: "A gate that falls down its rail hits the limit.",
        build(world, random) {
            const height = random.between(0.5, 1.5);
            const frame = world.addBox("frame", cube(0.1), vector(), { motion: STATIC });
            const gate = world.addBox("gate", cube(0.5), vector(), { mass: random.mass() });
            world.addJoint(frame, gate, { freeAxis: "LINEAR_Y", min: -height, max: height });
            return { hits: [{ time: fallTime(height), speed: fallSpeed(height), body: gate }], endsAtRest: true };
        },
    },
    {
        name: "pendulum",
        description: "A pendulum creaks on through its turning points, and never hits.",
        build(world, random) {
            const length = random.between(0.4, 1.5);
            const hook = world.addBox("hook", cube(0.1), vector(), { motion: STATIC });
            const bob = world.addBall("bob", 0.1, vector(length, 0, 0), { mass: random.mass() });
            world.addJoint(hook, bob, { freeAxis: "ANGULAR_Z", min: -9, max: 9, pivotB: vector(-length, 0, 0) });
            return { duration: 3, states: [[0.4, 3, "slide"]] };
        },
    },
    {
        name: "carried",
        description: "A shut drawer in a moving cabinet is silent.",
        build(world, random) {
            const velocity = vector(0, 0, random.between(1, 3));
            const cabinet = world.addBox("cabinet", cube(1), vector(), { motion: ANIMATED, velocity });
            const drawer = world.addBox("drawer", cube(0.5), vector(), { velocity });
            world.addJoint(cabinet, drawer, { freeAxis: "LINEAR_X", min: 0, max: 0.4 });
            return silent;
        },
    },
    {
        name: "drone",
        description: "A body that a script keeps in the air, and jerks about, is on no joint.",
        build(world, random) {
            const drone = world.addBox("drone", cube(0.3), vector());
            const beforeFrame = (seconds) => {
                drone.applyImpulse(vector(0, GRAVITY * seconds, 0), positionOf(drone));
                if (random.between(0, 0.3) < seconds) {
                    drone.setLinearVelocity(vector(random.between(-3, 3), 0, 0));
                }
            };
            return { ...silent, beforeFrame };
        },
    },
    {
        name: "balloon",
        description: "A damped body that is all but weightless is on no joint.",
        build(world, random) {
            const balloon = world.addBall("balloon", 0.2, vector(), { velocity: vector(random.between(2, 8), 0, 0) });
            balloon.setLinearDamping(random.between(0.5, 8));
            balloon.setGravityFactor(random.between(-0.2, 0.2));
            return silent;
        },
    },
];
