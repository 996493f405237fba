import { FootstepBehavior, SetSurface } from "../../src/index.js";
import * as signals from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, euler, vector } from "../support/world.js";

const { between, brightness, lastSound, levelAt, noise, peak, rms, steepest, tone } = signals;
const outcomeOf = (event) => event.sounds[0].outcome;

/** Steps on "low", "mid" and "high" play a second of 200, 700 and 1900 Hz. */
const tones = (concurrencies = {}, rows = {}) => ({
    database: {
        concurrencies,
        steps: ["low", "mid", "high"].map((surface) => ({ surface, clips: [`${surface}.wav`], ...rows[surface] })),
        sounds: { hum: { clips: ["low.wav"], attenuation: "near" } },
        attenuations: { near: { minDistance: 1, maxDistance: 10 } },
    },
    files: { "low.wav": tone(1, 200, 0.2), "mid.wav": tone(1, 700, 0.2), "high.wav": tone(1, 1900, 0.2) },
});
const heardIn = (samples) => [200, 700, 1900].filter((hertz) => levelAt(samples, hertz) > 0.005);

test("one-shots overlap, and give their voices back when they end", async () => {
    const { foley, step, runTo, finishAsync } = await openStudioAsync(tones());
    step({ surface: "low" });
    runTo(0.5);
    step({ surface: "mid" });
    expect(foley.voices.map(({ clip }) => clip)).toEqual(["low.wav", "mid.wav"]);
    runTo(1.1);
    expect(foley.voices.map(({ clip }) => clip)).toEqual(["mid.wav"]);
    const { mono } = await finishAsync();
    expect(foley.voices).toEqual([]);
    expect(heardIn(between(mono, 0.6, 0.9))).toEqual([200, 700]);
});

describe("a full group", () => {
    // The oldest is low, the quietest mid, and the farthest high.
    test.each([
        ["oldest", "played", [700, 1900]],
        ["quietest", "played", [200, 1900]],
        ["farthest", "played", [200, 700]],
        ["none", "limit", [200, 700, 1900]],
    ])("that steals %s gives %s and leaves %j", async (steal, outcome, left) => {
        const few = { concurrency: "few" };
        const setup = tones({ few: { max: 3, steal } }, { low: few, mid: { ...few, volume: 0.2 }, high: few });
        setup.database.steps.push({ surface: "new", clips: ["new.wav"], ...few });
        const { step, runTo, finishAsync } = await openStudioAsync({
            ...setup,
            files: { ...setup.files, "new.wav": tone(1, 4000, 0.2) },
        });
        step({ surface: "low" });
        runTo(0.05);
        step({ surface: "mid" });
        step({ surface: "high", position: vector(0, 1, 3) });
        runTo(0.2);
        expect(outcomeOf(step({ surface: "new" }))).toBe(outcome);
        expect(heardIn(between((await finishAsync()).mono, 0.3, 0.6))).toEqual(left);
    });
});

test("a sound takes the voice of a lower priority, never of a higher", async () => {
    const concurrencies = { minor: { priority: 0, steal: "oldest" }, major: { priority: 5 } };
    const rows = { low: { concurrency: "minor" }, high: { concurrency: "major", volume: 0.01 } };
    const { foley, step } = await openStudioAsync({ ...tones(concurrencies, rows), maxVoices: 1 });
    const outcomes = ["low", "high", "low"].map((surface) => outcomeOf(step({ surface })));
    expect(outcomes).toEqual(["played", "played", "limit"]);
    expect(foley.voices.map(({ clip }) => clip)).toEqual(["high.wav"]);
});

test("minInterval spaces the starts of a group", async () => {
    const setup = tones({ slow: { minInterval: 0.1 } }, { low: { concurrency: "slow" } });
    const { step, runTo } = await openStudioAsync(setup);
    const outcomes = [0, 0.05, 0.15].map((time) => (runTo(time), outcomeOf(step({ surface: "low" }))));
    expect(outcomes).toEqual(["played", "limit", "played"]);
});

/** Quiet hits hold all `max` voices of a group. `throwCrate` makes a loud one of it, from a place. */
async function openFullGroupAsync(max) {
    const studio = await openStudioAsync({
        database: {
            concurrencies: { few: { max } },
            hits: [
                { surface: "wood", clips: ["low.wav"], concurrency: "few" },
                { surface: "stone", silent: true },
            ],
        },
        files: { "low.wav": tone(1, 200, 0.2) },
    });
    const { world, foley } = studio;
    SetSurface(world.addFloor().transformNode, "stone");
    for (let index = 0; index < max; index++) {
        foley.trigger({
            kind: "hit",
            surface: "wood",
            striker: "stone",
            speed: 0.4,
            position: vector(4 * index - 10, 0, 12),
        });
    }
    const throwCrate = (place) =>
        SetSurface(world.addBox("crate", cube(0.4), place, { velocity: vector(0, -5, 0) }).transformNode, "wood");
    return { ...studio, throwCrate };
}

test("of many loud hits in one step, four take the voices of quiet ones", async () => {
    const { events, runTo, throwCrate } = await openFullGroupAsync(6);
    for (let index = 0; index < 6; index++) {
        throwCrate(vector(2 * index - 5, 0.4, -3));
    }
    runTo(0.1);
    expect(events.map(outcomeOf).sort()).toEqual([...Array(2).fill("limit"), ...Array(6 + 4).fill("played")]);
});

test("a stolen voice does not click", async () => {
    const concurrency = { concurrency: "one" };
    const setup = tones(
        { one: { max: 1, steal: "oldest" } },
        { low: concurrency, mid: { ...concurrency, volume: 0.01 } },
    );
    const { step, runTo, finishAsync } = await openStudioAsync({ ...setup, fps: 144 });
    step({ surface: "low" });
    runTo(0.3);
    step({ surface: "mid" });
    const { mono } = await finishAsync();
    expect(levelAt(between(mono, 0.4, 0.6), 200)).toBeLessThan(1e-3);
    expect(steepest(between(mono, 0.28, 0.4))).toBeLessThan(1.2 * steepest(between(mono, 0.1, 0.25)));
});

test("a reused voice starts on its own side, at its own level", async () => {
    const database = { steps: [{ clips: ["burst.wav"] }] };
    const { step, runTo, finishAsync } = await openStudioAsync({ database, files: { "burst.wav": noise(0.1) } });
    step({ position: vector(-1, 1, -1) });
    runTo(0.5);
    step({ position: vector(12, 1, -1) });
    const { left, right } = await finishAsync();
    const attack = (samples) => rms(between(samples, 0.5, 0.505));
    expect(rms(between(left, 0, 0.1))).toBeGreaterThan(4 * rms(between(right, 0, 0.1)));
    expect(attack(right)).toBeGreaterThan(4 * attack(left));
    expect(attack(right) / rms(between(right, 0.52, 0.59))).toBeCloseTo(1, 0);
});

test("a distant sound is quieter and duller, and one out of range is dropped", async () => {
    const database = { steps: [{ clips: ["burst.wav"] }] };
    const { step, runTo, finishAsync } = await openStudioAsync({ database, files: { "burst.wav": noise(0.2) } });
    const outcomes = [0, 20, 200].map((z, turn) => (runTo(turn / 2), outcomeOf(step({ position: vector(0, 1, z) }))));
    const { mono } = await finishAsync();
    const [near, far] = [between(mono, 0, 0.2), between(mono, 0.5, 0.7)];
    expect(outcomes).toEqual(["played", "played", "too-far"]);
    expect(rms(far)).toBeLessThan(0.12 * rms(near));
    expect(brightness(far)).toBeLessThan(0.6 * brightness(near));
    expect(peak(between(mono, 1))).toBeLessThan(1e-6);
});

test("distances follow unitsPerMeter", async () => {
    const { step } = await openStudioAsync({ ...tones(), unitsPerMeter: 100 });
    const outcomes = [2000, 20_000].map((z) => outcomeOf(step({ surface: "low", position: vector(0, 1, z) })));
    expect(outcomes).toEqual(["played", "too-far"]);
});

test("a loop follows its node, goes virtual out of range, returns, and ends by its handle", async () => {
    const { world, foley, runTo, finishAsync } = await openStudioAsync({ ...tones(), seconds: 3 });
    const machine = world.addNode("machine", vector(-2, 1, -1));
    const hum = foley.play("hum", { at: machine, loop: true });
    runTo(0.5);
    machine.position.x = 50;
    runTo(1.5);
    expect([hum.isPlaying, foley.voices.length]).toEqual([true, 0]);
    machine.position.x = 2;
    runTo(2.5);
    expect(foley.voices).toEqual([hum]);
    hum.stop(0.2);
    const { left, right, mono } = await finishAsync();
    expect(rms(between(left, 0.1, 0.5))).toBeGreaterThan(4 * rms(between(right, 0.1, 0.5)));
    expect(peak(between(mono, 0.6, 1.5))).toBeLessThan(1e-6);
    expect(rms(between(right, 1.7, 2.5))).toBeGreaterThan(4 * rms(between(left, 1.7, 2.5)));
    expect(steepest(between(right, 1.4))).toBeLessThan(1.2 * steepest(between(right, 1.7, 1.8)));
    expect(lastSound(mono)).toBeCloseTo(2.7, 1);
    expect(hum.isPlaying).toBe(false);
});

test("loops over the budget wait, the nearest sound, and a disposed node frees its voice", async () => {
    const { world, foley, runTo } = await openStudioAsync({ ...tones(), maxVoices: 2 });
    const nodes = [6, 4, 1].map((z) => world.addNode("machine", vector(0, 1, z)));
    const hums = nodes.map((at) => foley.play("hum", { at, loop: true }));
    runTo(0.2);
    expect(hums.map((hum) => foley.voices.includes(hum))).toEqual([false, true, true]);
    nodes[2].dispose();
    runTo(0.3);
    expect(hums.map((hum) => foley.voices.includes(hum))).toEqual([true, true, false]);
    expect(hums.map(({ isPlaying }) => isPlaying)).toEqual([true, true, false]);
});

test("a background sound keeps its stereo, and is the same wherever the listener is", async () => {
    const database = { sounds: { wind: { clips: ["wind.wav"] } } };
    const files = { "wind.wav": signals.toWav(tone(1, 200), tone(1, 700)) };
    const { world, foley, runTo, finishAsync } = await openStudioAsync({ database, files });
    foley.play("Wind", { loop: true, volume: 0.5 });
    runTo(1);
    world.camera.position.x = 1000;
    const { left, right } = await finishAsync();
    for (const from of [0.2, 1.3]) {
        expect(levelAt(between(left, from, from + 0.5), 200)).toBeCloseTo(0.15, 2);
        expect(heardIn(between(right, from, from + 0.5))).toEqual([700]);
    }
});

describe.each([
    ["a step", ({ step }) => step({ surface: "low" })],
    ["a one-shot at a place", ({ foley }) => foley.play("hum", { at: vector(0, 1, 0) })],
    ["a loop on a node", ({ foley, world }) => foley.play("hum", { at: world.camera, loop: true })],
    ["the background", ({ foley }) => foley.play("hum", { loop: true })],
])("%s", (_, start) => {
    async function render(before, midway = {}) {
        const studio = await openStudioAsync({ ...tones(), seconds: 1 });
        Object.assign(studio.foley, before);
        start(studio);
        studio.runTo(0.3);
        Object.assign(studio.foley, midway);
        return (await studio.finishAsync()).mono;
    }

    test("is digital silence at volume 0 or paused", async () => {
        expect(peak(between(await render({}), 0.45))).toBeGreaterThan(0.01);
        expect(peak(await render({ volume: 0 }))).toBe(0);
        expect(peak(await render({ paused: true }))).toBe(0);
        expect(peak(between(await render({}, { volume: 0 }), 0.45))).toBe(0);
        expect(peak(between(await render({}, { paused: true }), 0.35))).toBe(0);
    });

    test("follows volume and playbackRate while it plays", async () => {
        const mono = await render({}, { volume: 0.5, playbackRate: 1.5 });
        expect(levelAt(between(mono, 0.45, 0.65), 300) / levelAt(between(mono, 0.1, 0.3), 200)).toBeCloseTo(0.5, 1);
    });
});

test("a named one-shot goes on after a pause from where it was", async () => {
    const { foley, runTo, finishAsync } = await openStudioAsync(tones());
    foley.play("hum");
    runTo(0.4);
    foley.paused = true;
    runTo(1);
    foley.paused = false;
    expect(lastSound((await finishAsync()).mono)).toBeCloseTo(1.6, 1);
});

test("numbers that are not finite never reach the graph", async () => {
    const { world, foley, step, errors, finishAsync } = await openStudioAsync(tones());
    for (const bad of [NaN, Infinity, -Infinity]) {
        step({ surface: "mid", position: vector(bad, 0, 0) });
        foley.play("hum", { volume: bad });
        const hum = foley.play("hum", { at: world.addNode("lost", vector(0, bad, 0)), loop: true });
        hum.pitch = hum.volume = bad;
        Object.assign(foley, { volume: bad, playbackRate: bad });
    }
    step({ surface: "high", speed: NaN });
    const { mono } = await finishAsync(() => (world.camera.position.x = world.time > 1.5 ? NaN : 0));
    expect(mono.every(Number.isFinite)).toBe(true);
    expect(heardIn(between(mono, 0.1, 0.6))).toEqual([1900]);
    expect(errors.map(({ message }) => message)).toEqual([
        "Foley's volume must be a finite number.",
        "Foley's playbackRate must be a finite number.",
    ]);
});

test.each([false, true])("HRTF tells front from back and left from right (right-handed: %s)", async (rightHanded) => {
    const database = { steps: [{ clips: ["burst.wav"] }] };
    const setup = { database, files: { "burst.wav": noise(0.2) }, hrtf: true, world: { rightHanded } };
    const { context, step, runTo, finishAsync } = await openStudioAsync(setup);
    // Babylon may have turned the context's listener any way.
    context.listener.forwardX.value = 1;
    context.listener.forwardZ.value = 0;
    const places = [vector(0, 1, 1), vector(0, 1, -3), vector(rightHanded ? 2 : -2, 1, -1)];
    places.forEach((position, turn) => (runTo(turn / 2), step({ position })));
    const { left, right, mono } = await finishAsync();
    // The outer ear shades what comes from behind, from 3 to 6 kHz.
    const presence = (from) =>
        rms(Float32Array.from({ length: 30 }, (_, i) => levelAt(between(mono, from, from + 0.2), 3000 + 100 * i)));
    expect(presence(0)).toBeGreaterThan(1.15 * presence(0.5));
    expect(rms(between(left, 1, 1.2))).toBeGreaterThan(2 * rms(between(right, 1, 1.2)));
});

describe("a collapse of crates", () => {
    async function collapse(count) {
        const studio = await openStudioAsync({ seconds: 2.5 });
        const { world, foley } = studio;
        SetSurface(world.addFloor().transformNode, "stone");
        for (let index = 0; index < count; index++) {
            const cell = vector((index % 8) - 3.5, Math.floor(index / 64) + 1, (Math.floor(index / 8) % 8) + 2);
            const crate = world.addBox("crate", cube(0.4), cell.scale(0.75), { rotation: euler(index, 2 * index, 0) });
            SetSurface(crate.transformNode, "wood");
        }
        const feet = new FootstepBehavior({ mode: "interval", interval: 0.3 });
        feet.desiredSpeed = 1.5;
        world.addNode("player", vector(0, 0, -3)).addBehavior(feet);
        let mostVoices = 0;
        const stepVoices = new Map();
        const audio = await studio.finishAsync(() => {
            mostVoices = Math.max(mostVoices, foley.voices.length);
            for (const voice of foley.voices.filter(({ clip }) => clip.includes("step"))) {
                stepVoices.set(voice, stepVoices.get(voice) ?? { endsAt: voice.playback.endsAt });
                stepVoices.get(voice).lastSeen = world.time;
            }
        });
        const cutSteps = [...stepVoices.values()].filter(
            ({ endsAt, lastSeen }) => Math.min(endsAt, 2.5) - lastSeen > 0.02,
        );
        return { ...studio, ...audio, mostVoices, cutSteps };
    }

    test("stays within maxVoices and full scale, is louder than a few, and cuts no step", async () => {
        const [few, many] = [await collapse(5), await collapse(500)];
        expect(many.mostVoices).toBe(32);
        expect(Math.max(peak(many.left), peak(many.right))).toBeLessThan(0.98);
        expect(rms(many.mono)).toBeGreaterThan(2 * rms(few.mono));
        const outcomesOf = (kind) => many.events.filter((event) => event.kind === kind).map(outcomeOf);
        expect(new Set(outcomesOf("hit"))).toEqual(new Set(["played", "merged", "limit"]));
        expect(outcomesOf("step").length).toBeGreaterThanOrEqual(7);
        expect(new Set(outcomesOf("step"))).toEqual(new Set(["played"]));
        expect(many.cutSteps).toEqual([]);
        // Rounding off the rare peak is inaudible; a mix that lives in the limiter would be distorted.
        expect(many.left.filter((sample) => Math.abs(sample) > 0.7).length / many.left.length).toBeLessThan(0.005);
    });
});
