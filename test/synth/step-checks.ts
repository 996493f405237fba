// What holds for the built-in steps on every surface. `npm test` checks a sample, and the matrix checks all.
import { SYNTH_SAMPLE_RATE } from "../../src/sound/synth/take.js";
import { builtIn, centroid, decay, mean, peak, recipeOf, render, typical } from "./measure.js";

export const SURFACES = Object.keys(builtIn.surfaces);
export const SEEDS = [1, 2, 3, 4, 5, 6];

/** Decibels of the energy of twelve takes that lies in each of four bands, then in each of four stretches of time. */
export function shapeOf(recipe, firstSeed = 1) {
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

export const distance = (shape, other) => peak(shape.map((level, part) => level - other[part]));

export function checkStepsOn(surface) {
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
}
