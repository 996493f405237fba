import { SYNTH_SAMPLE_RATE } from "../../src/sound/synth/take.js";
import {
    builtIn,
    centroid,
    decay,
    decibels,
    envelope,
    isPlain,
    mean,
    peak,
    recipeOf,
    render,
    typical,
    withoutBass,
} from "./measure.js";
import { checkStepsOn, SEEDS } from "./step-checks.js";

const TABLES = ["steps", "hits", "slides", "rolls"];

const recipesIn = (table) => builtIn[table].flatMap((row) => row.clips?.map((clip) => clip.synth) ?? []);

describe.each(TABLES)("%s", (table) => {
    test.each([undefined, "wood", "stone", "metal", "gravel"])("have a recipe of their own kind for %s", (surface) => {
        expect(`${recipeOf(table, surface).model}s`).toBe(table);
    });

    test("are equally loud to within 3 dB, with the bass that the ear misses left out", () => {
        const seconds = table === "steps" || table === "hits" ? 0.1 : 1;
        const loudness = (samples) => decibels(peak(envelope(withoutBass(samples), seconds)));
        const levels = recipesIn(table).map((recipe) => loudness(render(recipe, 1)));
        expect(Math.max(...levels) - Math.min(...levels)).toBeLessThan(3);
    });
});

test.each(["slides", "rolls"])("%s stay within 9 dB from start to end", (table) => {
    for (const recipe of recipesIn(table)) {
        const levels = envelope(render(recipe, 1), 0.2).filter((_, index) => index > 9000 && index % 441 === 0);
        expect(decibels(Math.max(...levels) / Math.min(...levels))).toBeLessThan(9);
    }
});

// The ranges are the medians of sets of real recordings: decay in milliseconds, centroid in hertz.
test.each([
    // Of the two sets on wood, the short one is all bass, so only the other gives a centroid.
    ["steps", "wood", [46, 190], [1657, 1657]],
    ["steps", "stone", [43, 203], [730, 1706]],
    ["steps", "metal", [165, 165], [1995, 1995]],
    ["steps", "carpet", [66, 66], [1624, 1624]],
    ["steps", "grass", [114, 114], [1306, 1306]],
    ["steps", "sand", [190, 190], [2662, 2662]],
    ["steps", "snow", [134, 154], [1646, 3137]],
    ["steps", "water", [794, 794], [3882, 3882]],
    ["hits", "wood", [70, 156], [324, 607]],
    ["hits", "stone", [176, 565], [3060, 3424]],
    ["hits", "metal", [155, 490], [1458, 3608]],
    ["hits", "gravel", [240, 240], [6533, 7841]],
])("%s on %s are within a factor of two of recordings in decay and brightness", (table, surface, decays, centroids) => {
    for (const [measure, [low, high]] of [
        [decay, decays],
        [centroid, centroids],
    ]) {
        const value = typical(recipeOf(table, surface), measure);
        expect(value).toBeGreaterThan(low / 2);
        expect(value).toBeLessThan(high * 2);
    }
});

test("rows, states, strikers and conditions never set the same parameter", () => {
    const changes = (key) => Object.values(builtIn[key]).map((settings) => settings.synth ?? {});
    const owners = [TABLES.flatMap(recipesIn), changes("states"), changes("strikers"), changes("conditions")];
    const names = owners.flatMap((recipes) => [...new Set(recipes.flatMap(Object.keys))]);
    expect(names).toEqual([...new Set(names)]);
});

test("no walk is 4 dB from the middle one at its row's volume", () => {
    const levels = builtIn.steps
        .filter(isPlain)
        .map(({ volume = 1, clips }) =>
            decibels(
                volume * mean(SEEDS.map((seed) => peak(envelope(withoutBass(render(clips[0].synth, seed)), 0.2)))),
            ),
        );
    const middle = levels.toSorted((a, b) => a - b)[levels.length >> 1];
    expect(peak(levels.map((level) => level - middle))).toBeLessThan(4);
});

test.each(["mud", "snow"])("a foot is heard lifting from %s, once it has sunk in", (surface) => {
    const recipe = recipeOf("steps", surface);
    const lateLevel = (samples) => decibels(peak(envelope(samples.subarray(0.18 * SYNTH_SAMPLE_RATE), 0.05)));
    expect(typical(recipe, lateLevel) - typical({ ...recipe, lift: 0 }, lateLevel)).toBeGreaterThan(3);
});

const recipeIn = (table, state, surface) =>
    builtIn[table].find((row) => row.state === state && row.surface === surface).clips.at(-1).synth;

test.each(["glass", "stone"])("the pieces of broken %s are heard landing", (surface) => {
    const levelFrom = (samples, seconds) =>
        decibels(peak(envelope(samples.subarray(seconds * SYNTH_SAMPLE_RATE), 0.05)));
    const fall = (samples) => levelFrom(samples, 0) - levelFrom(samples, 0.45);
    expect(typical(recipeIn("hits", "break", surface), fall)).toBeLessThan(17);
});

// The ranges are those of recordings, in hertz.
test.each([
    ["hinge", undefined, [3610, 6894]],
    ["slider", undefined, [1637, 4360]],
])("a %s is as bright as recorded ones", (state, surface, [low, high]) => {
    const hertz = typical(recipeIn("slides", state, surface), centroid);
    expect(hertz).toBeGreaterThan(low);
    expect(hertz).toBeLessThan(high);
});

describe.each(["wood", "gravel"])("steps on %s", checkStepsOn);
