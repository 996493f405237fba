import fc from "fast-check";

import { completeRecipe, RECIPE_MODELS, RECIPE_PARAMETERS } from "../../src/core/recipe.js";
import { synthesise } from "../../src/sound/synth/synthesise.js";
import { SYNTH_SAMPLE_RATE } from "../../src/sound/synth/take.js";
import { centroid, decay, mean, peak, render, typical } from "./measure.js";

const parameters = Object.entries(RECIPE_PARAMETERS);
const values = parameters.map(([name, { min, max }]) => [
    name,
    fc.oneof(
        fc.constantFrom(min, max),
        fc.integer({ min: 0, max: 1000 }).map((step) => min + (max - min) * (step / 1000) ** 2),
    ),
]);
const recipes = fc.record(
    { model: fc.constantFrom(...RECIPE_MODELS), ...Object.fromEntries(values) },
    { requiredKeys: ["model"] },
);

test("any recipe in range gives finite samples under full scale, with no offset and silent ends", () => {
    const isClean = (recipe, seed) => {
        const samples = render(recipe, seed);
        expect(peak(samples)).toBeLessThan(1);
        expect(Math.abs(mean(samples))).toBeLessThan(0.001);
        expect(Math.abs(samples[0])).toBe(0);
        expect(peak(samples.subarray(-4))).toBeLessThan(0.01);
    };
    fc.assert(fc.property(recipes, fc.integer(), isClean), { seed: 1, numRuns: 200 });
});

describe.each(RECIPE_MODELS)("a %s", (model) => {
    test("is the same for one seed and differs for another", () => {
        const bytes = (seed) => Buffer.from(render({ model }, seed).buffer);
        expect(bytes(5).equals(bytes(5))).toBe(true);
        expect(bytes(5).equals(bytes(6))).toBe(false);
    });

    test("is the same when its work is interleaved with another's", () => {
        const [work, other] = [1, 2].map((seed) => synthesise(completeRecipe({ model }), seed));
        let pauses = 0;
        let result = work.next();
        for (; !result.done; result = work.next()) {
            other.next();
            pauses++;
        }
        expect(pauses).toBeGreaterThan(5);
        expect(Buffer.from(result.value.buffer).equals(Buffer.from(render({ model }, 1).buffer))).toBe(true);
    });

    test("with every level at zero is silence", () => {
        expect(peak(render({ model, ring: 0, noise: 0, thump: 0, grains: 0 }, 1))).toBe(0);
    });
});

test.each(["hit", "step"])("a %s has its attack in the first 3 ms", (model) => {
    const attack = (samples) => peak(samples.subarray(0, 0.003 * SYNTH_SAMPLE_RATE)) / peak(samples);
    expect(typical({ model }, attack)).toBeGreaterThan(0.5);
});

test.each(parameters)("%s changes the sound", (name, { min, max }) => {
    const changes = (model) => {
        const body =
            name === "resonance" ? { form: "bar", frequency: 650, ratio: 1, size: 0.4, lossFactor: 0.001 } : undefined;
        const [low, high] = [min, max].map((value) =>
            render({ model, bubbles: 0.1, shards: 0.1, sole: 0.1, [name]: value }, 1, body),
        );
        return low.some((value, index) => Math.abs(value - high[index]) > 0.01);
    };
    expect(RECIPE_MODELS.some(changes)).toBe(true);
});

test("a longer contact is duller", () => {
    const brightness = (contactTime) => typical({ model: "hit", grains: 0, contactTime }, centroid);
    expect(brightness(0.003)).toBeLessThan(0.6 * brightness(0.0001));
});

test("less damping rings for longer", () => {
    const length = (damping) => typical({ model: "hit", grains: 0, lossFactor: 0, damping }, decay);
    expect(length(10)).toBeGreaterThan(3 * length(50));
});
