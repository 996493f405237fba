import { SetSurface } from "../../src/index.js";
import { between, brightness, levelAt, noise, onset, peak, rms, tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, GRAVITY, vector } from "../support/world.js";

async function drop({ height = 1, x = 0, size = 0.4, surface = "wood", ground = "stone", ...options } = {}) {
    const studio = await openStudioAsync({ seconds: 1.2, ...options });
    SetSurface(studio.world.addFloor().transformNode, ground);
    const box = studio.world.addBox("box", cube(size), vector(x, height + size / 2, 1));
    SetSurface(box.transformNode, surface);
    const audio = await studio.finishAsync();
    expect(studio.errors).toEqual([]);
    return { ...audio, hits: studio.events.filter(({ kind }) => kind === "hit") };
}

const onlyWood = (clip, surfaces = {}) => ({
    database: { surfaces, hits: [{ surface: "wood", clips: ["wood.wav"] }] },
    files: { "wood.wav": clip },
});

test.each([30, 60, 144])("a 2 m drop sounds within 40 ms of its landing at %i Hz", async (fps) => {
    const { mono } = await drop({ height: 2, fps });
    expect(Math.abs(onset(mono) - Math.sqrt(4 / GRAVITY))).toBeLessThan(0.04);
});

test("a 2 m drop is louder than a 0.2 m drop", async () => {
    const [low, high] = [await drop({ height: 0.2 }), await drop({ height: 2 })];
    expect(peak(high.mono)).toBeGreaterThan(1.5 * peak(low.mono));
});

test("gain and brightness rise with speed", async () => {
    const drops = [];
    for (const height of [0.05, 0.5, 3]) {
        drops.push((await drop({ height, ...onlyWood(noise(0.1)) })).mono);
    }
    for (const measure of [rms, brightness]) {
        const [tap, knock, slam] = drops.map((mono) => measure(mono));
        expect(knock).toBeGreaterThan(1.15 * tap);
        expect(slam).toBeGreaterThan(1.15 * knock);
    }
});

test.each([false, true])("a drop left of the camera is louder on the left (right-handed: %s)", async (rightHanded) => {
    // Looking along +z, +x is on the right in a left-handed scene and on the left in a right-handed one.
    const { left, right } = await drop({ height: 2, x: rightHanded ? 3 : -3, world: { rightHanded } });
    expect(rms(left)).toBeGreaterThan(2 * rms(right));
});

test("a large box sounds lower than a small one", async () => {
    const small = await drop({ size: 0.1, ...onlyWood(tone(0.2, 500)) });
    const large = await drop({ size: 1.2, ...onlyWood(tone(0.2, 500)) });
    expect(brightness(small.mono)).toBeGreaterThan(600);
    expect(brightness(large.mono)).toBeLessThan(420);
});

test("a soft striker dulls the sound", async () => {
    const recording = onlyWood(noise(0.1), { felt: { hardness: 0.1 }, steel: { hardness: 1 } });
    const soft = await drop({ ground: "felt", ...recording });
    const hard = await drop({ ground: "steel", ...recording });
    expect(brightness(soft.mono)).toBeLessThan(0.3 * brightness(hard.mono));
});

test("both surfaces are heard", async () => {
    const { mono, hits } = await drop({
        database: {
            hits: [
                { surface: "wood", clips: ["wood.wav"] },
                { surface: "stone", clips: ["stone.wav"] },
            ],
        },
        files: { "wood.wav": tone(0.3, 500), "stone.wav": tone(0.3, 2000) },
    });
    const [{ sounds, time }] = hits;
    expect(sounds.map(({ clip, outcome }) => `${clip} ${outcome}`)).toEqual(["wood.wav played", "stone.wav played"]);
    const heard = between(mono, time, time + 0.15);
    expect(levelAt(heard, 500 * sounds[0].pitch)).toBeGreaterThan(0.05);
    expect(levelAt(heard, 2000 * sounds[1].pitch)).toBeGreaterThan(0.05);
});
