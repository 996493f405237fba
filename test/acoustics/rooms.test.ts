import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { FoleyZoneBehavior } from "../../src/index.js";
import { between, peak } from "../support/signals.js";
import { vector } from "../support/world.js";
import { decayOf, eyring } from "./decay.js";
import { testDecayOverTime } from "./decay-over-time.js";
import { EYES, levelOf, openHallAsync } from "./hall.js";
import { boxOf, clapAsync, TAIL } from "./clap.js";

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

testDecayOverTime({ level: "colliders", fps: 60, hasAudio: false });
