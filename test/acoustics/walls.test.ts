import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { CreateFoleyAsync, FoleyZoneBehavior, FootstepBehavior } from "../../src/index.js";
import { between, decibels, rms } from "../support/signals.js";
import { ANIMATED, DYNAMIC, vector, World } from "../support/world.js";
import { EYES, KINDS_OF_LEVEL, levelOf, levelsOf, openHallAsync } from "./hall.js";

const SOURCE = vector(0, EYES, 3);
const DRY = { reverb: 0 };

/** Starts a chord at `startAt` in a level that `build` makes, and gives the loss in each band of its first 80 ms. */
async function hearAsync(build, { at = SOURCE, startAt = 1, acoustics = DRY, ...options } = {}) {
    const renderAsync = async (acoustics) => {
        const hall = await openHallAsync({ seconds: startAt + 0.1, acoustics, ...options });
        hall.ground();
        const emitter = build(hall);
        hall.runTo(startAt);
        hall.foley.play("chord", { at: emitter instanceof TransformNode ? emitter : at });
        const audio = await hall.finishAsync();
        expect(hall.errors).toEqual([]);
        return audio;
    };
    const [plain, audio] = [await renderAsync(false), await renderAsync(acoustics)];
    const [before, after] = [plain, audio].map((one) => levelsOf(one, startAt + 0.005, startAt + 0.085));
    const loss = before.map((level, band) => level - after[band]);
    const rightward = decibels(rms(between(audio.right, 1)) / rms(between(audio.left, 1)));
    return { loss, rightward };
}

const doorIn = ({ block }, x, motion?) => block("wood", [x - 0.5, 0, -0.03], [x + 0.5, 2.1, 0.03], motion);

describe.each(KINDS_OF_LEVEL)("in a level of %s", (level) => {
    test("a clear path changes nothing, and a lamp post next to nothing", async () => {
        const clear = await hearAsync(() => {}, { level });
        const post = await hearAsync(({ block }) => void block("metal", [-0.1, 0, -0.1], [0.1, 5, 0.1]), { level });
        expect(Math.max(...clear.loss.map(Math.abs))).toBeLessThan(0.1);
        expect(Math.max(...post.loss)).toBeLessThan(1.5);
    });

    test("a sealed wall is quiet and dull by its surface, from the first sample", async () => {
        const stone = (await hearAsync(({ partition }) => void partition("stone", 0), { level })).loss;
        expect(stone[0]).toBeGreaterThan(20);
        expect(stone[2] - stone[0]).toBeGreaterThan(8);
        const surfaces = { screen: { transmissionLoss: [6, 12, 20] } };
        const stated = (await hearAsync(({ partition }) => void partition("screen", 0), { level, surfaces })).loss;
        [6, 12, 20].forEach((wanted, band) => expect(Math.abs(stated[band] - wanted)).toBeLessThan(1.5));
    });

    test.each([3, -3])("a doorway at x = %d is heard on its side, and a shut door takes more", async (x) => {
        const open = await hearAsync(({ partition }) => void partition("stone", 0, x), { level });
        const shut = await hearAsync((hall) => void [hall.partition("stone", 0, x), doorIn(hall, x)], { level });
        for (const band of [0, 1, 2]) {
            expect(open.loss[band]).toBeGreaterThan(3);
            expect(open.loss[band]).toBeLessThan(18);
            expect(shut.loss[band]).toBeGreaterThan(open.loss[band] + 6);
        }
        expect(open.rightward * Math.sign(x)).toBeGreaterThan(4);
        expect(shut.rightward * Math.sign(x)).toBeGreaterThan(4);
    });

    // At 3.37 a line of the lattice runs through the crack itself.
    test.each([-3, 3.37])("a door at x = %d that shuts with a crack all round takes 6 dB more", async (x) => {
        const { world, foley, ground, partition, block, runTo } = await openHallAsync({ level, acoustics: DRY });
        ground();
        partition("stone", 0, x);
        const { hearing } = foley.play("chord", { at: SOURCE, loop: true });
        runTo(0.8);
        const open = hearing.loss[1];
        block("wood", [x - 0.46, 0.03, -0.1], [x + 0.46, 2.06, -0.07], ANIMATED);
        runTo(1.5);
        const losses = [];
        // Each new place gives another taut line, and some of those find the crack.
        runTo(6, () => {
            world.camera.position.set(1.5 * Math.sin(world.time - 1.5), EYES, -3 + Math.sin(2 * (world.time - 1.5)));
            losses.push(hearing.loss[1]);
        });
        expect(open).toBeLessThan(12);
        expect(Math.min(...losses, foley.play("clap", { at: SOURCE }).hearing.loss[1])).toBeGreaterThan(open + 6);
    });

    test("an open doorway is taken over a shut door that is nearer", async () => {
        const build = (hall) => {
            [
                [-60, -4.5],
                [-3.5, 1.5],
                [2.5, 60],
            ].forEach(([from, to]) => hall.block("stone", [from, 0, -0.1], [to, 2.1, 0.1]));
            hall.block("stone", [-60, 2.1, -0.1], [60, 30, 0.1]);
            doorIn(hall, 2);
        };
        expect((await hearAsync(build, { level })).rightward).toBeLessThan(-4);
    });

    test("a sound upstairs comes down the stairwell, and through the floor without one", async () => {
        const house = (hasWell) => (hall) => {
            hall.shell("stone", [-5, 0, -5], [5, 6, 5]);
            hall.block("stone", [-5, 2.8, -5], [hasWell ? 3.5 : 5, 3.1, 5]);
        };
        const options = { level, at: vector(0, 4.4, 0) };
        const [well, sealed] = [await hearAsync(house(true), options), await hearAsync(house(false), options)];
        expect(sealed.loss[1]).toBeGreaterThan(25);
        expect(well.loss[1]).toBeLessThan(20);
        expect(well.rightward).toBeGreaterThan(4);
    });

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

    test("a loop follows a door that swings shut and open, and walls that come and go", async () => {
        const hall = await openHallAsync({ level, seconds: 11.5, acoustics: DRY });
        hall.ground();
        const [, , lintel] = hall.partition("stone", 0, 3);
        const door = doorIn(hall, 3, ANIMATED);
        if (door.physicsBody) {
            door.physicsBody.disablePreStep = false;
        }
        const swingTo = (openness) => {
            const angle = (Math.min(1, Math.max(0, openness)) * Math.PI) / 2;
            door.rotationQuaternion = null;
            door.rotation.y = angle;
            door.position.set(3.5 - Math.cos(angle) / 2, 1.05, Math.sin(angle) / 2);
            door.rotationQuaternion = door.rotation.toQuaternion();
        };
        hall.foley.play("chord", { at: SOURCE, loop: true });
        hall.runTo(3.5, () => swingTo(2.5 - hall.world.time));
        hall.runTo(6, () => swingTo(hall.world.time - 3.5));
        door.dispose();
        lintel.dispose();
        const plug = hall.block("stone", [2.4, 0, -0.1], [3.6, 30, 0.1]);
        hall.runTo(8.5);
        plug.dispose();
        const audio = await hall.finishAsync();
        const [open, shut, reopened, walled, cleared] = [1.4, 3.4, 5.9, 8.4, 11.3].map(
            (time) => levelsOf(audio, time, time + 0.1)[1],
        );
        expect(open - shut).toBeGreaterThan(6);
        expect(open - walled).toBeGreaterThan(15);
        expect(Math.abs(reopened - open)).toBeLessThan(2);
        expect(Math.abs(cleared - open)).toBeLessThan(2);
        const levels = Array.from({ length: 220 }, (_, step) => levelOf(audio, 0.3 + step / 20, 0.35 + step / 20));
        expect(Math.max(...levels.slice(1).map((one, step) => Math.abs(one - levels[step])))).toBeLessThan(3);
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

test("triggers and small props block nothing", async () => {
    const build = ({ partition, world }) => {
        partition("stone", 0)[0].physicsBody.shape.isTrigger = true;
        world.addBox("crate", vector(0.9, 0.9, 0.9), vector(0, EYES, -2), { motion: DYNAMIC }).setGravityFactor(0);
    };
    expect(Math.max(...(await hearAsync(build)).loss)).toBeLessThan(0.1);
});

test("a mesh with checkCollisions blocks in a scene of colliders, and a mere picture does not", async () => {
    const wall = (checkCollisions) => (hall) =>
        void Object.assign(CreateBox("wall", { width: 99, height: 99, depth: 0.2 }, hall.world.scene), {
            checkCollisions,
        });
    expect((await hearAsync(wall(true))).loss[1]).toBeGreaterThan(20);
    expect((await hearAsync(wall(false))).loss[1]).toBeLessThan(0.1);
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
