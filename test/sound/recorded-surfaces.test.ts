import { Logger } from "@babylonjs/core/Misc/logger.js";

import { CreateFoleyAsync, FoleyDatabase, SetSurface } from "../../src/index.js";
import { finishNow } from "../../src/sound/clips/blocks.js";
import { runJob as analyse } from "../../src/sound/clips/struck/run-job.js";
import { fetchedAsync, wholeEntryAsync } from "../support/bundle.js";
import { box, place } from "../support/props.js";
import { between, levelAt, noise, peak, RATE, rms, signal, tone } from "../support/signals.js";
import { correlation, figuresOf } from "../support/strikes.js";
import { openStudioAsync } from "../support/studio.js";
import { vector, World } from "../support/world.js";

// Faults met while Foley is created are logged too, and these tests cause them on purpose.
Logger.LogLevels = Logger.ErrorLogLevel;

/** Hertz, and decay per second. */
const MODES = [
    [620, 9],
    [1710, 14],
    [3350, 25],
];
const click = noise(0.7, (time) => 0.3 * Math.exp(-300 * time));
const CHIME = signal(0.7, (time) =>
    MODES.reduce(
        (sum, [hertz, decay]) => sum + 0.2 * Math.exp(-decay * time) * Math.sin(2 * Math.PI * hertz * time),
        0,
    ),
).map((sample, index) => sample + click[index]);
let dull = 0;
const THUD = noise(0.3, (time) => 2 * Math.exp(-45 * time)).map((sample) => (dull += 0.06 * (sample - dull)));

const join = (...pieces) => Float32Array.from(pieces.flatMap((piece) => [...piece]));
const partsOf = (samples) => finishNow(analyse({ channels: [samples.slice()], sampleRate: RATE }))[0];
const databaseOf = (recording, hits = []) => ({
    surfaces: { metal: { recording }, hammer: { hardness: 1 }, mallet: { hardness: 0.2 } },
    hits: [{ surface: "hammer", silent: true }, { surface: "mallet", silent: true }, ...hits],
});
const HIT = { kind: "hit", surface: "metal", striker: "hammer", speed: 8, size: 0.4, position: vector(0, 1, 0) };

/** Triggers each touch in a second of its own. */
async function playAsync(file, touches, database = databaseOf("strike.wav")) {
    const files = { "strike.wav": file, "own.wav": tone(0.3, 1000) };
    const studio = await openStudioAsync({ seconds: touches.length, fps: 10, database, files, builtInSounds: true });
    touches.forEach((touch, second) => {
        studio.runTo(second);
        studio.foley.trigger({ ...HIT, ...touch });
    });
    const { mono } = await studio.finishAsync();
    return { ...studio, takes: touches.map((_, second) => between(mono, second, second + 1)) };
}

/** How many times stronger `samples` are within 1% of `hertz` than a quarter lower and higher. */
function lineAt(samples, hertz) {
    const near = (centre) => rms([0.99, 0.995, 1, 1.005, 1.01].map((ratio) => levelAt(samples, centre * ratio)));
    return near(hertz) / Math.max(near(0.75 * hertz), near(1.25 * hertz));
}

test.each([
    ["alone", CHIME],
    [
        "after a quiet lead-in",
        join(
            noise(0.4, () => 0.003),
            CHIME,
        ),
    ],
    [
        "among weaker strikes",
        join(
            THUD.map((sample) => 0.2 * sample),
            CHIME,
            THUD.map((sample) => 0.3 * sample),
        ),
    ],
])("the modes of a strike are found %s", (_, file) => {
    const modes = partsOf(file)
        .modes.slice(0, 3)
        .sort((a, b) => a.frequency - b.frequency);
    MODES.forEach(([hertz, decay], index) => {
        expect(modes[index].frequency / hertz).toBeCloseTo(1, 2);
        expect(modes[index].decay / decay).toBeCloseTo(1, 1);
    });
});

test.each([
    ["a chime", CHIME],
    ["a thud", THUD],
])("hits made from %s are near it, and each differs", async (_, file) => {
    const { takes, errors } = await playAsync(file, [{}, {}, {}]);
    const real = figuresOf(file);
    takes.forEach((take, index) => {
        const { centre, decay } = figuresOf(take);
        expect(Math.abs(Math.log2(centre / real.centre))).toBeLessThan(0.6);
        expect(Math.abs(Math.log(decay / real.decay))).toBeLessThan(Math.log(1.6));
        expect(index > 0 ? correlation(take, takes[index - 1]) : 0).toBeLessThan(0.95);
    });
    expect(errors).toEqual([]);
});

test("hits, shots and steps ring at the recorded modes, which another surface lacks", async () => {
    const touches = [{ surface: "stone" }, {}, {}, { striker: "bullet" }, { kind: "step", striker: "shoe" }];
    const [stone, ...takes] = (await playAsync(CHIME, touches)).takes;
    expect(lineAt(stone, 1710)).toBeLessThan(3);
    for (const take of takes) {
        expect(Math.min(lineAt(take, 620), lineAt(take, 1710))).toBeGreaterThan(4);
    }
});

test.each(["slide", "roll"])("a %s rings at the recorded modes", async (kind) => {
    const setup = { database: databaseOf("strike.wav"), files: { "strike.wav": CHIME }, builtInSounds: true };
    const { foley, finishAsync } = await openStudioAsync(setup);
    foley.startContact({ ...HIT, kind, speed: 3, striker: "metal" });
    const { mono } = await finishAsync();
    expect(Math.min(lineAt(mono, 620), lineAt(mono, 1710))).toBeGreaterThan(3);
});

test("it has the recorded pitch at the recorded size, and is lower at twice that", async () => {
    const database = databaseOf({ url: "strike.wav", size: 0.1 });
    const [own, twice] = (await playAsync(CHIME, [{ size: 0.1 }, { size: 0.2 }], database)).takes;
    expect(lineAt(own, 1710)).toBeGreaterThan(4);
    expect(lineAt(twice, 1710 * 2 ** -0.7)).toBeGreaterThan(4);
});

test("a slow blow is quieter, and a soft one duller", async () => {
    // Each hit has another balance of modes, so three are averaged.
    const thriceAsync = async (touch) => (await playAsync(CHIME, [touch, touch, touch])).takes;
    const treble = (takes) => rms(takes.map((take) => levelAt(take, 3350) / levelAt(take, 620)));
    const firm = await thriceAsync({});
    expect(rms((await thriceAsync({ speed: 0.5 })).map(peak))).toBeLessThan(0.3 * rms(firm.map(peak)));
    expect(treble(await thriceAsync({ striker: "mallet" }))).toBeLessThan(0.5 * treble(firm));
});

test("a dropped body of a dotted child surface rings at its parent's modes, lower when it is larger", async () => {
    const pitches = [];
    for (const side of [0.3, 0.6]) {
        const setup = { database: databaseOf("strike.wav"), files: { "strike.wav": CHIME }, builtInSounds: true };
        const { world, events, finishAsync } = await openStudioAsync({ ...setup, seconds: 1 });
        SetSurface(world.addFloor().transformNode, "hammer");
        place(world, box(side, side, side), { surface: "metal.bell", mass: 1, drop: 0.5 });
        const { mono } = await finishAsync();
        const { pitch } = events[0].sounds.find(({ clip }) => clip?.includes("metal"));
        expect(lineAt(mono, 620 * pitch)).toBeGreaterThan(4);
        pitches.push(pitch);
    }
    expect(Math.log2(pitches[0] / pitches[1])).toBeGreaterThan(0.4);
    expect(Math.log2(pitches[0] / pitches[1])).toBeLessThan(1.3);
});

test("a row of the game's own wins", async () => {
    const database = databaseOf("strike.wav", [{ surface: "metal", clips: ["own.wav"] }]);
    const [take] = (await playAsync(CHIME, [{}], database)).takes;
    expect(levelAt(take, 1000)).toBeGreaterThan(20 * levelAt(take, 620));
});

test.each([
    ["missing", undefined, /404/],
    ["silent", new Float32Array(RATE), /is silent/],
    ["steady noise", noise(1), /holds no strike/],
    ["a tone between silences", join(new Float32Array(5000), tone(0.5), new Float32Array(9000)), /holds no strike/],
])("a recording that is %s gets one error, and the surface keeps its sound", async (_, file, message) => {
    const { takes, errors } = await playAsync(file, [{ size: 1 }]);
    const before = await playAsync(file, [{ size: 1 }], databaseOf(undefined));
    expect(errors.map((error) => error.message)).toEqual([expect.stringMatching(message)]);
    expect(peak(takes[0])).toBeGreaterThan(0.02);
    expect(correlation(takes[0], before.takes[0])).toBeCloseTo(1, 3);
});

test.each([
    ["loads", CHIME],
    ["is missing", undefined],
    ["holds no strike", noise(1)],
])("events are the same with and without audio if the recording %s", async (_, file) => {
    const touches = [{ size: 1 }, { kind: "step", striker: "boot" }, { striker: "bullet", mass: 40 }];
    const { events } = await playAsync(file, touches);
    const world = new World();
    const deaf = await CreateFoleyAsync(world.scene, { databases: [databaseOf("strike.wav")] });
    const soundsOf = ({ sounds }) => sounds.map(({ clip, volume, pitch }) => ({ clip, volume, pitch }));
    expect(touches.map((touch) => soundsOf(deaf.trigger({ ...HIT, ...touch })))).toEqual(events.map(soundsOf));
    expect(events[0].sounds[0].pitch).toBeCloseTo(0.4 ** 0.7);
    world.dispose();
});

test.each([
    [{ size: 1 }, /recording\.url.*missing/],
    [{ url: "a.wav", size: 0 }, /recording\.size/],
    ["knock{1..3}.wav", /one recording/],
    [3, /a path in quotes/],
])("the recording %j is refused", (recording, message) => {
    expect(() => new FoleyDatabase(databaseOf(recording))).toThrow(message);
});

test("a game fetches none of the code for it until a database asks", async () => {
    const ownOf = (chunks) => chunks.flatMap(({ sources }) => sources).filter((path) => path.includes("/struck/"));
    expect(ownOf(await wholeEntryAsync())).not.toEqual([]);
    expect(ownOf(await fetchedAsync("CreateFoleyAsync", "FootstepBehavior", "FoleyDatabase"))).toEqual([]);
});
