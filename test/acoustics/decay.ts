import { between, RATE } from "../support/signals.js";

/** Seconds, for a box of these sides. `air` is the share that air absorbs in a metre. */
export function eyring([x, y, z], absorption, air = 0.0011) {
    const flight = (2 * x * y * z) / (x * y + y * z + x * z);
    return 13.82 / (343 * (-Math.log(1 - absorption) / flight + air));
}

/** The octave around `hertz`, by two band-passes in a row. */
function octave(samples, hertz) {
    const angle = (2 * Math.PI * hertz) / RATE;
    const alpha = Math.sin(angle) / 2.8;
    const pass = (input) => {
        let [x1, x2, y1, y2] = [0, 0, 0, 0];
        return input.map((x) => {
            const y = (alpha * (x - x2) + 2 * Math.cos(angle) * y1 - (1 - alpha) * y2) / (1 + alpha);
            [x2, x1, y2, y1] = [x1, x, y1, y];
            return y;
        });
    };
    return pass(pass(samples));
}

/** Seconds to fall by 60 dB, from the slope of Schroeder's curve between -5 and -35 dB. */
export function decayOf({ left, right }, from, hertz = 1000) {
    const ears = [left, right].map((ear) => octave(between(ear, from), hertz));
    const curve = new Float64Array(ears[0].length + 1);
    for (let index = ears[0].length - 1; index >= 0; index--) {
        curve[index] = curve[index + 1] + ears[0][index] ** 2 + ears[1][index] ** 2;
    }
    const reaches = (level) => curve.findIndex((energy) => energy < curve[0] * 10 ** (level / 10)) / RATE;
    return 2 * (reaches(-35) - reaches(-5));
}
