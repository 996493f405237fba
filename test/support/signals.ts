// Made-up recordings, and measurements of rendered audio. Times are in seconds.
import { createRandom } from "./random.js";

export const RATE = 44100;
const { abs, cos, exp, floor, hypot, max, min, round, sin, sqrt, PI } = Math;

export const signal = (seconds, at) => Float32Array.from({ length: round(seconds * RATE) }, (_, i) => at(i / RATE));
export const tone = (seconds, hertz = 440, level = 0.3) => signal(seconds, (t) => level * sin(2 * PI * hertz * t));

export function noise(seconds, level: (time: number) => number = () => 0.3, seed = "noise") {
    const random = createRandom(seed);
    return signal(seconds, (time) => level(time) * random.between(-1, 1));
}

/** A burst of noise that dies away, after `delay` of silence. */
export const knock = (delay = 0, seed = "knock") =>
    noise(delay + 0.15, (time) => (time < delay ? 0 : 0.4 * exp((delay - time) * 40)), seed);

/** A 32-bit float WAV file of one or two channels. */
export const toWav = (...channels) => toWavAt(RATE, ...channels);

/** The same, at `rate` samples per second. */
export function toWavAt(rate, ...channels) {
    const bytes = Buffer.alloc(44 + 4 * channels.length * channels[0].length);
    bytes.write("RIFF    WAVEfmt ");
    bytes.writeUInt32LE(bytes.length - 8, 4);
    bytes.writeUInt32LE(16, 16);
    bytes.writeUInt16LE(3, 20);
    bytes.writeUInt16LE(channels.length, 22);
    bytes.writeUInt32LE(rate, 24);
    bytes.writeUInt32LE(4 * channels.length * rate, 28);
    bytes.writeUInt16LE(4 * channels.length, 32);
    bytes.writeUInt16LE(32, 34);
    bytes.write("data", 36);
    bytes.writeUInt32LE(bytes.length - 44, 40);
    channels.forEach((samples, channel) =>
        samples.forEach((sample, index) => bytes.writeFloatLE(sample, 44 + 4 * (index * channels.length + channel))),
    );
    return bytes;
}

export const between = (samples, from = 0, to = Infinity) =>
    samples.subarray(max(0, round(from * RATE)), min(samples.length, round(to * RATE)));
export const peak = (samples) => samples.reduce((most, sample) => max(most, abs(sample)), 0);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const rms = (samples) => sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
export const decibels = (ratio) => 20 * Math.log10(ratio);

/** The largest change from one sample to the next: a click is one that is far larger than the rest. */
export const steepest = (samples) => peak(samples.subarray(1).map((sample, index) => sample - samples[index]));

export function envelope(samples, window = 0.01) {
    const length = floor(samples.length / RATE / window);
    return Float32Array.from({ length }, (_, step) => rms(between(samples, step * window, (step + 1) * window)));
}

/** When the samples first reach `share` of their peak. */
export function onset(samples, share = 0.1) {
    const threshold = share * peak(samples);
    return samples.findIndex((sample) => abs(sample) >= threshold) / RATE;
}

/** When the samples last exceed `level`. */
export const lastSound = (samples, level = 1e-4) => samples.findLastIndex((sample) => abs(sample) > level) / RATE;

/** Hertz: the frequency of the sine that is as steep as these samples, for their level. It rises with brightness. */
export function brightness(samples) {
    const slope = rms(samples.subarray(1).map((sample, index) => sample - samples[index])) / rms(samples);
    return (RATE * Math.asin(slope / 2)) / PI;
}

/** The amplitude of one frequency. */
export function levelAt(samples, hertz) {
    let real = 0;
    let imaginary = 0;
    samples.forEach((sample, index) => {
        const windowed = sample * (1 - cos((2 * PI * index) / samples.length));
        real += windowed * cos((2 * PI * hertz * index) / RATE);
        imaginary += windowed * sin((2 * PI * hertz * index) / RATE);
    });
    return (2 * hypot(real, imaginary)) / samples.length;
}

/** The highest autocorrelation of the envelope, less its mean, at lags `from` to `to`. */
export function strongestRepeat(samples, from, to, window = 0.01) {
    const levels = envelope(samples, window);
    const average = mean(levels);
    const centred = levels.map((level) => level - average);
    const at = (lag) => mean(centred.subarray(lag).map((level, index) => level * centred[index]));
    const lags = Array.from({ length: round((to - from) / window) + 1 }, (_, step) => round(from / window) + step);
    return max(...lags.map(at)) / at(0);
}
