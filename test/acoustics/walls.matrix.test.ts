import { ANIMATED, vector } from "../support/world.js";
import { buildLevel, expectDressingChangesNothingAsync } from "./generated-levels.js";
import { EYES, KINDS_OF_LEVEL, levelOf, levelsOf, openHallAsync } from "./hall.js";
import { doorIn, DRY, hearAsync, SOURCE } from "./losses.js";
import { sceneryOf } from "./scenery.js";

describe.each(KINDS_OF_LEVEL)("in a level of %s", (level) => {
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

test.each(Array.from({ length: 16 }, (_, index) => index + 3))(
    "what is no wall changes nothing in level %d",
    expectDressingChangesNothingAsync,
);

/** Rendered decibels, in each band, of a chord from each spot of a seeded level, as heard at two of the spots. */
async function playInLevelAsync(seed, isDressed, occlusion = 1) {
    const { world, foley, errors, runTo, renderAsync } = await openHallAsync({ seconds: 10, acoustics: DRY });
    foley.acoustics.occlusion = occlusion;
    const spots = buildLevel(sceneryOf(world), seed, isDressed);
    const starts = [];
    for (const [x, z] of [spots[1], spots[3]]) {
        world.camera.position.set(x, EYES, z);
        runTo(world.time + 2);
        for (const [u, w] of spots) {
            starts.push(world.time);
            const voice = foley.play("chord", { at: vector(u, 0.5, w) });
            runTo(world.time + 0.4);
            voice.stop();
            runTo(world.time + 0.3);
        }
    }
    const audio = await renderAsync();
    expect(errors).toEqual([]);
    // At its start, and once it has been traced again.
    return starts.flatMap((time) => [0.01, 0.3].flatMap((delay) => levelsOf(audio, time + delay, time + delay + 0.08)));
}

test.each([1, 2, 3, 4])("what is no wall changes no sound that is played in level %d", async (seed) => {
    const [bare, dressed] = [await playInLevelAsync(seed, false), await playInLevelAsync(seed, true)];
    const clear = await playInLevelAsync(seed, false, 0);
    expect(Math.max(...clear.map((level, index) => level - bare[index]))).toBeGreaterThan(15);
    const moved = bare.map((level, index) => [index, level, dressed[index]]);
    expect(moved.filter(([, before, after]) => !(Math.abs(after - before) < 3))).toEqual([]);
});
