import type { Samples, Work } from "../synth/take.js";
import { inBlocks } from "./blocks.js";
import type { Channels } from "./samples.js";

/** Two sides are out of phase when their covariance is under this share of their mean variance: mono would lose 6 dB. */
const OUT_OF_PHASE = -0.5;

/** Makes one or two channels of any number, in place: finite, and in phase so that a mix to mono is heard. */
export function* mixToStereo(recorded: readonly Samples[]): Work<Channels> {
    for (const samples of recorded) {
        yield* inBlocks(samples.length, (from, to) => {
            for (let index = from; index < to; index++) {
                samples[index] = Number.isFinite(samples[index]) ? samples[index] : 0;
            }
        });
    }
    const [left, right, ...others] = recorded;
    if (!right) {
        return [left];
    }
    // After left and right come the centre (but not in quad), the LFE (from 5.1 up, and dropped), then the surrounds.
    const centre = recorded.length === 4 ? undefined : others.shift();
    if (centre) {
        yield* addTo(left, centre, Math.SQRT1_2);
        yield* addTo(right, centre, Math.SQRT1_2);
    }
    for (const [index, surround] of others.slice(recorded.length >= 6 ? 1 : 0).entries()) {
        yield* addTo(index % 2 === 0 ? left : right, surround, Math.SQRT1_2);
    }
    if (yield* areOutOfPhase(left, right)) {
        yield* addTo(right, right, -2);
    }
    return [left, right];
}

/** Mono input is returned as it is, not copied. */
export function* mixToMono(channels: Channels): Work<Samples> {
    if (channels.length === 1) {
        return channels[0];
    }
    const mono = new Float32Array(channels[0].length);
    for (const samples of channels) {
        yield* addTo(mono, samples, 1 / channels.length);
    }
    return mono;
}

function addTo(target: Samples, samples: Samples, gain: number): Work {
    return inBlocks(target.length, (from, to) => {
        for (let index = from; index < to; index++) {
            target[index] += gain * samples[index];
        }
    });
}

function* areOutOfPhase(left: Samples, right: Samples): Work<boolean> {
    const sums = { left: 0, right: 0, product: 0, squares: 0 };
    yield* inBlocks(left.length, (from, to) => {
        for (let index = from; index < to; index++) {
            sums.left += left[index];
            sums.right += right[index];
            sums.product += left[index] * right[index];
            sums.squares += left[index] * left[index] + right[index] * right[index];
        }
    });
    const covariance = sums.product - (sums.left * sums.right) / left.length;
    const meanVariance = (sums.squares - (sums.left ** 2 + sums.right ** 2) / left.length) / 2;
    return covariance < OUT_OF_PHASE * meanVariance;
}
