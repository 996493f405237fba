import { SetSurface } from "../../src/index.js";
import { between, brightness, decibels, peak, rms } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, vector } from "../support/world.js";
import { builtIn, centroid, decay, envelope, isPlain, withoutBass } from "../synth/measure.js";

const SURFACES = ["unknown", ...Object.keys(builtIn.surfaces)];
/** Seconds from one hit to the next. */
const GAP = 0.8;
/** Metres per second. */
const [TAP, SLAM] = [1, 8];

const median = (clips, measure) => clips.map((clip) => measure(clip)).sort((a, b) => a - b)[clips.length >> 1];
const loudness = (samples) => decibels(peak(envelope(withoutBass(samples), 0.1)));
const spreadOf = (values) => Math.max(...values) - Math.min(...values);

function trim(samples) {
    const threshold = peak(samples) / 1e4;
    const isHeard = (sample) => Math.abs(sample) > threshold;
    return samples.slice(samples.findIndex(isHeard), samples.findLastIndex(isHeard) + 1);
}

function expectNearRecordings(value, [low, high]) {
    expect(value).toBeGreaterThan(low / 2);
    expect(value).toBeLessThan(high * 2);
}

async function triggerHits(surface, speeds, seed) {
    const studio = await openStudioAsync({ seconds: speeds.length * GAP, fps: 10, seed });
    for (const [index, speed] of speeds.entries()) {
        studio.runTo(index * GAP);
        studio.foley.trigger({ kind: "hit", surface, speed, position: vector(0, 1, 0) });
    }
    const { mono } = await studio.finishAsync();
    return speeds.map((_, index) => trim(between(mono, index * GAP, (index + 1) * GAP - 0.01)));
}

/** A box that lands on a floor of its own material. */
async function drop(surface, height, size) {
    const { world, finishAsync } = await openStudioAsync({ seconds: 1.2, fps: 30 });
    SetSurface(world.addFloor().transformNode, surface);
    SetSurface(world.addBox("box", cube(size), vector(0, height + size / 2, 1)).transformNode, surface);
    return trim((await finishAsync()).mono);
}

/** Half a second of a box that slides, or a ball that rolls, at 2 m/s over a floor of its own material. */
async function move(kind, surface) {
    const { world, events, finishAsync } = await openStudioAsync({ seconds: 0.8, fps: 30 });
    const start = vector(0, 0.2, 0);
    const body = kind === "roll" ? world.addBall("ball", 0.2, start) : world.addBox("box", cube(0.4), start);
    SetSurface(world.addFloor({ friction: 0.05 }).transformNode, surface);
    SetSurface(body.transformNode, surface);
    const { mono } = await finishAsync(() => {
        body.setLinearVelocity(vector(2, 0, 0));
        body.setAngularVelocity(vector(0, 0, kind === "roll" ? -10 : 0));
        world.camera.position.x = body.transformNode.position.x;
    });
    expect(events.map((event) => event.kind)).toContain(kind);
    // A bare cut through deep sound is a click, which would count as brightness.
    return between(mono, 0.3).map(
        (sample, index, { length }) => sample * Math.min(1, index / 500, (length - index) / 500),
    );
}

const sounds = {};

beforeAll(async () => {
    for (const [seed, surface] of SURFACES.entries()) {
        const [tap, slam, ...hits] = await triggerHits(surface, [TAP, SLAM, 3, 3, 3], seed);
        const [slide, roll] = [await move("slide", surface), await move("roll", surface)];
        sounds[surface] = { tap, slam, hits, slide, roll };
    }
}, 60_000);

test.each(["hits", "slides", "rolls"])("every surface has %s of its own", (table) => {
    const rows = builtIn[table].filter(isPlain);
    expect(rows.map(({ surface = "unknown" }) => surface).sort()).toEqual([...SURFACES].sort());
    expect(new Set(rows.map(({ clips }) => JSON.stringify(clips))).size).toBe(SURFACES.length);
});

// The ranges are the medians of sets of real recordings: decay in milliseconds, centroid in hertz.
test.each([
    ["wood", [70, 156], [324, 607]],
    ["stone", [176, 565], [3060, 3424]],
    ["metal", [155, 490], [1458, 3608]],
    ["plastic", [118, 244], [2156, 2568]],
    ["rubber", [61, 79], [1812, 3056]],
    ["carpet", [98, 331], [156, 174]],
    ["gravel", [240, 240], [6533, 7841]],
])("a hit on %s is within a factor of two of recordings in decay and centroid", (surface, decays, centroids) => {
    expectNearRecordings(median(sounds[surface].hits, decay), decays);
    expectNearRecordings(median(sounds[surface].hits, centroid), centroids);
});

test.each([
    ["slide", "metal", [1100, 1100]],
    ["slide", "plastic", [2800, 6600]],
    ["roll", "wood", [820, 820]],
    ["roll", "metal", [820, 820]],
])("a %s on %s is within a factor of two of recordings in centroid", (kind, surface, centroids) => {
    expectNearRecordings(centroid(sounds[surface][kind]), centroids);
});

describe.each(SURFACES)("on %s", (surface) => {
    test("a slam is louder and brighter than a tap", () => {
        const { tap, slam } = sounds[surface];
        expect(loudness(slam) - loudness(tap)).toBeGreaterThan(10);
        expect(centroid(slam) / centroid(tap)).toBeGreaterThan(1.3);
    });

    test("a slide and a roll are heard, and both sides together stay under one side of a hit", () => {
        const { hits, slide, roll } = sounds[surface];
        const hitLevel = median(hits, loudness);
        for (const loop of [slide, roll]) {
            const under = hitLevel - decibels(rms(withoutBass(loop)));
            expect(under).toBeGreaterThan(2);
            expect(under).toBeLessThan(18);
        }
    });

    test("a roll is darker than a slide", () => {
        expect(centroid(sounds[surface].roll)).toBeLessThan(centroid(sounds[surface].slide));
    });
});

test("hits on all surfaces are within 6 dB of each other", () => {
    expect(spreadOf(SURFACES.map((surface) => median(sounds[surface].hits, loudness)))).toBeLessThan(6);
});

test("wood dropped from 2 m is brighter by 30 percent than from 0.2 m", async () => {
    const [low, high] = [await drop("wood", 0.2, 0.4), await drop("wood", 2, 0.4)];
    expect(brightness(high) / brightness(low)).toBeGreaterThan(1.3);
});

test.each(["wood", "metal", "glass"])(
    "a small box of %s rings higher and shorter than a large one",
    async (surface) => {
        const [small, large] = [await drop(surface, 1, 0.1), await drop(surface, 1, 1.2)];
        expect(centroid(small) / centroid(large)).toBeGreaterThan(1.15);
        expect(decay(large) / decay(small)).toBeGreaterThan(1.15);
    },
);
