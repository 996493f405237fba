import {
    builtIn,
    centroid,
    decay,
    decibels,
    envelope,
    peak,
    recipeOf,
    render,
    typical,
    withoutBass,
} from "./measure.js";

const TABLES = ["steps", "hits", "slides", "rolls"];

const recipesIn = (table) => builtIn[table].flatMap((row) => row.clips.map((clip) => clip.synth));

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

describe.each(["wood", "stone"])("on %s", (surface) => {
    test.each([
        ["states", "run"],
        ["states", "land"],
        ["strikers", "boot"],
        ["strikers", "barefoot"],
        ["strikers", "paw"],
        ["strikers", "hoof"],
        ["conditions", "wet"],
    ])("%s: %s differs from a walk in dry shoes by 15 percent in decay or brightness", (key, name) => {
        const walk = recipeOf("steps", surface);
        const changed = { ...walk, ...builtIn[key][name].synth };
        const ratios = [decay, centroid].map((measure) => typical(changed, measure) / typical(walk, measure));
        expect(Math.max(...ratios.flatMap((ratio) => [ratio, 1 / ratio]))).toBeGreaterThan(1.15);
    });
});
