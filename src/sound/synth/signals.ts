import type { ITake, Samples } from "./take.js";
import { FADE_OUT, SYNTH_SAMPLE_RATE, toSamples } from "./take.js";

const { PI, abs, cos, exp, imul, log, min, sin, sqrt, tan } = Math;

const RADIANS_PER_HERTZ = (2 * PI) / SYNTH_SAMPLE_RATE;
/** Hertz: filters and oscillators are kept under this, clear of the Nyquist frequency. */
export const HIGHEST = 18000;
/** The amplitude at which a tone is dropped, against parts whose levels are about 1. */
const INAUDIBLE = 0.0001;
/** Brings a 32-bit integer to unit RMS. */
const NOISE_SCALE = 8.0655e-10;

/** A band of frequencies. */
export interface IBand {
    /** Hertz at the centre. */
    readonly frequency: number;
    /** The centre over the width. */
    readonly quality: number;
}

/** Adds a sine that starts at `time` seconds and decays at `decay` per second. */
export function addTone(samples: Samples, time: number, frequency: number, decay: number, level: number): void {
    if (abs(level) <= INAUDIBLE || frequency > HIGHEST) {
        return;
    }
    const start = toSamples(time);
    const end = min(samples.length, start + toSamples(min(FADE_OUT, log(abs(level) / INAUDIBLE)) / decay));
    const radius = exp(-decay / SYNTH_SAMPLE_RATE);
    const feedback = 2 * radius * cos(frequency * RADIANS_PER_HERTZ);
    const loss = radius * radius;
    let previous = 0;
    let value = level * radius * sin(frequency * RADIANS_PER_HERTZ);
    for (let index = start + 1; index < end; index++) {
        samples[index] += value;
        const next = feedback * value - loss * previous;
        previous = value;
        value = next;
    }
}

/** Adds a decaying sine whose pitch climbs by the share `rise` while it fades, as a bubble's does near the surface. */
export function addChirp(
    samples: Samples,
    time: number,
    frequency: number,
    decay: number,
    level: number,
    rise: number,
): void {
    const start = toSamples(time);
    const length = toSamples(5 / decay);
    const end = min(samples.length, start + length);
    const radius = exp(-decay / SYNTH_SAMPLE_RATE);
    // The oscillator is stable while `turn` is under 2.
    let turn = min(2 * sin((min(frequency, HIGHEST) * RADIANS_PER_HERTZ) / 2), 1.5 / (1 + rise));
    const climb = (turn * rise) / length;
    let sine = 0;
    let cosine = 1;
    for (let index = start; index < end; index++) {
        samples[index] += level * sine;
        sine += turn * cosine;
        cosine -= turn * sine;
        turn += climb;
        level *= radius;
    }
}

/** A band-pass that gives white noise out at the RMS at which it went in: input gain and two feedback terms. */
function bandPass({ frequency, quality }: IBand): readonly [number, number, number] {
    const warped = tan((min(frequency, HIGHEST) * RADIANS_PER_HERTZ) / 2);
    const scale = 1 / (1 + warped / quality + warped * warped);
    return [
        sqrt((warped / quality) * scale),
        2 * (1 - warped * warped) * scale,
        (1 - warped / quality + warped * warped) * scale,
    ];
}

/**
 * Adds noise in `band`, of RMS `level`, that swells for about `attack` seconds and decays at `decay` per second.
 * It is filtered twice, because the skirts of a single band-pass are heard as hiss over a low thud.
 */
export function addBurst(
    { samples, random }: ITake,
    time: number,
    band: IBand,
    attack: number,
    decay: number,
    level: number,
): void {
    let noise = (random.next() * 4294967296) | 0;
    if (level <= INAUDIBLE) {
        return;
    }
    const start = toSamples(time);
    const end = min(samples.length, start + toSamples(attack + FADE_OUT / decay));
    const [gain, feedback, loss] = bandPass(band);
    const fall = exp(-decay / SYNTH_SAMPLE_RATE);
    const swell = 1 - exp(-2 / (1 + attack * SYNTH_SAMPLE_RATE));
    let target = level * NOISE_SCALE * gain ** 3 * 1.4;
    let envelope = 0;
    let first1 = 0;
    let first2 = 0;
    let second1 = 0;
    let second2 = 0;
    for (let index = start; index < end; index++) {
        noise = (imul(noise, 1664525) + 1013904223) | 0;
        envelope += swell * (target - envelope);
        target *= fall;
        const first = noise * envelope - loss * first2 + feedback * first1;
        const second = first - first2 - loss * second2 + feedback * second1;
        samples[index] += second - second2;
        first2 = first1;
        first1 = first;
        second2 = second1;
        second1 = second;
    }
}

/** Adds what `band` lets through of `drive`. White noise of unit RMS comes out at an RMS of `level`. */
export function addResonance(samples: Samples, drive: Samples, band: IBand, level: number): void {
    const [gain, feedback, loss] = bandPass(band);
    const scale = gain * level;
    let last = 0;
    let beforeLast = 0;
    for (let index = 0; index < samples.length; index++) {
        const value = drive[index] - loss * beforeLast + feedback * last;
        samples[index] += scale * (value - beforeLast);
        beforeLast = last;
        last = value;
    }
}

/** Adds white noise whose RMS glides from `from` at `start` to `to` at `end`, both in samples. */
export function addNoise({ samples, random }: ITake, start: number, end: number, from: number, to: number): void {
    let noise = (random.next() * 4294967296) | 0;
    let level = from * NOISE_SCALE;
    const glide = ((to - from) * NOISE_SCALE) / (end - start);
    const stop = min(end, samples.length);
    for (let index = start; index < stop; index++) {
        noise = (imul(noise, 1664525) + 1013904223) | 0;
        samples[index] += noise * level;
        level += glide;
    }
}

/** Dulls `samples` by 6 dB an octave above `cutoff` hertz. */
export function lowPass(samples: Samples, cutoff: number): void {
    const share = 1 - exp(-cutoff * RADIANS_PER_HERTZ);
    let value = 0;
    for (let index = 0; index < samples.length; index++) {
        samples[index] = value += share * (samples[index] - value);
    }
}
