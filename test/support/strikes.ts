// Plain figures of a strike, by which a made hit is held against the recording that it was made from.
import { finishNow } from "../../src/sound/clips/blocks.js";
import { spectrumOf } from "../../src/sound/synth/spectrum.js";
import { envelope, peak, RATE } from "./signals.js";

const STEP = 0.005;

/** The loudest strike, from just before its attack until the next strike or 0.5 s. */
export function loudestStrike(samples) {
    const levels = [...envelope(samples, STEP)];
    const top = levels.indexOf(peak(levels));
    let first = top;
    while (first > Math.max(0, top - 8) && levels[first - 1] > levels[top] / 10) {
        first--;
    }
    const isNew = (at) => levels[at] > Math.max(2.83 * peak(levels.slice(at - 6, at - 1)), levels[top] / 17);
    let end = top + 16;
    while (end < Math.min(levels.length, first + 100) && !isNew(end)) {
        end++;
    }
    const window = Math.round(STEP * RATE);
    return samples.subarray(Math.max(0, first - 1) * window, (end - 1) * window);
}

/** `centre`: hertz, the mean by octaves of its energy from 80 Hz to 16 kHz. `decay`: seconds from 1% of that energy until 25 dB of it are spent. */
export function figuresOf(samples) {
    const strike = loudestStrike(samples);
    const { real, imaginary } = finishNow(spectrumOf(strike, RATE / 2));
    let [power, octaves] = [0, 0];
    for (let bin = Math.ceil((80 * real.length) / RATE); bin < (16000 * real.length) / RATE; bin++) {
        power += real[bin] ** 2 + imaginary[bin] ** 2;
        octaves += (real[bin] ** 2 + imaginary[bin] ** 2) * Math.log2((bin * RATE) / real.length);
    }
    const total = strike.reduce((sum, sample) => sum + sample ** 2, 0);
    const timeOf = (share) => {
        let spent = 0;
        return strike.findIndex((sample) => (spent += sample ** 2) >= share * total) / RATE;
    };
    return { centre: 2 ** (octaves / power), decay: timeOf(1 - 10 ** -2.5) - timeOf(0.01) };
}

/** The greatest likeness of two waveforms, from 0 to 1, with either up to 2 ms late. */
export function correlation(first, second) {
    const dot = (a, b, lag = 0) => a.reduce((sum, sample, index) => sum + sample * (b[index + lag] ?? 0), 0);
    const [a, b] = [first, second].map((samples) => samples.subarray(0, 0.25 * RATE));
    const likenesses = Array.from({ length: 177 }, (_, lag) => dot(a, b, lag - 88));
    return peak(likenesses) / Math.sqrt(dot(a, a) * dot(b, b));
}
