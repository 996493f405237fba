import { readFileSync } from "node:fs";

import { completeRecipe } from "../../src/core/recipe.js";
import { finishNow } from "../../src/sound/clips/blocks.js";
import { FoleyDatabase } from "../../src/sound/database/database.js";
import { spectrumOf } from "../../src/sound/synth/spectrum.js";
import { synthesise } from "../../src/sound/synth/synthesise.js";
import { SYNTH_SAMPLE_RATE } from "../../src/sound/synth/take.js";

const { PI, abs, log10, max, sqrt } = Math;

export const builtIn = new FoleyDatabase(readFileSync("assets/built-in.foley.json", "utf8")).json;

/** Whether a row is a surface's ordinary sound, or the neutral one. */
export const isPlain = (row) => !row.state && !row.striker && !row.condition && !row.silent;

export function recipeOf(table, surface) {
    return builtIn[table].find((row) => row.surface === surface && isPlain(row)).clips[0].synth;
}

export function render(recipe, seed, resonator?) {
    return finishNow(synthesise(completeRecipe(recipe), seed, resonator));
}

/** The median of `measure` over seven takes. */
export function typical(recipe, measure) {
    return [1, 2, 3, 4, 5, 6, 7].map((seed) => measure(render(recipe, seed))).sort((a, b) => a - b)[3];
}

export const peak = (samples) => samples.reduce((most, value) => max(most, abs(value)), 0);

export const mean = (samples) => samples.reduce((sum, value) => sum + value, 0) / samples.length;

export const decibels = (amplitude) => 20 * log10(amplitude);

/** Falls by 6 dB an octave under 200 Hz. */
export function withoutBass(samples) {
    const share = (2 * PI * 200) / SYNTH_SAMPLE_RATE;
    let bass = 0;
    return samples.map((value) => value - (bass += share * (value - bass)));
}

/** The RMS of the `seconds` that end at each sample. */
export function envelope(samples, seconds) {
    const width = Math.round(seconds * SYNTH_SAMPLE_RATE);
    let sum = 0;
    return samples.map((value, index) => {
        sum += value ** 2 - (index < width ? 0 : samples[index - width] ** 2);
        return sqrt(max(0, sum) / width);
    });
}

/** Milliseconds from the peak of a 10 ms RMS envelope until it stays 40 dB down. */
export function decay(samples) {
    const levels = envelope(samples, 0.01);
    const top = peak(levels);
    return (1000 * (levels.findLastIndex((level) => level > top / 100) - levels.indexOf(top))) / SYNTH_SAMPLE_RATE;
}

/** Magnitudes at even steps from 0 Hz up to half the sample rate. */
export function spectrum(samples) {
    const { real, imaginary } = finishNow(spectrumOf(samples, samples.length));
    return real.subarray(0, real.length / 2).map((value, bin) => sqrt(value ** 2 + imaginary[bin] ** 2));
}

/** Hertz at the centre of the spectrum, weighted by magnitude. */
export function centroid(samples) {
    const magnitudes = spectrum(samples);
    const hertzPerBin = SYNTH_SAMPLE_RATE / 2 / magnitudes.length;
    return (mean(magnitudes.map((value, bin) => value * bin)) / mean(magnitudes)) * hertzPerBin;
}
