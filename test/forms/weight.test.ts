import { ball, box, crate, disc, place } from "../support/props.js";
import { dropAsync } from "./drops.js";
import { describeStrike } from "./strike.js";
import { findMissesAsync, THINGS } from "./things.js";
import { between, brightness, decibels, envelope, knock, noise, onset, peak, rms } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

/** Decibels of the loudest tenth of a second. */
const loudness = (samples) => decibels(peak(envelope(samples, 0.1)));
const loudnessAsync = async (prop, options) =>
    loudness((await dropAsync(prop, { isFloorHeard: true, ...options })).mono);
const recorded = (row = {}, clip = {}) => ({
    database: { version: 1, hits: [{ clips: [{ url: "knock.wav", ...clip }], ...row }] },
    files: { "knock.wav": knock() },
});

test("steel balls get louder with each step in size, by 12 to 30 dB from 30 g to 260 kg", async () => {
    const levels = [];
    for (const radius of [0.0097, 0.02, 0.04, 0.08, 0.125, 0.2]) {
        levels.push(await loudnessAsync(ball(radius)));
    }
    expect(levels).toEqual(levels.toSorted((first, second) => first - second));
    expect(levels.at(-1) - levels[0]).toBeGreaterThan(12);
    expect(levels.at(-1) - levels[0]).toBeLessThan(30);
});

test("a marble is at least 15 dB under an anvil, with recordings too", async () => {
    for (const studio of [undefined, recorded()]) {
        const anvil = await loudnessAsync(box(0.5, 0.25, 0.2), { studio });
        expect(await loudnessAsync(ball(0.008), { surface: "glass", studio })).toBeLessThan(anvil - 15);
    }
});

test("a die that falls 10 cm on a table peaks above -40 dB", async () => {
    const options = { surface: "plastic", mass: 0.004, drop: 0.1, floor: "wood", isFloorHeard: true };
    expect(decibels(peak((await dropAsync(crate(0.016), options)).mono))).toBeGreaterThan(-40);
});

test("where every mass is 1 kg, large is louder and lower than small", async () => {
    const hearAsync = async (size) =>
        (await dropAsync(crate(size), { surface: "wood", mass: 1, isFloorHeard: true })).mono;
    const [small, large] = [await hearAsync(0.1), await hearAsync(1)];
    expect(loudness(large)).toBeGreaterThan(loudness(small) + 3);
    expect(brightness(large)).toBeLessThan(0.7 * brightness(small));
});

test("a 0.4 m crate of 5 kg plays at its row's own volume, and so does anything with a massGain of 0", async () => {
    const volumeAsync = async (size, mass, studio) =>
        (await dropAsync(crate(size), { mass, studio })).events[0].sounds[0].volume;
    const plain = await volumeAsync(0.4, 5, recorded({ massGain: 0 }));
    expect(await volumeAsync(0.4, 5, recorded())).toBeCloseTo(plain, 3);
    expect(await volumeAsync(0.05, 0.1, recorded({ massGain: 0 }))).toBeCloseTo(plain, 3);
    expect(await volumeAsync(0.05, 0.1, recorded({}, { mass: [0, 1] }))).toBeCloseTo(plain, 3);
    const full = (await volumeAsync(0.05, 0.1, recorded())) / plain;
    expect(full).toBeLessThan(0.4);
    expect((await volumeAsync(0.05, 0.1, recorded({ massGain: 0.5 }))) / plain).toBeCloseTo(Math.sqrt(full), 2);
});

test("both surfaces follow the lighter party, whichever moves", async () => {
    const volumesAsync = async (moving, still) => {
        const { world, events, runTo } = await openStudioAsync({ world: { gravity: vector() }, ...recorded() });
        place(world, ball(moving), { drop: -moving, velocity: vector(2) }).transformNode.position.x = -1;
        place(world, ball(still), { surface: "glass", drop: -still });
        world.scene.getPhysicsEngine().getBodies()[0].disablePreStep = false;
        runTo(1);
        return events[0].sounds.map(({ volume }) => volume);
    };
    const heavy = await volumesAsync(0.2, 0.2);
    for (const light of [await volumesAsync(0.2, 0.02), await volumesAsync(0.02, 0.2)]) {
        expect(light).toHaveLength(2);
        light.forEach((volume) => expect(volume).toBeLessThan(0.3 * Math.min(...heavy)));
    }
});

test.each(["slide", "roll"])("a light thing's %s is quieter than a heavy one's", async (kind) => {
    const hearAsync = async (size) => {
        const studio = {
            database: { version: 1, [`${kind}s`]: [{ clips: ["rub.wav"] }] },
            files: { "rub.wav": noise(1) },
        };
        const [prop, spin] = kind === "roll" ? [ball(size / 2), vector(0, 0, -2 / size)] : [crate(size), vector()];
        return rms((await dropAsync(prop, { studio, drop: 0, velocity: vector(1), spin, friction: 0.05 })).mono);
    };
    expect(decibels((await hearAsync(0.3)) / (await hearAsync(0.04)))).toBeGreaterThan(8);
});

test("a trigger takes mass and size from its nodes, or as given", async () => {
    const { world, foley } = await openStudioAsync(recorded());
    const soundOf = (trigger) =>
        foley.trigger({ kind: "hit", surface: "metal", position: vector(), ...trigger }).sounds[0];
    const node = place(world, crate(0.05), { mass: 0.1 }).transformNode;
    const [plain, taken, given] = [{}, { node }, { mass: 0.1, size: 0.05 }].map(soundOf);
    expect(taken.volume).toBeLessThan(0.4 * plain.volume);
    expect(taken.volume).toBeCloseTo(given.volume, 3);
    expect(taken.pitch).toBeGreaterThan(1.5 * plain.pitch);
    expect(soundOf({ node, mass: 5, size: 0.4 }).volume).toBeCloseTo(plain.volume, 5);
    expect(() => soundOf({ mass: -1 })).toThrow(/mass/);
});

test.each(Object.keys(THINGS))("a %s of a likely size sounds as real ones do", async (name) => {
    expect(await findMissesAsync(name, 4)).toEqual([]);
});

test("a coin gets no thump out of a wooden floor, and an anvil does", async () => {
    const bassAsync = async (prop, isFloorHeard) =>
        describeStrike((await dropAsync(prop, { floor: "wood", isFloorHeard })).mono).bass;
    expect(await bassAsync(disc(0.012, 0.002), true)).toBeLessThan(-20);
    const anvil = box(0.5, 0.25, 0.2);
    expect(await bassAsync(anvil, true)).toBeGreaterThan(Math.max(-10, 6 + (await bassAsync(anvil, false))));
});

test("a light thing stirs gravel at its full volume, and a floor of wood far under it", async () => {
    const shareOfAsync = async (floor, prop) => {
        const { events } = await dropAsync(prop, { floor, isFloorHeard: true });
        return events[0].sounds[1].volume / events[0].sounds[0].volume;
    };
    const answerAsync = async (floor) =>
        (await shareOfAsync(floor, ball(0.02))) / (await shareOfAsync(floor, ball(0.2)));
    expect(await answerAsync("gravel")).toBeCloseTo(1);
    expect(await answerAsync("wood")).toBeLessThan(0.25);
});

test("a coin still rings a tenth of a second after it lands, when a marble and a die have clicked", async () => {
    const hearAsync = async (prop, options) => {
        const { mono } = await dropAsync(prop, { floor: "wood", isFloorHeard: true, restitution: 0, ...options });
        const from = (start) => rms(between(mono, onset(mono) + start, onset(mono) + start + 0.02));
        return { left: decibels(from(0.1) / from(0)), centre: describeStrike(mono).centre };
    };
    const coin = await hearAsync(disc(0.012, 0.002));
    const marble = await hearAsync(ball(0.008), { surface: "glass" });
    const die = await hearAsync(crate(0.016), { surface: "plastic", mass: 0.004 });
    expect(coin.left).toBeGreaterThan(-25);
    expect(Math.max(marble.left, die.left)).toBeLessThan(coin.left - 6);
    expect(marble.centre).toBeGreaterThan(1.5 * die.centre);
});
