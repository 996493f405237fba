import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { CreateFoleyAsync, FoleyZoneBehavior, FootstepBehavior } from "../../src/index.js";
import { decibels } from "../support/signals.js";
import { ANIMATED, DYNAMIC, vector, World } from "../support/world.js";
import { EYES, KINDS_OF_LEVEL, levelOf, openHallAsync } from "./hall.js";
import { doorIn, DRY, hearAsync, SOURCE } from "./losses.js";

describe.each(KINDS_OF_LEVEL)("in a level of %s", (level) => {
    test("a clear path and a lamp post take next to nothing, and a wall is quiet and dull from the first sample", async () => {
        const clear = await hearAsync(() => {}, { level });
        const post = await hearAsync(({ block }) => void block("metal", [-0.1, 0, -0.1], [0.1, 5, 0.1]), { level });
        expect(Math.max(...clear.loss.map(Math.abs))).toBeLessThan(0.1);
        expect(Math.max(...post.loss)).toBeLessThan(1.5);
        const stone = (await hearAsync(({ partition }) => void partition("stone", 0), { level })).loss;
        expect(stone[0]).toBeGreaterThan(20);
        expect(stone[2] - stone[0]).toBeGreaterThan(8);
        const surfaces = { screen: { transmissionLoss: [6, 12, 20] } };
        const stated = (await hearAsync(({ partition }) => void partition("screen", 0), { level, surfaces })).loss;
        [6, 12, 20].forEach((wanted, band) => expect(Math.abs(stated[band] - wanted)).toBeLessThan(1.5));
    });

    test.each([level === "meshes" ? 3 : -3])(
        "a doorway at x = %d is heard on its side, and a shut door takes more",
        async (x) => {
            const open = await hearAsync(({ partition }) => void partition("stone", 0, x), { level });
            const shut = await hearAsync((hall) => void [hall.partition("stone", 0, x), doorIn(hall, x)], { level });
            for (const band of [0, 1, 2]) {
                expect(open.loss[band]).toBeGreaterThan(3);
                expect(open.loss[band]).toBeLessThan(18);
                expect(shut.loss[band]).toBeGreaterThan(open.loss[band] + 6);
            }
            expect(open.rightward * Math.sign(x)).toBeGreaterThan(4);
            expect(shut.rightward * Math.sign(x)).toBeGreaterThan(4);
        },
    );

    test("a thing does not block its own sound, nor do zones, characters and what `blocks` lets through", async () => {
        const slab = ({ block }, motion?) => block("metal", [-2, 0, -0.2], [2, 4, 0.2], motion);
        const cases = [
            [({ block }) => block("metal", [-2, 0, 1], [2, 3.2, 5], ANIMATED)],
            [(hall) => void slab(hall, ANIMATED).addBehavior(new FootstepBehavior())],
            [({ world }) => void CreateBox("zone", { size: 4 }, world.scene).addBehavior(new FoleyZoneBehavior({}))],
            [(hall) => void slab(hall), { ...DRY, blocks: (node) => node.position.y < 0 }],
            [(hall) => void slab(hall), { ...DRY, occlusion: 0 }],
        ];
        for (const [build, acoustics] of cases) {
            expect(Math.max(...(await hearAsync(build, { level, acoustics })).loss)).toBeLessThan(0.1);
        }
        expect((await hearAsync((hall) => void slab(hall), { level })).loss[1]).toBeGreaterThan(3);
    });
});

test("a level that is built long after the start is known within a second", async () => {
    const build = ({ runTo, partition, world }) => {
        runTo(4);
        partition("stone", 0, 3);
        runTo(world.time + 1);
    };
    const { loss, rightward } = await hearAsync(build, { startAt: 5 });
    expect(loss[1]).toBeLessThan(12);
    expect(rightward).toBeGreaterThan(4);
});

test("a trigger and a small prop block nothing, where a solid wall and a large prop do", async () => {
    const wall = (isTrigger) => (hall) => void (hall.partition("stone", 0)[0].physicsBody.shape.isTrigger = isTrigger);
    const crate =
        (side) =>
        ({ world }) =>
            void world
                .addBox("crate", vector(side, side, 0.9), vector(0, EYES, -2), { motion: DYNAMIC })
                .setGravityFactor(0);
    for (const [passing, blocking] of [
        [wall(true), wall(false)],
        [crate(0.9), crate(3)],
    ]) {
        expect(Math.max(...(await hearAsync(passing)).loss)).toBeLessThan(0.1);
        expect(Math.max(...(await hearAsync(blocking)).loss)).toBeGreaterThan(3);
    }
});

test("a drawn wall blocks in a scene of colliders, with or without checkCollisions", async () => {
    const wall = (checkCollisions) => (hall) =>
        void Object.assign(CreateBox("wall", { width: 99, height: 99, depth: 0.2 }, hall.world.scene), {
            checkCollisions,
        });
    expect((await hearAsync(wall(true))).loss[1]).toBeGreaterThan(20);
    expect((await hearAsync(wall(false))).loss[1]).toBeGreaterThan(20);
});

test("the floor does not block the steps on it, even in the first frame, and a wall does", async () => {
    const stepAsync = async (acoustics, hasWall?) => {
        const hall = await openHallAsync({ seconds: 0.1, acoustics });
        const other = hall.ground();
        if (hasWall) {
            hall.partition("stone", 0);
        }
        hall.step({ position: vector(0, -0.01, 15), other });
        return levelOf(await hall.finishAsync(), 0, 0.1);
    };
    const plain = await stepAsync(false);
    expect(await stepAsync(DRY)).toBeCloseTo(plain, 1);
    expect(await stepAsync(DRY, true)).toBeLessThan(plain - 20);
});

test("a blocked voice counts as quiet in the budget", async () => {
    const survivorAsync = async (acoustics) => {
        const hall = await openHallAsync({ acoustics, maxVoices: 1 });
        hall.ground();
        hall.partition("stone", 0);
        hall.runTo(0.2);
        hall.foley.play("chord", { at: SOURCE });
        hall.foley.play("hiss", { at: vector(0, EYES, -20) });
        return hall.foley.voices[0].clip;
    };
    expect([await survivorAsync(false), await survivorAsync(true)]).toEqual(["chord.wav", "hiss.wav"]);
});

test("events, clips and drawn volumes are the same with acoustics", async () => {
    const traceAsync = async (acoustics) => {
        const hall = await openHallAsync({ acoustics, builtInSounds: true });
        hall.shell("stone", [-4, 0, -4], [4, 4, 6]);
        hall.partition("stone", 0, 3);
        [0, 1, 2].forEach((index) => hall.world.addBall("steel", 0.2, vector(index / 10, 1 + index, 3), { mass: 2 }));
        hall.runTo(2);
        return hall.events.map(({ kind, time, sounds }) => [
            kind,
            time,
            sounds.map((one) => [one.clip, one.volume, one.pitch]),
        ]);
    };
    const plain = await traceAsync(false);
    expect(plain.length).toBeGreaterThan(3);
    expect(await traceAsync(true)).toEqual(plain);
});

test("with no audio, a guard hears by distance and, with acoustics, by walls and doorways", async () => {
    const heardAsync = async (acoustics, doorX?) => {
        const world = new World();
        const foley = await CreateFoleyAsync(world.scene, { acoustics });
        world.addFloor();
        const part = (x) => world.addBox("stone", vector(40, 30, 0.2), vector(x, 15, 0), { motion: 0 });
        [(doorX ?? 0.5) - 20.5, (doorX ?? -0.5) + 20.5].forEach(part);
        // The guard's own collider is around its ears.
        world.addBox("guard", vector(0.6, 1.8, 0.6), vector(0, 0.9, -3), { motion: ANIMATED });
        const event = foley.trigger({ kind: "step", position: vector(0, 0, 3) });
        const places = [vector(0, 1, 3), vector(0, EYES, -3), vector(0, EYES, 90)];
        const shares = places.map((at) => foley.audibility(event, at) / event.intensity);
        expect(event.sounds[0].outcome).toBe("no-audio");
        expect(foley.acoustics === null).toBe(!acoustics);
        world.dispose();
        return shares;
    };
    const [plain, sealed, doorway] = [await heardAsync(false), await heardAsync(true), await heardAsync(true, 3)];
    expect(plain).toEqual([1, expect.closeTo(2 / Math.hypot(6, EYES)), 0]);
    expect(sealed[0]).toBe(1);
    expect(decibels(plain[1] / sealed[1])).toBeCloseTo(32, 0);
    expect(decibels(plain[1] / doorway[1])).toBeGreaterThan(3);
    expect(decibels(plain[1] / doorway[1])).toBeLessThan(12);
});

test("wrong options are refused, and a `blocks` that throws is reported", async () => {
    await expect(openHallAsync({ acoustics: { reverb: -1 } })).rejects.toThrow("reverb must be a number from 0 up");
    await expect(openHallAsync({ acoustics: "yes" })).rejects.toThrow("acoustics");
    const hall = await openHallAsync();
    hall.ground();
    hall.foley.acoustics.blocks = () => {
        throw new Error("mine");
    };
    hall.runTo(0.1);
    expect(hall.errors.map(({ message }) => message)).toEqual(["mine"]);
});
