import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";

import { KINDS_OF_LEVEL, levelOf, openHallAsync } from "../acoustics/hall.js";
import { tone } from "../support/signals.js";
import { vector } from "../support/world.js";
import { openPoolAsync } from "./pool.js";

const TONE = {
    database: { version: 1, sounds: { tone: { clips: ["tone.wav"] } }, hits: [{ clips: ["low.wav"] }] },
    files: { "tone.wav": tone(1, 3000), "low.wav": tone(1, 150) },
};
const levelsOver = (audio, from, to, window = 0.05) =>
    Array.from({ length: Math.floor((to - from) / window) }, (_, index) =>
        levelOf(audio, from + index * window, from + (index + 1) * window),
    );
const steepestOf = (levels) => Math.max(...levels.slice(1).map((level, index) => Math.abs(level - levels[index])));

describe("diving", () => {
    test.each([
        ["a sound with a place", { at: vector(0, 0.5, 0) }, false, true],
        ["a sound with a place, with acoustics", { at: vector(0, 0.5, 0) }, { reverb: 0 }, true],
        ["an outdoor sound", { outdoors: true }, true, true],
        ["music", {}, true, false],
    ])("%s, as the camera goes under and comes up", async (_, options, acoustics, isMuffled) => {
        const { world, foley, finishAsync, errors } = await openPoolAsync({ ...TONE, acoustics, seconds: 1.8 });
        const move = () => void (world.camera.position.y = world.time > 0.4 && world.time < 1.1 ? -0.1 : 0.1);
        move();
        foley.play("tone", { loop: true, ...options });
        const audio = await finishAsync(move);
        const [before, under, after] = [0.2, 0.95, 1.65].map((time) => levelOf(audio, time, time + 0.15));
        expect(before).toBeGreaterThan(-30);
        expect(before - under)[isMuffled ? "toBeGreaterThan" : "toBeLessThan"](isMuffled ? 9 : 0.1);
        expect(after).toBeCloseTo(before, 0);
        expect(steepestOf(levelsOver(audio, 0.2, 1.7, 0.01))).toBeLessThan(4);
        expect(errors).toEqual([]);
    });

    /** The level of what `start` plays, for a camera at the height `y`. */
    async function hearAsync(y, start, liquid = true) {
        const pool = await openPoolAsync({ ...TONE, seconds: 0.4, zone: { liquid } });
        pool.world.camera.position.y = y;
        pool.runTo(0.05);
        start(pool);
        return levelOf(await pool.finishAsync(), 0.1, 0.3);
    }
    const lossAsync = async (y, start) => (await hearAsync(y, start, false)) - (await hearAsync(y, start));

    test("a sound under water is muffled for ears above it, and no more for ears under it", async () => {
        const play = ({ foley }) => foley.play("tone", { at: vector(0, -1, 0) });
        const above = await lossAsync(1, play);
        expect(above).toBeGreaterThan(9);
        expect(await lossAsync(-1, play)).toBeCloseTo(above, 0);
    });

    test.each([1, -1])("a contact on the bottom is muffled once, for ears at %d m", async (y) => {
        const strike = ({ foley, world }) =>
            foley.strike(world.scene.getPhysicsEngine().raycast(vector(0, -2, 0), vector(0, -4, 0)));
        expect(await lossAsync(y, strike)).toBeCloseTo(9.1, 0);
    });

    test("a hero who wades is heard clearly, and so is what is near him", async () => {
        const wade = ({ foley, world }) => {
            const hero = world.addNode("hero", vector(0, -1.2, 1));
            const body = CreateBox("body", { height: 1.8 }, world.scene);
            body.parent = hero;
            body.position.y = 0.9;
            foley.focus = hero;
            foley.play("tone", { at: hero });
        };
        expect(await hearAsync(1, wade)).toBeGreaterThan(-40);
        expect(await lossAsync(1, wade)).toBeCloseTo(0, 1);
    });
});

describe("outdoors", () => {
    /** A stone room from z = 0 to 8, whose front has a doorway unless it is shut. */
    function buildRoom({ shell, partition }, isShut = false) {
        shell("stone", [-3, 0, 0], [3, 3, 8], ["-z"]);
        partition("stone", 0, isShut ? undefined : 0, { reach: 3.3, height: 3.3 });
    }
    async function hearAsync(z, build, options = {}) {
        const hall = await openHallAsync({ ...TONE, seconds: 0.4, ears: vector(0, 1.6, z), ...options });
        hall.foley.play("tone", { loop: true, outdoors: true });
        hall.foley.play("tone", { outdoors: true, volume: 0 });
        hall.ground();
        build(hall);
        return levelOf(await hall.finishAsync(), 0.2, 0.4);
    }

    test.each(KINDS_OF_LEVEL)("it is full in the open, and fades with the sky, among %s", async (level) => {
        const full = await hearAsync(0, () => {}, { level });
        const lossAsync = async (z, build) => full - (await hearAsync(z, build, { level }));
        const yard = await lossAsync(-1, buildRoom);
        const porch = await lossAsync(0, ({ block }) => block("wood", [-2, 2.6, -2], [2, 2.8, 2]));
        const [door, back] = [await lossAsync(0.7, buildRoom), await lossAsync(7, buildRoom)];
        const shut = await lossAsync(0.7, (hall) => buildRoom(hall, true));
        expect(yard).toBeLessThan(0.5);
        expect(porch).toBeGreaterThan(3);
        expect(back).toBeGreaterThan(door + 3);
        expect(shut).toBeGreaterThan(Math.max(9, door + 3));
    });

    test.each([1.5, 6])("a walk in at a door at %d m/s has no jump over 3 dB in 50 ms", async (speed) => {
        const hall = await openHallAsync({ ...TONE, seconds: 6, ears: vector(0, 1.6, -2) });
        hall.ground();
        buildRoom(hall);
        hall.foley.play("tone", { loop: true, outdoors: true });
        const { world } = hall;
        const walk = () => void (world.camera.position.z = Math.min(7, speed * world.time - 2));
        const levels = levelsOver(await hall.finishAsync(walk), 0.1, 6);
        expect(levels[0] - levels.at(-1)).toBeGreaterThan(9);
        expect(steepestOf(levels)).toBeLessThan(3);
    });

    test("without acoustics it does nothing, with one warning", async () => {
        const full = await hearAsync(0, () => {});
        const warnings = [];
        const { Warn } = Logger;
        Logger.Warn = (message) => void warnings.push(message);
        const inside = await hearAsync(4, (hall) => buildRoom(hall, true), { acoustics: false }).finally(
            () => (Logger.Warn = Warn),
        );
        expect(inside).toBeCloseTo(full, 1);
        expect(warnings).toEqual([expect.stringMatching(/outdoors.*acoustics/)]);
    });
});
