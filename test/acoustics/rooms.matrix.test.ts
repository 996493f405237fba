import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { FoleyZoneBehavior } from "../../src/index.js";
import { between, peak, signal, steepest, toWav } from "../support/signals.js";
import { serveAsync } from "../support/studio.js";
import { vector } from "../support/world.js";
import { decayOf, eyring } from "./decay.js";
import { testDecayOverTime } from "./decay-over-time.js";
import { EYES, KINDS_OF_LEVEL, levelOf, openHallAsync } from "./hall.js";
import { boxOf, CLAP_AT, clapAsync, TAIL } from "./clap.js";

test.each([
    [[4, 4, 4], 0.05, "colliders"],
    [[4, 4, 4], 0.4, "meshes"],
    [[4, 3, 6], 0.2, "colliders"],
    [[10, 4, 14], 0.1, "meshes"],
    [[12, 12, 12], 0.6, "colliders"],
    [[30, 10, 20], 0.15, "colliders"],
    [[30, 30, 30], 0.3, "meshes"],
])("a closed box of %j m that absorbs %d, of %s, decays in Eyring's time", async (size, absorption, level) => {
    const wanted = eyring(size, absorption);
    const options = { level, tail: wanted + 0.4, surfaces: { lining: { absorption } } };
    const { audio, foley } = await clapAsync(({ shell }) => shell("lining", ...boxOf(size)), options);
    expect(Math.abs(foley.acoustics.room.decay[1] / wanted - 1)).toBeLessThan(0.1);
    expect(Math.abs(decayOf(audio, TAIL) / wanted - 1)).toBeLessThan(0.15);
});

test("a hall heard from its corridor has the hall's decay, and the corridor's own sounds do not", async () => {
    const build = ({ shell, partition }) => {
        shell("lining", [-1.2, 0, -8], [1.2, 2.6, 1.8], ["+z"]);
        shell("stone", [-8, 0, 2.2], [8, 8, 22], ["-z"]);
        partition("stone", 2, 0, { reach: 8.3, height: 8.3 });
    };
    const options = { surfaces: { lining: { absorption: 0.3 } }, ears: vector(0, EYES, -3), tail: 5 };
    const own = await clapAsync(build, { ...options, at: vector(0, 1, -4) });
    const fromHall = await clapAsync(build, { ...options, at: vector(0, EYES, 9) });
    expect(decayOf(own.audio, TAIL)).toBeLessThan(0.8);
    expect(decayOf(fromHall.audio, TAIL) / eyring([16, 8, 19.8], 0.055)).toBeGreaterThan(0.75);
});

test.each(KINDS_OF_LEVEL)("a walk through three rooms of %s has no jump and no click", async (level) => {
    const walkAsync = async (sound) => {
        const hall = await openHallAsync({ level, seconds: 9, ears: vector(-2, EYES, -4) });
        hall.shell("stone", [-4, 0, -6], [4, 3, 0], ["+z"]);
        hall.shell("carpet", [-4, 0, 0.3], [4, 3, 6], ["-z", "+z"]);
        hall.shell("wood", [-4, 0, 6.3], [4, 6, 16], ["-z"]);
        hall.partition("stone", 0, -2, { reach: 4.3, height: 6 });
        hall.partition("stone", 6, 2, { reach: 4.3, height: 6.3 });
        hall.foley.play(sound, { at: vector(2, 1.2, -3), loop: true });
        const route = [vector(-2, EYES, -4), vector(-2, EYES, 1), vector(2, EYES, 5), vector(2, EYES, 10)];
        const decays = [];
        const audio = await hall.finishAsync(() => {
            const legs = Math.min(Math.max(0, (hall.world.time - 1.2) / 2.5), 2.999);
            const [from, to] = route.slice(Math.floor(legs));
            hall.world.camera.position = from.add(to.subtract(from).scale(legs % 1));
            decays.push(hall.foley.acoustics.room.decay[1]);
        });
        return { audio, decays };
    };
    const { audio, decays } = await walkAsync("hiss");
    const levels = Array.from({ length: 156 }, (_, step) => levelOf(audio, 1.2 + step / 20, 1.25 + step / 20));
    const jumps = levels.slice(1).map((level, step) => Math.abs(level - levels[step]));
    expect(Math.max(...jumps)).toBeLessThan(3);
    expect(levels[0] - levels.at(-1)).toBeGreaterThan(15);
    expect(decays[70]).toBeGreaterThan(2 * decays[350]);

    // The steepest that tones of 4 kHz and under can be, for their peak.
    const { left } = (await walkAsync("chord")).audio;
    for (let time = 1.2; time < 8.9; time += 0.1) {
        const part = between(left, time, time + 0.1);
        expect(steepest(part) / peak(part)).toBeLessThan(0.6);
    }
});

test.each(KINDS_OF_LEVEL)("a field of %s has no tail, and a courtyard less than a room", async (level) => {
    const tailOf = async (build) => {
        const { audio } = await clapAsync(build, { level, tail: 0.6 });
        return levelOf(audio, TAIL + 0.03, TAIL + 0.23) - levelOf(audio, CLAP_AT, CLAP_AT + 0.2);
    };
    const field = await tailOf(({ ground }) => ground("grass"));
    const courtyard = await tailOf(({ shell }) => shell("stone", ...boxOf([12, 6, 12]), ["+y"]));
    const room = await tailOf(({ shell }) => shell("stone", ...boxOf([12, 6, 12])));
    expect(field).toBeLessThan(-60);
    expect(courtyard).toBeGreaterThan(-30);
    expect(courtyard).toBeLessThan(room - 3);
});

describe("a tail that is ringing", () => {
    const cellar = ({ shell }) => shell("stone", ...boxOf([10, 5, 10]));
    const lateLevelAsync = async (afterClap?) =>
        levelOf((await clapAsync(cellar, { tail: 0.8, afterClap })).audio, CLAP_AT + 0.5, CLAP_AT + 0.8);

    test("follows the volume and the pause of its own category alone", async () => {
        const full = await lateLevelAsync();
        const change = async (act) => (await lateLevelAsync(({ foley }) => act(foley))) - full;
        expect(await change((foley) => (foley.category("sounds").volume = 0.25))).toBeCloseTo(-12, 0);
        expect(await change((foley) => (foley.category("steps").paused = true))).toBeCloseTo(0, 1);
        expect(await change((foley) => (foley.category("sounds").paused = true))).toBe(-Infinity);
        expect(await change((foley) => (foley.paused = true))).toBe(-Infinity);
        expect(await change((foley) => foley.dispose())).toBe(-Infinity);
    });
});

test("no input makes the reverb run away or stay NaN", async () => {
    const broken = toWav(signal(0.1, (time) => Math.sign(Math.sin(3000 * time))));
    const server = await serveAsync({ "loud.wav": broken });
    const hall = await openHallAsync({ seconds: 5, surfaces: { mirror: { absorption: [0, 1, 0] } } });
    await hall.foley.loadDatabaseAsync({ version: 1, sounds: { loud: { clips: [`${server.url}loud.wav`] } } });
    server.close();
    hall.shell("mirror", ...boxOf([10, 5, 10]));
    const zone = new FoleyZoneBehavior({});
    CreateBox("zone", { size: 9 }, hall.world.scene).addBehavior(zone);
    const wild = [NaN, Infinity, -1, 1e30, 0, 1e-9, 2];
    // Long decays are in reverb.test.ts: here a tail of 30 s would be right, and hide a fault.
    let frame = 0;
    hall.runTo(2, () => {
        const pick = (stride) => wild[Math.floor(frame / stride) % wild.length];
        Object.assign(hall.foley.acoustics, { reverb: pick(1), occlusion: pick(2), doppler: pick(3) });
        zone.reverb = frame % 11 < 8 ? { decay: Math.min(pick(4), 0.5), volume: pick(5) } : null;
        hall.world.camera.position.x = frame % 9 === 0 ? pick(9) : 0;
        const at = vector(frame % 5 === 0 ? pick(5) : 1, 1, 0);
        hall.foley.play("loud", { at, volume: pick(6), loop: frame++ % 2 === 0 }).stop(0.1);
    });
    Object.assign(hall.foley.acoustics, { reverb: 1, occlusion: 1, doppler: 1 });
    hall.world.camera.position.x = 0;
    zone.reverb = { decay: 0.5 };
    hall.runTo(4.5);
    hall.foley.play("clap", { at: vector(0, 1, 0) });
    const { mono } = await hall.finishAsync();
    expect(mono.every(Number.isFinite)).toBe(true);
    expect(peak(between(mono, 4.2, 4.5))).toBeLessThan(1e-4);
    expect(peak(between(mono, 4.56, 4.7))).toBeGreaterThan(1e-3);
    expect(hall.errors).toEqual([]);
});

describe.each([
    { level: "colliders", fps: 30, hasAudio: true },
    { level: "meshes", fps: 60, hasAudio: true },
    { level: "meshes", fps: 144, hasAudio: false },
])("%j", testDecayOverTime);

test("a loop is heard round the bends of a long cave by a listener who runs away from it and back", async () => {
    const route = [2, 10, 20, 30, 40, 30, 20, 10, 2].map((z) => vector(z % 20 === 0 ? 2.5 : -2.5, EYES, z));
    const runAsync = async (occlusion) => {
        const hall = await openHallAsync({ seconds: 13, ears: route[0], acoustics: { occlusion, reverb: 0 } });
        hall.shell("stone", [-12, 0, -4], [12, 10, 50]);
        [10, 30].forEach((z) => hall.block("stone", [-1, 0, z - 0.5], [12, 10, z + 0.5]));
        [20, 40].forEach((z) => hall.block("stone", [-12, 0, z - 0.5], [1, 10, z + 0.5]));
        hall.foley.play("hiss", { at: vector(0, 1, 0), loop: true });
        const audio = await hall.finishAsync(() => {
            const legs = Math.min(Math.max(0, (hall.world.time - 1) / 1.5), 7.999);
            const [from, to] = route.slice(Math.floor(legs));
            hall.world.camera.position = from.add(to.subtract(from).scale(legs % 1));
        });
        return Array.from({ length: 48 }, (_, step) => levelOf(audio, 1 + step / 4, 1.25 + step / 4));
    };
    const [clear, heard] = [await runAsync(0), await runAsync(1)];
    const losses = clear.map((level, step) => level - heard[step]);
    // The bends add about a metre, which takes 4 dB. The stone would take 32 dB or more.
    expect(Math.max(...losses)).toBeLessThan(10);
    expect(Math.max(...losses)).toBeGreaterThan(2);
});
