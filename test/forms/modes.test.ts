// Dropped bodies against the formulas for free bars and plates.
import { ball, box, crate, disc, MATERIALS, place, rod } from "../support/props.js";
import { dropAsync, strongestLines } from "./drops.js";
import { createRandom } from "../support/random.js";
import { between, brightness, decibels, knock, lastSound, levelAt, onset, rms } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { euler, vector } from "../support/world.js";
import { MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { spectrum } from "../synth/measure.js";

const { PI, abs, min, sqrt } = Math;
const speedIn = (surface) => sqrt((MATERIALS[surface].stiffness * 1e9) / MATERIALS[surface].density);
const bending = (gyration, length) => [22.373, 61.673, 120.9].map((k) => (k * gyration) / (2 * PI * length ** 2));
const flexing = (ks, thickness, side) => ks.map((k) => (k * thickness) / (2 * PI * side ** 2 * sqrt(12 * 0.91)));

/** A prop of a length and a thickness, and its first modes over the speed of sound. */
const FORMS = {
    bar: (length, side) => [box(length, side, side), bending(side / sqrt(12), length)],
    rod: (length, width) => [rod(width / 2, length), bending(width / 4, length)],
    plate: (side, thickness) => [
        box(side, thickness, side),
        flexing([13.46, 19.6, 24.27, 34.79, 61.08, 63.66], thickness, side),
    ],
    disc: (width, thickness) => [
        disc(width / 2, thickness),
        flexing([5.36, 9, 12.43, 20.47, 21.82, 33.47], thickness, width / 2),
    ],
};
const missOf = (line, modes) => min(...modes.map((mode) => abs(line / mode - 1)));

test("a steel bar of 0.4 m by 20 mm rings at 648, 1,790 and 3,500 Hz", async () => {
    const { mono } = await dropAsync(box(0.4, 0.02, 0.02));
    const lines = strongestLines(mono, 3).sort((first, second) => first - second);
    [648, 1790, 3500].forEach((hertz, index) => expect(missOf(lines[index], [hertz])).toBeLessThan(0.01));
});

describe.each(Object.keys(MATERIALS))("solid %s", (surface) => {
    test.each(Object.keys(FORMS))(
        "a %s of a random size has its two strongest lines at its first modes",
        async (form) => {
            const random = createRandom(`${surface} ${form}`);
            for (let run = 0; run < Number(process.env.FOLEY_RUNS ?? 2); run++) {
                const length = 0.12 * 16 ** random.between(0, 1);
                const [prop, perSpeed] = FORMS[form](length, length / random.between(10, 40));
                const modes = perSpeed.map((value) => value * speedIn(surface));
                const { mono } = await dropAsync(prop, { surface, drop: random.between(0.1, 1) });
                const lines = strongestLines(mono, 2);
                const misses = lines.filter((line) => missOf(line, modes) > 0.05);
                expect({ length, modes, lines, misses }).toEqual({ length, modes, lines, misses: [] });
            }
        },
    );
});

test("a hull rings as the collider that it resembles, however it lies in its body", async () => {
    const turn = euler(0, 0.7, 0);
    const corners = [-0.2, 0.2].flatMap((x) =>
        [-0.01, 0.01].flatMap((y) => [-0.01, 0.01].map((z) => vector(x, y, z).applyRotationQuaternion(turn))),
    );
    const hull = { ...box(0.4, 0.02, 0.02), add: (world, at, options) => world.addHull("hull", corners, at, options) };
    for (const line of strongestLines((await dropAsync(hull)).mono, 2)) {
        expect(missOf(line, [648, 1790, 3500])).toBeLessThan(0.05);
    }
});

test("with no surface, a bowling ball and a pin ring by their forms, and a pin twice as large an octave lower", async () => {
    const lineOf = async (prop, mass) => strongestLines((await dropAsync(prop, { surface: null, mass })).mono, 1)[0];
    const [ofBall, ofPin, ofLargePin] = [
        await lineOf(ball(0.11), 6),
        await lineOf(rod(0.05, 0.38), 1.6),
        await lineOf(rod(0.1, 0.76), 12.8),
    ];
    expect(abs(Math.log2(ofBall / ofPin))).toBeGreaterThan(0.5);
    expect(ofPin / ofLargePin).toBeCloseTo(2, 1);
});

test("a hollow crate is lower than a solid block, and `form` overrides the guess", async () => {
    const lineOf = async (options) => strongestLines((await dropAsync(crate(0.5), options)).mono, 1)[0];
    const solid = await lineOf({ surface: "metal" });
    const hollow = await lineOf({ surface: "metal", mass: 20 });
    expect(hollow).toBeLessThan(solid / 2);
    const brightnessOf = async (options) => brightness((await dropAsync(crate(0.5), options)).mono);
    const block = await brightnessOf({ surface: "wood" });
    expect(await brightnessOf({ surface: "wood", mass: 10 })).toBeLessThan(0.7 * block);
    expect(await brightnessOf({ surface: "wood", form: "hollow" })).toBeLessThan(0.8 * block);
    expect(await brightnessOf({ surface: "wood", mass: 10, form: "solid" })).toBeGreaterThan(0.9 * block);
});

test("twenty equal drops keep one pitch, and no two give the same sound", async () => {
    const { world, runTo, renderAsync } = await openStudioAsync({ seconds: 20 * 3 });
    const floor = world.addFloor().transformNode;
    SetSurface(floor, "stone");
    floor.addBehavior(new MovableSoundBehavior({ volume: 0 }));
    for (let drop = 1; drop <= 20; drop++) {
        const bar = place(world, box(0.4, 0.02, 0.02));
        runTo(3 * drop);
        bar.transformNode.dispose();
    }
    const { mono } = await renderAsync();
    const balances = Array.from({ length: 20 }, (_, drop) => {
        const hit = between(mono, 3 * drop, 3 * drop + 1);
        strongestLines(hit, 2).forEach((line) => expect(missOf(line, [648, 1790, 3500])).toBeLessThan(0.01));
        const magnitudes = spectrum(hit);
        const binOf = (hertz) => (hertz * magnitudes.length) / 22050;
        return [648, 1790, 3500].map((hertz) =>
            decibels(rms(magnitudes.subarray(binOf(0.97 * hertz), binOf(1.03 * hertz)))),
        );
    });
    for (const [index, first] of balances.entries()) {
        for (const second of balances.slice(0, index)) {
            expect(Math.max(...first.map((level, mode) => abs(level - second[mode])))).toBeGreaterThan(0.1);
        }
    }
});

test("a harder blow brings out the higher modes, and so does the place that is struck", async () => {
    const strikeAsync = async (speed, x) => {
        const { world, foley, finishAsync } = await openStudioAsync({ seconds: 0.6, world: { gravity: vector() } });
        const { transformNode: node } = place(world, box(0.4, 0.02, 0.02));
        foley.trigger({ kind: "hit", node, surface: "metal", speed, position: node.position.add(vector(x)) });
        const { mono } = await finishAsync();
        return decibels(levelAt(between(mono, 0, 0.2), 3510) / levelAt(between(mono, 0, 0.2), 648));
    };
    const middle = await strikeAsync(6, 0);
    expect(middle).toBeGreaterThan(3 + (await strikeAsync(0.6, 0)));
    expect(abs((await strikeAsync(6, 0.1)) - middle)).toBeGreaterThan(1);
});

test("a pipe rings on over stone, and is damped once it lies on carpet", async () => {
    const ringingOn = async (floor) => {
        const { mono } = await dropAsync(rod(0.02, 0.8), { mass: 1.5, floor, seconds: 2.5, restitution: 0.3 });
        return lastSound(mono, 3e-4) - onset(mono);
    };
    expect(await ringingOn("stone")).toBeGreaterThan(1);
    expect(await ringingOn("carpet")).toBeLessThan(0.6);
});

test.each([
    ["a recording", "knock.wav"],
    ["a recipe of format 1", { synth: { model: "hit", frequency: 500 } }],
])("%s is not reshaped", async (_, clip) => {
    const studio = { database: { version: 1, hits: [{ clips: [clip] }] }, files: { "knock.wav": knock() } };
    const hearAsync = async (form) => (await dropAsync(box(0.4, 0.1, 0.1), { form, studio })).mono;
    const bar = await hearAsync("bar");
    expect(rms(bar)).toBeGreaterThan(1e-3);
    expect(await hearAsync("hollow")).toEqual(bar);
});

test("a ball too small to ring is still heard, as a click", async () => {
    const { mono } = await dropAsync(ball(0.008), { surface: "glass" });
    expect(brightness(mono)).toBeGreaterThan(2000);
    expect(lastSound(mono, 3e-4) - onset(mono)).toBeLessThan(0.4);
});
