import { BUILT_IN_JSON } from "../../src/sound/database/built-in.generated.js";
import { between, decibels, peak, rms } from "../support/signals.js";
import { place, rod } from "../support/props.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";
import { builtIn, centroid, decay, envelope, spectrum } from "../synth/measure.js";

/** Seconds from one touch to the next. */
const GAP = 2;
const SHOT = { kind: "hit", striker: "bullet", speed: 30 };
const BREAK = { kind: "hit", state: "break", speed: 6 };
const SPLASH = { kind: "hit", state: "splash", surface: "water", speed: 5 };

/** Each touch's samples and event. A touch may be a function of the world. */
async function playAsync(...touches) {
    const studio = await openStudioAsync({ seconds: touches.length * GAP, fps: 10 });
    const events = touches.map((touch, index) => {
        studio.runTo(index * GAP);
        const given = typeof touch === "function" ? touch(studio.world) : touch;
        return studio.foley.trigger({ position: vector(0, 1, 0), ...given });
    });
    const { mono } = await studio.finishAsync();
    return events.map((event, index) => ({ event, samples: between(mono, index * GAP, (index + 1) * GAP - 0.01) }));
}

const samplesAsync = async (...touches) => (await playAsync(...touches)).map(({ samples }) => samples);
const loudness = (samples) => decibels(peak(envelope(samples, 0.1)));

/** The share of the energy in the strongest 1/1024 of the spectrum, about 22 Hz: near 1 for a beep. */
function purity(samples) {
    const bands = new Float64Array(1024);
    spectrum(samples).forEach((value, bin, { length }) => (bands[Math.floor((bin / length) * 1024)] += value ** 2));
    return Math.max(...bands) / bands.reduce((sum, energy) => sum + energy);
}

test("each new touch finds its own row, and no plain one", async () => {
    const { foley } = await openStudioAsync({ seconds: 0.1 });
    const keysOf = (query) => {
        const { state, surface, striker } = foley.resolve(query).soundRow;
        return [state, surface, striker].filter(Boolean).join(" ");
    };
    for (const surface of Object.keys(BUILT_IN_JSON.surfaces)) {
        expect(keysOf({ ...SHOT, surface })).toBe(`${surface} bullet`);
    }
    for (const surface of ["glass", "ceramic", "wood", "stone"]) {
        expect(keysOf({ ...BREAK, surface, striker: "bullet" })).toBe(`break ${surface}`);
    }
    expect(keysOf({ ...SHOT, surface: "lava" })).toBe("bullet");
    expect(keysOf({ ...BREAK, surface: "plastic" })).toBe("break");
    expect(keysOf({ ...SPLASH, surface: "lava" })).toBe("splash");
    expect(keysOf({ kind: "step", state: "wade", surface: "mud" })).toBe("wade");
    expect(keysOf({ kind: "step", state: "swim", surface: "water" })).toBe("swim");
});

test("a bullet makes one sound, which is no beep, and is dullest in flesh", async () => {
    const surfaces = ["flesh", "dirt", "wood", "water", "stone", "metal", "glass", "lava"];
    const shots = await playAsync(...surfaces.map((surface) => ({ ...SHOT, surface })));
    for (const { event, samples } of shots) {
        expect(event.sounds.map(({ outcome }) => outcome)).toEqual(["played", "silent"]);
        expect(purity(samples)).toBeLessThan(0.35);
    }
    const centroids = shots.map(({ samples }) => centroid(samples));
    expect(Math.min(...centroids)).toBe(centroids[0]);
    expect(centroids[6] / centroids[0]).toBeGreaterThan(3);
});

test("a body that is only named after a bullet is heard", async () => {
    const { world, events, finishAsync } = await openStudioAsync({ seconds: 0.6, fps: 30 });
    world.addFloor();
    world.addBall("bullet_casing", 0.05, vector(0, 0.5, 0));
    await finishAsync();
    expect([events[0].surface, events[0].sounds[0].outcome]).toEqual([undefined, "played"]);
});

test("a shot can rings higher and shorter than a shot tank", async () => {
    const at = (prop, mass) => (world) => ({
        ...SHOT,
        surface: "metal",
        node: place(world, prop, { mass, drop: 500 }).transformNode,
    });
    const [can, tank] = await samplesAsync(at(rod(0.033, 0.12), 0.05), at(rod(0.8, 2), 400));
    expect(centroid(can) / centroid(tank)).toBeGreaterThan(1.5);
    expect(decay(tank) / decay(can)).toBeGreaterThan(1.5);
});

test.each(["glass", "ceramic", "wood", "stone", "lava"])(
    "a break of %s outlasts a hit, is no beep, and is lower, longer and louder when large",
    async (surface) => {
        const [hit, plain, small, large] = await samplesAsync(
            { kind: "hit", surface, speed: 6 },
            ...[0.4, 0.1, 1.6].map((size) => ({ ...BREAK, surface, size })),
        );
        const late = (samples) => decibels(rms(between(samples, 0.2, 0.6)));
        expect(late(plain) - late(hit)).toBeGreaterThan(10);
        expect(purity(plain)).toBeLessThan(0.35);
        expect(centroid(small) / centroid(large)).toBeGreaterThan(1.5);
        expect(decay(large) / decay(small)).toBeGreaterThan(1.5);
        expect(loudness(large) - loudness(small)).toBeGreaterThan(4);
    },
);

test("a splash is louder and brighter when fast, and lower when large", async () => {
    const [slow, fast, small, large] = await samplesAsync(
        ...[{ speed: 1.5 }, { speed: 8 }, { size: 0.1 }, { size: 1.6 }].map((given) => ({ ...SPLASH, ...given })),
    );
    expect(loudness(fast) - loudness(slow)).toBeGreaterThan(6);
    expect(centroid(fast) / centroid(slow)).toBeGreaterThan(1.5);
    expect(centroid(small) / centroid(large)).toBeGreaterThan(1.5);
});

test("the deeper the water, the lower a step in it", async () => {
    const steps = ["walk", "wade", "swim"].map((state) => ({ kind: "step", surface: "water", state }));
    const [walk, wade, swim] = (await samplesAsync(...steps)).map(centroid);
    expect(walk / wade).toBeGreaterThan(1.1);
    expect(wade / swim).toBeGreaterThan(1.1);
});

test("foliage rustles over a step, and goes on after it", async () => {
    const step = { kind: "step", state: "walk", surface: "wood" };
    const [bare, leafy] = await playAsync(step, { ...step, condition: "foliage" });
    expect(leafy.event.sounds).toHaveLength(2);
    expect(centroid(leafy.samples) / centroid(bare.samples)).toBeGreaterThan(2);
    expect(decay(leafy.samples) / decay(bare.samples)).toBeGreaterThan(2);
});

test("a hit on flesh is a short thud, under half as bright as one on cardboard", async () => {
    const [flesh, cardboard] = await samplesAsync(
        ...["flesh", "cardboard"].map((surface) => ({ kind: "hit", surface, speed: 4 })),
    );
    expect(centroid(flesh) / centroid(cardboard)).toBeLessThan(0.5);
    expect(decay(flesh)).toBeLessThan(200);
});

test("outfits loop with no gap, follow the steps' slider, and chain mail is the brightest", async () => {
    const centroids = {};
    for (const name of ["cloth", "leather", "chainmail", "armor"]) {
        const { foley, finishAsync } = await openStudioAsync({ seconds: 2.2, fps: 10 });
        foley.play(name, { loop: true });
        const { mono } = await finishAsync();
        const levels = between(envelope(mono, 0.02), 0.2);
        expect(decibels(rms(mono) / levels.reduce((least, level) => Math.min(least, level)))).toBeLessThan(20);
        expect(purity(mono)).toBeLessThan(0.35);
        expect(builtIn.sounds[name].category).toBe("steps");
        centroids[name] = centroid(mono);
    }
    expect(Math.max(...Object.values(centroids))).toBe(centroids.chainmail);
    expect(Math.min(...Object.values(centroids))).toBe(centroids.leather);
});
