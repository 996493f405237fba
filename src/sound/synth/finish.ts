import { softClip } from "./soft-clip.js";
import type { Samples, Work } from "./take.js";
import { SYNTH_SAMPLE_RATE, toSamples } from "./take.js";

const { PI, abs, ceil, exp, max, min, sqrt } = Math;

/** Samples over which energy is summed at a time: 10 ms. */
const BLOCK = 441;
/** Samples: long enough to leave no step, too short to blunt an attack. */
const FADE_IN = 6;
const FADE_OUT_SECONDS = 0.008;
/** The share of the loudest block's energy, -60 dB, under which the tail is cut. */
const SILENCE = 1e-6;
const CEILING = 0.95;
/** One-pole high-passes: the first takes out what is too low to hear, the second stands for the ear's loss of bass. */
const SUBSONIC_SHARE = 1 - exp((-2 * PI * 25) / SYNTH_SAMPLE_RATE);
const BASS_SHARE = 1 - exp((-2 * PI * 200) / SYNTH_SAMPLE_RATE);

/** How loud a clip is made. */
export interface ILoudness {
    /** The ear-weighted RMS of its loudest stretch. */
    readonly level: number;
    /** Seconds in that stretch. */
    readonly window: number;
    /** The highest sample, for a click too short to reach `level`. Without it, peaks are bent instead. */
    readonly peak?: number;
}

/** Makes a clip of raw samples: as loud as asked, cut where it has died away, with no offset and silent ends. */
export function* finish(raw: Samples, loudness: ILoudness): Work<Samples> {
    const energies = removeSubsonicsAndMeasure(raw);
    yield;
    const threshold = SILENCE * max(...energies);
    let blocks = energies.length;
    while (blocks > 2 && energies[blocks - 2] <= threshold && energies[blocks - 1] <= threshold) {
        blocks--;
    }
    const samples = raw.slice(0, blocks * BLOCK);
    const level = loudestLevel(energies, ceil(toSamples(loudness.window) / BLOCK));
    const most = loudness.peak ? loudness.peak / samples.reduce((top, value) => max(top, abs(value)), 0) : Infinity;
    amplify(samples, level > 0 ? min(most, loudness.level / level) : 0);
    yield;
    fadeAndCentre(samples);
    return samples;
}

/** Returns the ear-weighted energy of each block. */
function removeSubsonicsAndMeasure(samples: Samples): number[] {
    const energies: number[] = [];
    let subsonic = 0;
    let bass = 0;
    for (let start = 0; start < samples.length; start += BLOCK) {
        const end = min(samples.length, start + BLOCK);
        let energy = 0;
        for (let index = start; index < end; index++) {
            subsonic += SUBSONIC_SHARE * (samples[index] - subsonic);
            const value = (samples[index] -= subsonic);
            bass += BASS_SHARE * (value - bass);
            energy += (value - bass) * (value - bass);
        }
        energies.push(energy);
    }
    return energies;
}

function loudestLevel(energies: readonly number[], blocks: number): number {
    let loudest = 0;
    let sum = 0;
    for (let index = 0; index < energies.length; index++) {
        sum += energies[index] - (index < blocks ? 0 : energies[index - blocks]);
        loudest = max(loudest, sum);
    }
    return sqrt(loudest / (blocks * BLOCK));
}

function amplify(samples: Samples, gain: number): void {
    for (let index = 0; index < samples.length; index++) {
        samples[index] = softClip(samples[index] * gain, CEILING);
    }
}

/** Fades both ends, and takes the offset that remains out of what lies between them. */
function fadeAndCentre(samples: Samples): void {
    const last = samples.length - 1;
    const fadeOut = toSamples(FADE_OUT_SECONDS);
    for (let index = 0; index < FADE_IN; index++) {
        samples[index] *= index / FADE_IN;
    }
    for (let index = 0; index < fadeOut; index++) {
        samples[last - index] *= index / fadeOut;
    }
    let sum = 0;
    for (let index = 0; index <= last; index++) {
        sum += samples[index];
    }
    // The correction is a parabola, which is zero at both ends.
    const scale = (6 * sum) / (last * (last * last - 1));
    for (let index = 1; index < last; index++) {
        samples[index] -= scale * index * (last - index);
    }
}
