import type { Samples, Work } from "./take.js";

const { PI, ceil, cos, log2, sin } = Math;

export interface ISpectrum {
    readonly real: Float64Array;
    readonly imaginary: Float64Array;
}

/** The Fourier transform of `samples`, padded with silence to a power of two of at least `length`. */
export function* spectrumOf(samples: Samples, length: number): Work<ISpectrum> {
    const size = 2 ** ceil(log2(length));
    const spectrum = { real: new Float64Array(size), imaginary: new Float64Array(size) };
    spectrum.real.set(samples);
    yield* transform(spectrum);
    return spectrum;
}

/** `drive` as it sounds through a thing whose answer to a click is `response`. As long as `drive`. */
export function* convolve(drive: Samples, response: Samples): Work<Samples> {
    const { real, imaginary } = yield* spectrumOf(drive, drive.length + response.length);
    const other = yield* spectrumOf(response, real.length);
    // Transforming the product's conjugate undoes the transform.
    for (let bin = 0; bin < real.length; bin++) {
        const product = real[bin] * other.real[bin] - imaginary[bin] * other.imaginary[bin];
        imaginary[bin] = -(real[bin] * other.imaginary[bin] + imaginary[bin] * other.real[bin]);
        real[bin] = product;
    }
    yield* transform({ real, imaginary });
    return drive.map((_, index) => real[index] / real.length);
}

/** A radix-2 fast Fourier transform, in place. */
function* transform(spectrum: ISpectrum): Work {
    const { real, imaginary } = spectrum;
    for (let index = 1, reversed = 0; index < real.length; index++) {
        let bit = real.length >> 1;
        for (; reversed & bit; bit >>= 1) {
            reversed ^= bit;
        }
        reversed ^= bit;
        if (index < reversed) {
            [real[index], real[reversed]] = [real[reversed], real[index]];
            [imaginary[index], imaginary[reversed]] = [imaginary[reversed], imaginary[index]];
        }
    }
    for (let half = 1; half < real.length; half *= 2) {
        joinHalves(spectrum, half);
        yield;
    }
}

/** Joins each two neighbouring transforms of `half` bins into one. */
function joinHalves({ real, imaginary }: ISpectrum, half: number): void {
    for (let bin = 0; bin < half; bin++) {
        const cosine = cos((PI * bin) / half);
        const sine = -sin((PI * bin) / half);
        for (let even = bin, odd = bin + half; odd < real.length; even += 2 * half, odd += 2 * half) {
            const x = real[odd] * cosine - imaginary[odd] * sine;
            const y = real[odd] * sine + imaginary[odd] * cosine;
            real[odd] = real[even] - x;
            imaginary[odd] = imaginary[even] - y;
            real[even] += x;
            imaginary[even] += y;
        }
    }
}
