// The built-in walks, as the library renders them, against the octave spectra of recorded walks.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

import { mean, RATE } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { spectrum } from "../synth/measure.js";

const STEPS = 12;
/** Seconds from step to step. */
const PACE = 0.55;
/** Decibels under the total, where the table stops. */
const FLOOR = -30;

const [header, ...rows] = readFileSync(resolve(process.env.FOLEY_DATA, "recordings/octaves.tsv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
const OCTAVES = header.slice(2).map(Number);
const SETS = rows.map(([surface, , ...levels]) => ({ surface, levels: levels.map(Number) }));
const SURFACES = [...new Set(SETS.map(({ surface }) => surface))];

/** Gives the walk's energy, in decibels, between two frequencies in hertz. */
async function measureWalkAsync(surface, state) {
    const { step, runTo, finishAsync, errors } = await openStudioAsync({ seconds: STEPS * PACE + 0.8, fps: 20 });
    for (let index = 0; index < STEPS; index++) {
        runTo(index * PACE);
        step({ surface, state });
    }
    const magnitudes = spectrum((await finishAsync()).mono);
    expect(errors).toEqual([]);
    const binAt = (hertz) => Math.round((2 * hertz * magnitudes.length) / RATE);
    return (from = 0, to = RATE / 2) =>
        10 * Math.log10(magnitudes.subarray(binAt(from), binAt(to)).reduce((sum, value) => sum + value ** 2, 0));
}

describe.each(["walk", undefined])("with the state %s", (state) => {
    const walks = new Map();
    beforeAll(async () => {
        for (const surface of SURFACES) {
            walks.set(surface, await measureWalkAsync(surface, state));
        }
    }, 120_000);

    test.each(SURFACES)("a walk on %s is within 4 dB of the nearest set of recordings", (surface) => {
        const energy = walks.get(surface);
        const octaves = OCTAVES.map((hertz) =>
            Math.max(FLOOR, energy(hertz / Math.SQRT2, hertz * Math.SQRT2) - energy()),
        );
        const distances = SETS.filter((set) => set.surface === surface).map(({ levels }) =>
            Math.sqrt(mean(levels.map((level, octave) => (level - octaves[octave]) ** 2))),
        );
        expect(Math.min(...distances)).toBeLessThanOrEqual(4);
    });

    test("the walks lie within 10 dB of one another above 350 Hz", () => {
        const levels = [...walks.values()].map((energy) => energy(350));
        expect(levels).toHaveLength(11);
        expect(Math.max(...levels) - Math.min(...levels)).toBeLessThanOrEqual(10);
    });
});
