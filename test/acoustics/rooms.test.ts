import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { FoleyZoneBehavior } from "../../src/index.js";
import { between, peak, signal, toWav } from "../support/signals.js";
import { serveAsync } from "../support/studio.js";
import { vector } from "../support/world.js";
import { decayOf, eyring } from "./decay.js";
import { EYES, KINDS_OF_LEVEL, levelOf, openHallAsync } from "./hall.js";
import { boxOf, CLAP_AT, clapAsync, TAIL } from "./clap.js";

test("each band has its own decay, in a scene of centimetres too", async () => {
    const [size, absorption] = [
        [8, 4, 10],
        [0.08, 0.16, 0.3],
    ];
    const options = { unitsPerMeter: 100, tail: 2.2, surfaces: { lining: { absorption } } };
    const { audio } = await clapAsync(({ shell }) => shell("lining", ...boxOf(size)), options);
    const wanted = [0.0003, 0.0011, 0.0068].map((air, band) => eyring(size, absorption[band], air));
    [250, 1000, 4000].forEach((hertz, band) =>
        expect(Math.abs(decayOf(audio, TAIL, hertz) / wanted[band] - 1)).toBeLessThan(0.2),
    );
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

test("a zone's reverb overrides the room's, and a decay of 0 makes it dry", async () => {
    const within = (reverb) => (hall) => {
        hall.shell("stone", ...boxOf([10, 5, 10]));
        CreateBox("zone", { size: 9 }, hall.world.scene).addBehavior(new FoleyZoneBehavior({ reverb }));
    };
    const { audio, foley } = await clapAsync(within({ decay: 0.7 }));
    expect(foley.acoustics.room.decay).toEqual([0.7, 0.7, 0.7]);
    expect(Math.abs(decayOf(audio, TAIL) / 0.7 - 1)).toBeLessThan(0.15);
    const quiet = (await clapAsync(within({ decay: 0.7, volume: 0.5 }))).audio;
    expect(levelOf(quiet, TAIL + 0.05, 2) - levelOf(audio, TAIL + 0.05, 2)).toBeCloseTo(-6, 0);
    expect(peak(between((await clapAsync(within({ decay: 0 }))).audio.mono, TAIL + 0.05))).toBeLessThan(1e-6);
    expect(() => new FoleyZoneBehavior({ reverb: { decay: NaN } })).toThrow("reverb must be");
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

test("a background sound stays dry, where a placed one rings", async () => {
    const clapInCellarAsync = async (options) => {
        const hall = await openHallAsync({ ears: vector(0, EYES, 0) });
        hall.shell("stone", ...boxOf([10, 5, 10]));
        hall.runTo(1);
        hall.foley.play("clap", options);
        return (await hall.finishAsync()).mono;
    };
    const [background, placed] = [await clapInCellarAsync({}), await clapInCellarAsync({ at: vector(0, 1, 1) })];
    expect(peak(between(background, 1, 1.02))).toBeGreaterThan(0.1);
    expect(peak(between(background, 1.06))).toBeLessThan(1e-6);
    expect(peak(between(placed, 1.06))).toBeGreaterThan(1e-3);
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
