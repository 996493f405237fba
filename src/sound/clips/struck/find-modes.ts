// Each clear peak of the spectrum is fitted with the decaying sine that takes most energy out of the strike.
import type { Samples, Work } from "../../synth/take.js";
import { spectrumOf } from "../../synth/spectrum.js";
import type { IMode } from "../../synth/strike.js";

const { PI, abs, ceil, cos, exp, hypot, max, min, round, sin } = Math;

const MOST_MODES = 32;
/** Hertz between which modes are looked for. */
const LOWEST = 60;
const HIGHEST = 17_000;
/** A peak has this many times the median power around it. The peaks of plain noise reach about 12. */
const LEAST_PROMINENCE = 16;
/** The share of the strongest peak's power under which a peak is left in the blow. */
const FAINTEST = 0.0001;
/** Peaks closer than this share of their frequency are one mode. */
const LEAST_GAP = 0.015;
/** Cycles in which a mode falls to 1/e. With fewer it has no pitch. */
const FEWEST_CYCLES = 2;
/** The natural logarithm of a mode's least fall within the strike, 26 dB. A hum must not ring on after it. */
const LEAST_FALL = 3;
/** Samples summed into one value while a mode is fitted. */
const BLOCK = 32;

/** A complex amplitude: of the cosine, and of the sine. */
type Phasor = [cosine: number, sine: number];

/** Returns the modes, strongest first, and subtracts them from `strike`. */
export function* extractModes(strike: Samples, sampleRate: number): Work<IMode[]> {
    const modes: IMode[] = [];
    for (const peak of yield* findPeaks(strike, sampleRate)) {
        const { frequency, decay } = fitMode(strike, sampleRate, peak);
        if (frequency > FEWEST_CYCLES * decay) {
            const level = subtract(strike, (2 * PI * frequency) / sampleRate, decay / sampleRate);
            modes.push({ frequency, decay, level });
        }
        yield;
    }
    return modes;
}

/** Hertz of the peaks that stand clear of their surroundings, strongest first. */
function* findPeaks(strike: Samples, sampleRate: number): Work<number[]> {
    const { real, imaginary } = yield* spectrumOf(strike, max(strike.length, sampleRate / 4));
    const binHertz = sampleRate / real.length;
    const bins = round(min(HIGHEST, 0.45 * sampleRate) / binHertz);
    const powers = real.slice(0, bins).map((value, bin) => value ** 2 + imaginary[bin] ** 2);
    const lowest = ceil(LOWEST / binHertz);
    const faintest = FAINTEST * powers.subarray(lowest).reduce((most, power) => max(most, power), 0);
    const peaks: number[] = [];
    for (let bin = lowest; bin < bins; bin++) {
        const power = powers[bin];
        const around = (reach: number): Float64Array => powers.subarray(max(0, bin - reach), bin + reach + 1);
        const isTop = power > faintest && power > powers[bin - 1] && power >= powers[bin + 1];
        if (isTop && around(ceil(LEAST_GAP * bin)).every((other) => other <= power)) {
            const surroundings = around(round(max(200 / binHertz, bin / 5)));
            if (surroundings.filter((other) => other * LEAST_PROMINENCE < power).length > surroundings.length / 2) {
                peaks.push(bin);
            }
            yield;
        }
    }
    peaks.sort((a, b) => powers[b] - powers[a]);
    return peaks.slice(0, MOST_MODES).map((bin) => bin * binHertz);
}

/** Climbs from the peak at `hertz` to the best frequency and decay, in steps that shrink. */
function fitMode(strike: Samples, sampleRate: number, hertz: number): Omit<IMode, "level"> {
    const blocks = shiftDown(strike, (2 * PI * hertz) / sampleRate);
    const blockSeconds = BLOCK / sampleRate;
    const slowest = (LEAST_FALL * sampleRate) / strike.length;
    let best = { offset: 0, decay: slowest, energy: 0 };
    const attempt = (offset: number, decay: number): void => {
        const energy = energyAlong(blocks, offset * blockSeconds, decay * blockSeconds);
        if (energy > best.energy && decay >= slowest && abs(offset) < 2 * PI * max(4, LEAST_GAP * hertz)) {
            best = { offset, decay, energy };
        }
    };
    for (let decay = slowest; decay < max(600, 2 * slowest); decay *= 2) {
        attempt(0, decay);
    }
    for (let step = 0.6; step > 0.01; step *= 0.6) {
        for (const sign of [1, -1]) {
            attempt(best.offset + sign * step * best.decay, best.decay);
            attempt(best.offset, best.decay * exp(sign * step));
        }
    }
    return { frequency: hertz + best.offset / (2 * PI), decay: best.decay };
}

/** What lies near `turn` radians per sample, as one phasor for each block. */
function shiftDown(samples: Samples, turn: number): Phasor[] {
    const blocks: Phasor[] = [];
    const [stepCosine, stepSine] = [cos(turn), sin(turn)];
    let cosine = 1;
    let sine = 0;
    for (let start = 0; start < samples.length; start += BLOCK) {
        let x = 0;
        let y = 0;
        for (let index = start, end = min(samples.length, start + BLOCK); index < end; index++) {
            x += samples[index] * cosine;
            y += samples[index] * sine;
            const next = cosine * stepCosine - sine * stepSine;
            sine = sine * stepCosine + cosine * stepSine;
            cosine = next;
        }
        blocks.push([x, y]);
    }
    return blocks;
}

/** In proportion to the energy of `blocks` in a sine that turns and decays by so much in each block. */
function energyAlong(blocks: readonly Phasor[], turn: number, decay: number): number {
    const [stepCosine, stepSine] = [exp(-decay) * cos(turn), exp(-decay) * sin(turn)];
    let x = 0;
    let y = 0;
    // Horner's rule, from the last block that is not lost in the decay.
    for (let index = min(blocks.length, ceil(8 / decay)) - 1; index >= 0; index--) {
        const next = x * stepCosine - y * stepSine + blocks[index][0];
        y = y * stepCosine + x * stepSine + blocks[index][1];
        x = next;
    }
    return ((x * x + y * y) * (1 - exp(-2 * decay))) / (1 - exp(-2 * decay * blocks.length));
}

/** Takes out the sine that turns and decays by so much in each sample, and returns its amplitude. */
function subtract(samples: Samples, turn: number, decay: number): number {
    const length = min(samples.length, ceil(10 / decay));
    const [cosines, sines] = [new Float64Array(length).fill(1), new Float64Array(length)];
    const [stepCosine, stepSine] = [exp(-decay) * cos(turn), exp(-decay) * sin(turn)];
    for (let index = 1; index < length; index++) {
        cosines[index] = cosines[index - 1] * stepCosine - sines[index - 1] * stepSine;
        sines[index] = sines[index - 1] * stepCosine + cosines[index - 1] * stepSine;
    }
    return hypot(subtractShape(samples, cosines), subtractShape(samples, sines));
}

/** Takes out as much of `shape` as `samples` hold, and returns how much that was. */
function subtractShape(samples: Samples, shape: Float64Array): number {
    let shared = 0;
    let energy = 0;
    for (let index = 0; index < shape.length; index++) {
        shared += samples[index] * shape[index];
        energy += shape[index] * shape[index];
    }
    const amount = shared / energy;
    for (let index = 0; index < shape.length; index++) {
        samples[index] -= amount * shape[index];
    }
    return amount;
}
