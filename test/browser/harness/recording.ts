import { writeFileSync } from "node:fs";

import { toWavAt } from "../../support/signals.js";

const WINDOW_SECONDS = 0.02;

/** Captured stereo sound. Times are seconds on the AudioContext's clock. */
export class Recording {
    constructor(sampleRate, left, right) {
        Object.assign(this, { sampleRate, left, right });
    }

    /** The RMS of both channels. */
    level(from, to) {
        const [first, end] = [from, to].map((time) => Math.round(time * this.sampleRate));
        if (first < 0 || end <= first || end > this.left.length) {
            throw new RangeError(`${from} to ${to} s is not within the recording`);
        }
        let energy = 0;
        for (let index = first; index < end; index++) {
            energy += this.left[index] ** 2 + this.right[index] ** 2;
        }
        return Math.sqrt(energy / (2 * (end - first)));
    }

    /** The level of each 20 ms. */
    envelope(from, to) {
        return Array.from({ length: Math.floor((to - from) / WINDOW_SECONDS) }, (_, index) => {
            const time = from + index * WINDOW_SECONDS;
            return { time, level: this.level(time, time + WINDOW_SECONDS) };
        });
    }

    /** When each pulse starts: a rise to within 20 dB of the loudest, after at least 80 ms below that. */
    pulses(from, to) {
        const envelope = this.envelope(from, to);
        const threshold = Math.max(...envelope.map(({ level }) => level)) / 10;
        const loud = envelope.filter(({ level }) => level > threshold).map(({ time }) => time);
        return loud.filter((time, index) => index === 0 || time - loud[index - 1] > 0.08 + WINDOW_SECONDS / 2);
    }

    /** The same for pulses of unlike loudness, as on many surfaces: a rise over -60 dB, and 12 dB over the last 100 ms. */
    onsets(from, to) {
        const before = Math.round(0.1 / WINDOW_SECONDS);
        const envelope = this.envelope(from - (before + 1) * WINDOW_SECONDS, to);
        // An attack may straddle two windows, so the one just before is left out.
        const background = (index) =>
            Math.max(...envelope.slice(index - before - 1, index - 1).map(({ level }) => level));
        const rises = envelope.filter(
            ({ level }, index) => index > before && level > Math.max(1e-3, 4 * background(index)),
        );
        return rises.filter(({ time }, index) => !(time - rises[index - 1]?.time < 0.05)).map(({ time }) => time);
    }

    /** Writes a 32-bit float WAV. */
    save(path) {
        writeFileSync(path, toWavAt(this.sampleRate, this.left, this.right));
    }
}
