// Scenes with known answers. Every answer comes from mechanics or geometry, never from a detector.
//
// A scene has a `name`, a `description` and `build(world, random)`, and may have:
//   world         options for the World
//   foley         options for CreateFoleyAsync
//   frameTime     (nominalSeconds, random) => seconds, for uneven frames
//   libraryFirst  true or false: create the library before or after `build`. Absent: runs take turns.
//
// `build` returns the truth, every field optional:
//   duration      seconds to simulate (2)
//   hits          [{ time, speed, body, instanceIndex, other, near, optional }]. Without `speed` the level is not
//                 judged. An optional hit is real but faint: it may be reported or not.
//   states        [[from, to, "slide" | "roll" | "none"]]. Time outside these spans is not judged.
//   endsAtRest    no loop may be running at the end
//   beforeFrame   (seconds) => void: the game's own code
//   afterFrame    () => void: adds hits and states that are found by watching the bodies
//   verify        () => a sentence if the library disturbed the game, else nothing
import { GRAVITY, STATIC, cube, vector } from "../support/world.js";

export const fallTime = (height) => Math.sqrt((2 * height) / GRAVITY);
export const fallSpeed = (height) => Math.sqrt(2 * GRAVITY * height);
export const positionOf = (body) => body.transformNode.position;
export const rolling = (speed, radius) => ({ velocity: vector(speed, 0, 0), spin: vector(0, 0, -speed / radius) });

/** The height of a point given in the body's own frame. */
export function heightOf(body, localPoint) {
    return localPoint.applyRotationQuaternion(body.transformNode.rotationQuaternion).y + positionOf(body).y;
}

/** A per-frame hook that runs `action` the first time `condition` holds. */
export function once(condition, action) {
    let done = false;
    return () => {
        if (!done && condition()) {
            done = true;
            action();
        }
    };
}

export function cornersOf(size) {
    const signs = [-0.5, 0.5];
    return signs.flatMap((x) => signs.flatMap((y) => signs.map((z) => vector(x, y, z).multiply(size))));
}

/**
 * Havok often leaves a body rocking after a landing. This extends `truth` with an optional hit for each time
 * that a corner which has touched the floor lifts by more than a millimetre and comes down again.
 */
export function allowRocking(world, body, corners, truth) {
    const places = corners.map(() => "not landed");
    const afterFrame = () => {
        truth.afterFrame?.();
        let tapped = false;
        for (const [index, corner] of corners.entries()) {
            const isDown = heightOf(body, corner) < 0.001;
            tapped ||= isDown && places[index] === "lifted";
            if (isDown || places[index] !== "not landed") {
                places[index] = isDown ? "down" : "lifted";
            }
        }
        if (tapped) {
            truth.hits.push({ time: world.time, optional: true });
        }
    };
    return { ...truth, afterFrame };
}

/**
 * Havok's stacks and joint limits are springy, and throw bodies clear. This extends `truth` with an optional hit for
 * each frame in which one of the gaps, in metres, closes again after having opened by more than 2 mm.
 */
export function allowRebounds(world, measureGaps, truth) {
    const places = [];
    const afterFrame = () => {
        truth.afterFrame?.();
        let closed = false;
        for (const [index, gap] of measureGaps().entries()) {
            closed ||= gap < 0.002 && places[index] === "open";
            places[index] = gap < 0.002 ? "closed" : places[index] && "open";
        }
        if (closed) {
            truth.hits.push({ time: world.time, optional: true });
        }
    };
    return { ...truth, afterFrame };
}

/** The truth for a body that falls from rest through `height`, lands flat and stays there. */
export function landsOnce(height, details) {
    const time = fallTime(height);
    return {
        duration: time + 0.9,
        hits: [{ time, speed: fallSpeed(height), ...details }],
        states: [
            [0, time - 0.07, "none"],
            [time + 0.45, time + 0.9, "none"],
        ],
        endsAtRest: true,
    };
}

/** The truth for a ball bouncing on the floor. Each landing's speed follows from the apex before it. */
export function bounces(world, ball, radius, duration) {
    const hits = [];
    let apex = 0;
    const afterFrame = () => {
        const gap = positionOf(ball).y - radius;
        if (gap > 0.002) {
            apex = Math.max(apex, gap);
        } else if (apex > 0) {
            hits.push({ time: world.time, speed: fallSpeed(apex), body: ball, optional: fallSpeed(apex) < 0.6 });
            apex = 0;
        }
    };
    return { duration, hits, afterFrame, states: [[0, duration, "none"]], endsAtRest: true };
}

export function addTiles(world) {
    for (let index = -1; index < 24; index++) {
        world.addBox(`tile ${index}`, vector(0.5, 1, 4), vector(index / 2, -0.5, 0), { motion: STATIC });
    }
}

export function addTriangleFloor(world) {
    const profile = Array.from({ length: 27 }, (_, index) => [index / 2 - 1, 0]);
    world.addSweptMesh("triangle floor", profile);
}

export function slideOn(addGround) {
    return (world, random) => {
        addGround(world);
        const size = random.between(0.3, 0.6);
        world.addBox("box", cube(size), vector(random.between(0, 0.4), size / 2, 0.1), {
            mass: random.mass(),
            velocity: vector(random.between(3.5, 5), 0, 0),
            friction: 0.15,
        });
        return { duration: 1.8, states: [[0.1, 1.8, "slide"]] };
    };
}

export function rollOn(addGround) {
    return (world, random) => {
        addGround(world);
        const radius = random.between(0.1, 0.3);
        world.addBall("ball", radius, vector(random.between(0, 0.4), radius, 0.1), {
            mass: random.mass(),
            ...rolling(random.between(1, 4), radius),
        });
        return { states: [[0.1, 2, "roll"]] };
    };
}

/** A drawer on a frictionless rail, moving at `speed` towards a stop `travel` metres away. */
export function addDrawer(world, random, speed, travel) {
    const cabinet = world.addBox("cabinet", cube(0.5), vector(), { motion: STATIC });
    const drawer = world.addBox("drawer", cube(0.5), vector(), { mass: random.mass(), velocity: vector(speed, 0, 0) });
    world.addJoint(cabinet, drawer, { freeAxis: "LINEAR_X", min: 0, max: travel });
    return drawer;
}

export function drawerHitsItsStop(world, random) {
    const speed = random.between(0.8, 2);
    const drawer = addDrawer(world, random, speed, 0.4);
    return { duration: 1, hits: [{ time: 0.4 / speed, speed, body: drawer }], endsAtRest: true };
}
