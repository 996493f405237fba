// What a game hears of its own collisions must not depend on Foley.
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import fc from "fast-check";

import { CreateFoleyAsync } from "../../src/index.js";
import { ANIMATED, cube, DYNAMIC, STATIC, vector, World } from "../support/world.js";

const FRAMES = 70;
const BODIES = 7;
const MOTION_TYPES = [STATIC, ANIMATED, DYNAMIC];
/** The bodies that are a lift, which starts static, and the parcel on it. */
const [LIFT, PARCEL] = [5, 6];

const target = fc.nat(BODIES - 1);
const action = fc.oneof(
    fc.record({ type: fc.constant("mask"), target, value: fc.nat(7) }),
    fc.record({ type: fc.constantFrom("enable", "enableEnded"), target, value: fc.boolean() }),
    fc.record({ type: fc.constantFrom("observe", "observeEnded", "observeOnce", "throw", "replace"), target }),
    fc.record({ type: fc.constant("motion"), target, value: fc.constantFrom(...MOTION_TYPES) }),
    fc.record({ type: fc.constant("nudge"), target }),
);
const games = fc.record({
    setUp: fc.array(action, { minLength: 3, maxLength: 10 }),
    later: fc.array(fc.tuple(fc.nat(FRAMES - 1), action), { maxLength: 8 }),
    /** Before the bodies, before their masks and observers, or after both. */
    arrival: fc.nat(2),
    leavesAt: fc.nat(2 * FRAMES),
    movables: fc.constantFrom("all", "marked"),
});

/** Returns all that the game's code saw, and how many events Foley found. */
async function play({ setUp, later, arrival, leavesAt, movables }, withFoley) {
    const world = new World();
    const plugin = world.scene.getPhysicsEngine().getPhysicsPlugin();
    const seen = [];
    let frame = 0;
    let found = 0;
    let foley;
    const arrive = async (now) => {
        if (withFoley && arrival === now) {
            foley = await CreateFoleyAsync(world.scene, { movables, builtInSounds: false });
            foley.onEventObservable.add(() => found++);
            foley.onErrorObservable.add((error) => seen.push(String(error)));
        }
    };
    const log = (who) => (event) => {
        const names = [event.collider, event.collidedAgainst].map(({ transformNode }) => transformNode.name);
        // An ended contact has no point: Babylon passes on whatever the event before it left in memory.
        const measures = event.type === "COLLISION_FINISHED" ? [] : [event.impulse, event.point];
        seen.push(
            [frame, who, event.type, ...names, event.colliderIndex, event.collidedAgainstIndex, ...measures].join(),
        );
    };
    const builders = [
        () => world.addFloor(),
        () => world.addBall("ball", 0.2, vector(0, 0.5, 0), { restitution: 0.6 }),
        () => world.addBox("crate", cube(0.5), vector(2, 0.4, 0), { velocity: vector(1, 0, 0) }),
        () => world.addBox("lid", cube(0.4), vector(2.2, 1.2, 0)),
        () => world.addInstancedCubes("dice", 0.3, [vector(-2, 0.3, 0), vector(-2, 0.9, 0)]),
        () => world.addBox("lift", vector(2, 0.2, 2), vector(0, 0.1, 4), { motion: STATIC }),
        () => world.addBox("parcel", cube(0.4), vector(0, 0.45, 4)),
    ];
    await arrive(0);
    const bodies = builders.map((build) => build());
    await arrive(1);
    const act = ({ type, target, value }) => {
        const body = bodies[target];
        // Babylon 8 throws when asked for the observables of a body with thin instances.
        if (type.startsWith("observe") && body.numInstances > 0 && AbstractEngine.Version.startsWith("8.")) {
            return;
        }
        const actions = {
            mask: () => body.setEventMask(value),
            enable: () => body.setCollisionCallbackEnabled(value),
            enableEnded: () => body.setCollisionEndedCallbackEnabled(value),
            observe: () => body.getCollisionObservable().add(log(`body ${target}`)),
            observeEnded: () => body.getCollisionEndedObservable().add(log(`ended ${target}`)),
            observeOnce: () => {
                body.setCollisionCallbackEnabled(true);
                body.getCollisionObservable().add(
                    (event) => (log("once")(event), body.setCollisionCallbackEnabled(false)),
                );
            },
            throw: () => target > 0 && body.setLinearVelocity(vector(0, 2, 0)),
            motion: () => {
                body.setMotionType(value);
                body.setLinearVelocity(vector(0, value === STATIC ? 0 : 0.3, 0));
            },
            nudge: () => {
                body.disablePreStep = false;
                body.transformNode.position.x += 0.01;
            },
            replace: () => (body.dispose(), (bodies[target] = builders[target]())),
        };
        actions[type]();
    };
    plugin.onCollisionObservable.add(log("plugin"));
    plugin.onCollisionEndedObservable.add(log("plugin ended"));
    setUp.forEach(act);
    await arrive(2);
    for (; frame < FRAMES; frame++) {
        later.forEach(([at, one]) => at === frame && act(one));
        if (frame === leavesAt) {
            foley?.dispose();
        }
        world.step(1 / 60);
        seen.push(bodies.map((body) => `${body.getEventMask()} ${body.getObjectCenterWorld(0)}`).join());
    }
    world.dispose();
    return { seen, found };
}

test("every observer, mask and place is as it is without Foley, in any order and after it is disposed", async () => {
    const totals = { seen: 0, found: 0 };
    const property = fc.asyncProperty(games, async (game) => {
        const [alone, shared] = [await play(game, false), await play(game, true)];
        expect(shared.seen).toEqual(alone.seen);
        totals.seen += alone.seen.length - FRAMES;
        totals.found += shared.found;
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FOLEY_RUNS ?? 60), includeErrorInReport: true });
    expect(totals.seen).toBeGreaterThan(5000);
    expect(totals.found).toBeGreaterThan(100);
});

const SWITCHES = MOTION_TYPES.flatMap((first) => MOTION_TYPES.map((second) => [first, second]));
test.each(SWITCHES)(
    "a static lift under a parcel takes motion type %d, then %d, as without Foley",
    async (...types) => {
        // The parcel is awake at frame 20, and asleep at frame 60.
        for (const frames of [
            [20, 30],
            [20, 20],
            [60, 65],
        ]) {
            const later = types.map((value, index) => [frames[index], { type: "motion", target: LIFT, value }]);
            const setUp = [{ type: "mask", target: PARCEL, value: 7 }];
            const game = { setUp, later, arrival: 2, leavesAt: FRAMES, movables: "all" };
            const [alone, shared] = [await play(game, false), await play(game, true)];
            expect(shared.seen).toEqual(alone.seen);
            expect(shared.found).toBeGreaterThan(0);
        }
    },
);

test("a second Foley hears through the filter that the first left", async () => {
    const world = new World();
    world.addFloor();
    const ball = world.addBall("ball", 0.2, vector(0, 0.4, 0));
    const hits = [];
    for (const turn of [1, 2]) {
        const foley = await CreateFoleyAsync(world.scene);
        foley.onEventObservable.add(({ kind }) => kind === "hit" && hits.push(turn));
        ball.setLinearVelocity(vector(0, 1.5, 0));
        Array.from({ length: 40 }, () => world.step(1 / 60));
        foley.dispose();
    }
    expect([hits, ball.getEventMask()]).toEqual([[1, 2], 0]);
    world.dispose();
});

test.each([false, true])(
    "with hidesContacts %s, bodies are heard, and only the public observable warns, once",
    async (hidesContacts) => {
        const { Warn } = Logger;
        const warnings = [];
        Logger.Warn = (message) => warnings.push(message);
        const world = new World({ hidesContacts });
        const foley = await CreateFoleyAsync(world.scene);
        const kinds = [];
        foley.onEventObservable.add(({ kind }) => kinds.push(kind));
        world.addFloor();
        const ball = world.addBall("ball", 0.2, vector(0, 0.5, 0));
        Array.from({ length: 40 }, () => world.step(1 / 60));
        Logger.Warn = Warn;
        expect([kinds, ball.getEventMask(), warnings.length]).toEqual([
            ["hit"],
            hidesContacts ? 7 : 0,
            Number(hidesContacts),
        ]);
        world.dispose();
    },
);
