import { OfflineAudioContext } from "node-web-audio-api";

import { CreateFoleyAsync } from "../../src/index.js";
import { between, lastSound, levelAt, peak, RATE, rms, steepest, tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector, World } from "../support/world.js";

const HERTZ = { steps: 200, props: 700, sounds: 1900 };
const SETUP = {
    database: {
        steps: [{ clips: ["steps.wav"] }],
        hits: [{ clips: ["props.wav"] }],
        sounds: { hum: { clips: ["sounds.wav"] } },
    },
    files: Object.fromEntries(Object.entries(HERTZ).map(([name, hertz]) => [`${name}.wav`, tone(1, hertz, 0.2)])),
};

/** Starts a second of each category's tone, and returns the outcomes of the step and the hit. */
function playAll({ foley, step }) {
    foley.play("hum");
    return [step(), step({ kind: "hit" })].map(({ sounds }) => sounds[0].outcome);
}
const levelsIn = (samples, from, to) => Object.values(HERTZ).map((hertz) => levelAt(between(samples, from, to), hertz));
const heardIn = (samples, from, to) => Object.keys(HERTZ).filter((_, i) => levelsIn(samples, from, to)[i] > 0.005);

describe.each(Object.keys(HERTZ))("the category %s", (name) => {
    test("has a volume that multiplies the master's, on sounds under way, and on no other category", async () => {
        const studio = await openStudioAsync({ ...SETUP, seconds: 1 });
        playAll(studio);
        studio.runTo(0.4);
        // No frame follows, as in an options menu over a stopped scene.
        studio.foley.category(name.toUpperCase()).volume = 0.5;
        studio.foley.volume = 0.5;
        const { mono } = await studio.renderAsync();
        const before = levelsIn(mono, 0.1, 0.3);
        expect(levelsIn(mono, 0.6, 0.8).map((level, index) => level / before[index])).toEqual(
            Object.keys(HERTZ).map((other) => expect.closeTo(other === name ? 0.25 : 0.5, 2)),
        );
    });

    test("pauses alone, and only what the game played by name goes on afterwards", async () => {
        const studio = await openStudioAsync(SETUP);
        const others = Object.keys(HERTZ).filter((other) => other !== name);
        playAll(studio);
        studio.runTo(0.2);
        studio.foley.category(name).paused = true;
        studio.runTo(0.6);
        studio.foley.category(name).paused = false;
        const { mono } = await studio.finishAsync();
        expect(heardIn(mono, 0.3, 0.5)).toEqual(others);
        expect(heardIn(mono, 0.7, 0.9)).toEqual(name === "sounds" ? Object.keys(HERTZ) : others);
        expect(lastSound(mono)).toBeCloseTo(name === "sounds" ? 1.4 : 1, 1);
    });

    test("goes to its own destination, and the rest to the main one", async () => {
        const audioContext = new OfflineAudioContext(2, RATE / 2, RATE);
        const merger = audioContext.createChannelMerger(2);
        merger.connect(audioContext.destination);
        const [toLeft, toRight] = [0, 1].map((channel) => {
            const gain = audioContext.createGain();
            gain.connect(merger, 0, channel);
            return gain;
        });
        const categories = { [name.toUpperCase()]: { destination: toRight } };
        const studio = await openStudioAsync({ ...SETUP, seconds: 0.5, audioContext, destination: toLeft, categories });
        playAll(studio);
        const { left, right } = await studio.finishAsync();
        expect(heardIn(right, 0.1, 0.4)).toEqual([name]);
        expect(heardIn(left, 0.1, 0.4)).toEqual(Object.keys(HERTZ).filter((other) => other !== name));
    });
});

test("a row's own category takes its sounds out of the usual one", async () => {
    const sounds = { hum: { clips: ["sounds.wav"], category: "Ambience" } };
    const studio = await openStudioAsync({ ...SETUP, database: { ...SETUP.database, sounds }, seconds: 1 });
    studio.foley.category("sounds").volume = 0;
    playAll(studio);
    studio.runTo(0.5);
    studio.foley.category("ambience").volume = 0;
    const { mono } = await studio.finishAsync();
    expect(heardIn(mono, 0.1, 0.4)).toEqual(["steps", "props", "sounds"]);
    expect(heardIn(mono, 0.7, 0.9)).toEqual(["steps", "props"]);
});

test("a one-shot of a muted or paused category is silent, and takes no voice", async () => {
    const studio = await openStudioAsync({ ...SETUP, seconds: 0.5 });
    studio.foley.category("steps").volume = 0;
    studio.foley.category("props").paused = true;
    expect(playAll(studio)).toEqual(["silent", "silent"]);
    expect(studio.foley.voices).toHaveLength(1);
    expect(heardIn((await studio.finishAsync()).mono, 0, 0.5)).toEqual(["sounds"]);
});

test("a category's pause outlasts Foley's, and all its loops return at once without a frame", async () => {
    const { foley, runTo, renderAsync } = await openStudioAsync({ ...SETUP, seconds: 1 });
    foley.paused = foley.category("sounds").paused = true;
    Array.from({ length: 20 }, () => foley.play("hum", { loop: true, volume: 0.1 }));
    foley.paused = false;
    runTo(0.5);
    foley.category("sounds").paused = false;
    expect(foley.voices).toHaveLength(20);
    const { mono } = await renderAsync();
    expect([peak(between(mono, 0, 0.49)), heardIn(mono, 0.6, 0.9)]).toEqual([0, ["sounds"]]);
});

describe("a voice that is fading out", () => {
    /** A loop fades from 0.2 s to 1.8 s; `act` comes at 0.5 s. */
    async function fadeAsync(act) {
        const studio = await openStudioAsync(SETUP);
        const hum = studio.foley.play("hum", { loop: true });
        studio.runTo(0.2);
        hum.stop(1.6);
        studio.runTo(0.5);
        act(studio);
        return (await studio.finishAsync()).mono;
    }

    test.each([
        ["Foley's pause, for good", ({ foley, runTo }) => ((foley.paused = true), runTo(0.8), (foley.paused = false))],
        ["its category's pause", ({ foley }) => (foley.category("sounds").paused = true)],
        ["a master volume of 0", ({ foley }) => (foley.volume = 0)],
        ["a category volume of 0", ({ foley }) => (foley.category("sounds").volume = 0)],
        ["Foley's disposal", ({ foley }) => foley.dispose()],
    ])("is silenced without a click by %s", async (_, act) => {
        const mono = await fadeAsync(act);
        expect(rms(between(mono, 0.4, 0.5))).toBeGreaterThan(0.05);
        expect(peak(between(mono, 0.55))).toBe(0);
        expect(steepest(between(mono, 0.45))).toBeLessThan(steepest(between(mono, 0.1, 0.2)));
    });

    test("follows the volume down and up again, and ends on time", async () => {
        const plain = await fadeAsync(() => {});
        const changed = await fadeAsync(({ foley, runTo }) => ((foley.volume = 0.25), runTo(1), (foley.volume = 1)));
        const ratioAt = (from) => rms(between(changed, from, from + 0.2)) / rms(between(plain, from, from + 0.2));
        expect([0.25, 0.7, 1.2].map(ratioAt)).toEqual([1, 0.25, 1].map((ratio) => expect.closeTo(ratio, 2)));
        expect(lastSound(changed)).toBeCloseTo(1.8, 1);
    });
});

describe("without audio", () => {
    let world;
    beforeEach(() => (world = new World()));
    afterEach(() => world.dispose());
    const nodeOf = () => new OfflineAudioContext(2, 128, RATE).createGain();

    test("a category keeps its settings, and reports a volume that is no number", async () => {
        const foley = await CreateFoleyAsync(world.scene);
        const errors = [];
        foley.onErrorObservable.add(({ message }) => errors.push(message));
        Object.assign(foley.category(" Ambience"), { volume: 0.3, paused: true });
        foley.category("ambience").volume = NaN;
        const { volume, paused } = foley.category("AMBIENCE");
        expect([volume, paused]).toEqual([0.3, true]);
        expect(errors).toEqual(['The "ambience" category\'s volume must be a finite number.']);
    });

    test.each([
        [() => ({ outBus: nodeOf() }), "outBus must be a bus"],
        [() => ({ outBus: Promise.resolve() }), "outBus must be a bus"],
        [() => ({ categories: { steps: { outBus: "effects" } } }), "categories.steps: outBus must be a bus"],
        [() => ({ categories: { steps: nodeOf() } }), "categories.steps must be { outBus } or { destination }"],
        [() => ({ categories: ["steps"] }), "categories must be an object"],
        [() => ({ destination: {} }), "destination must be a Web Audio node"],
        [() => ({ destination: nodeOf(), categories: { steps: { destination: nodeOf() } } }), "one audio context"],
        [() => ({ listeners: [vector()] }), "listeners must be an array of nodes"],
    ])("wrong option %# is refused", async (options, message) => {
        await expect(CreateFoleyAsync(world.scene, options())).rejects.toThrow(message);
    });
});
