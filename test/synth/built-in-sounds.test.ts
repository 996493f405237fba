import { SYNTH_SAMPLE_RATE } from "../../src/sound/synth/synthesise.js";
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

const SURFACES = Object.keys(builtIn.surfaces);
const SEEDS = [1, 2, 3, 4, 5, 6];

/** Decibels of the energy of twelve takes that lies in each of four bands, then in each of four stretches of time. */
function shapeOf(recipe, firstSeed = 1) {
    const [low, middle, high] = [200, 1000, 4000].map(
        (hertz) => 1 - Math.exp((-2 * Math.PI * hertz) / SYNTH_SAMPLE_RATE),
    );
    const [early, later, late] = [0.025, 0.06, 0.12].map((seconds) => seconds * SYNTH_SAMPLE_RATE);
    const parts = new Float64Array(8);
    for (let seed = firstSeed; seed < firstSeed + 12; seed++) {
        const samples = render(recipe, seed);
        let [underLow, underMiddle, underHigh] = [0, 0, 0];
        for (let index = 0; index < samples.length; index++) {
            const value = samples[index];
            underLow += low * (value - underLow);
            underMiddle += middle * (value - underMiddle);
            underHigh += high * (value - underHigh);
            parts[0] += underLow ** 2;
            parts[1] += (underMiddle - underLow) ** 2;
            parts[2] += (underHigh - underMiddle) ** 2;
            parts[3] += (value - underHigh) ** 2;
            parts[index < early ? 4 : index < later ? 5 : index < late ? 6 : 7] += value ** 2;
        }
    }
    const total = parts[4] + parts[5] + parts[6] + parts[7];
    // A part that is 30 dB down is too faint to tell two sounds apart.
    return parts.map((energy) => 10 * Math.log10(energy / total + 0.001));
}

const distance = (shape, other) => peak(shape.map((level, part) => level - other[part]));

test("walks on any two surfaces differ by 2 dB in some band or stretch of time", () => {
    const shapes = SURFACES.map((surface) => shapeOf(recipeOf("steps", surface)));
    const alike = SURFACES.flatMap((surface, index) =>
        SURFACES.slice(0, index)
            .filter((_, other) => distance(shapes[index], shapes[other]) < 2)
            .map((other) => [surface, other]),
    );
    expect(alike).toEqual([]);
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

describe.each([undefined, ...SURFACES])("steps on %s", (surface) => {
    test("differ by striker, gait and wetness, by 2 dB in shape or 15 percent in decay or brightness", () => {
        const recipe = recipeOf("steps", surface);
        const walk = shapeOf(recipe);
        const least = Math.max(2, distance(walk, shapeOf(recipe, 13)));
        const { boot, barefoot, paw, hoof } = builtIn.strikers;
        const { run, land } = builtIn.states;
        const { wet } = builtIn.conditions;
        const changes = { boot, barefoot, paw, hoof, run, land, ...(surface === "water" ? {} : { wet }) };
        const isAlike = (changed) =>
            distance(walk, shapeOf(changed)) <= least &&
            [decay, centroid].every(
                (measure) => Math.abs(Math.log(typical(changed, measure) / typical(recipe, measure))) < Math.log(1.15),
            );
        const alike = Object.keys(changes).filter((name) => isAlike({ ...recipe, ...changes[name].synth }));
        expect(alike).toEqual([]);
    });

    test("have no offset, click or overshoot in any state, under any striker, wet or dry", () => {
        let recipes = [recipeOf("steps", surface)];
        // These have rows of their own, so they never change a surface's step.
        const apart = ["wade", "swim", "bullet", "foliage"];
        for (const group of [builtIn.states, builtIn.strikers, { dry: {}, ...builtIn.conditions }]) {
            const changes = Object.keys(group).flatMap((name) => (apart.includes(name) ? [] : [group[name].synth]));
            recipes = recipes.flatMap((recipe) => changes.map((synth) => ({ ...recipe, ...synth })));
        }
        expect(recipes).toHaveLength(70);
        recipes.forEach((recipe, index) => {
            const samples = render(recipe, SEEDS[(index + Math.floor(index / 6)) % 6]);
            expect(peak(samples)).toBeLessThan(1);
            expect(Math.abs(mean(samples))).toBeLessThan(0.0001);
            expect(Math.abs(samples[0])).toBe(0);
            expect(peak(samples.subarray(-44))).toBeLessThan(0.001);
        });
    });
});
