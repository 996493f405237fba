// The figures by which a rendered strike is compared with real ones.
import { between, envelope, mean, peak, RATE } from "../support/signals.js";
import { spectrum } from "../synth/measure.js";

const { log10, log2, max, min } = Math;

/** Samples in a spectrum: three quarters of a second. */
const SIZE = 32_768;
const binOf = (hertz) => Math.round((hertz * SIZE) / RATE);
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The power at each frequency up to 16 kHz. */
function powersOf(samples) {
    const padded = new Float32Array(SIZE);
    padded.set(samples);
    return spectrum(padded)
        .slice(0, binOf(16_000))
        .map((magnitude) => magnitude ** 2);
}

/** Decibels by which the three strongest peaks over 300 Hz stand above the median around them, on average. */
function linesOf(powers) {
    const unused = powers.slice().fill(0, 0, binOf(300));
    return mean(
        [1, 2, 3].map(() => {
            const top = unused.indexOf(peak(unused));
            unused.fill(0, top - binOf(80), top + binOf(80));
            const reach = max(binOf(150), top >> 3);
            const around = powers.slice(top - reach, top + reach).sort();
            return 10 * log10(powers[top] / around[around.length >> 1]);
        }),
    );
}

/**
 * Of the half second from the attack: `centre`, the mean pitch of its power over 80 Hz, in hertz; `bass`, its share
 * under 250 Hz, in decibels; and the `lines` of its tail, from 20 to 270 ms.
 */
export function describeStrike(samples) {
    const levels = envelope(samples, 0.005);
    const loudest = peak(levels);
    const start = 0.005 * (levels.findIndex((level) => level > loudest / 10) - 1);
    const strike = between(samples, max(0, start), start + 0.5);
    const powers = powersOf(strike);
    const heard = powers.slice().fill(0, 0, binOf(80));
    const tail = between(strike, 0.02, 0.27).map(
        (sample, index, { length }) => sample * min(1, index / (0.004 * RATE), (length - index) / (0.02 * RATE)),
    );
    return {
        centre: 2 ** (sum(heard.map((power, bin) => power && power * log2((bin * RATE) / SIZE))) / sum(heard)),
        bass: 10 * log10(sum(powers.subarray(0, binOf(250))) / sum(powers)),
        lines: linesOf(powersOf(tail)),
    };
}
