const SIZE = 512;
const WIDTH = 360;
const HEIGHT = 128;
/** Hertz at the bottom and the top of the picture, with a logarithmic scale between. */
const LOWEST = 86;
const HIGHEST = 16_000;
/** Decibels from black to white. White is the same level in every picture, so that they show loudness too. */
const BLACK = -95;
const WHITE = -25;

/** An 8-bit BMP file. */
export function drawSpectrogram(samples: Float32Array, sampleRate: number): Buffer {
    const paletteAt = 54;
    const pixelsAt = paletteAt + 4 * 256;
    const file = Buffer.alloc(pixelsAt + WIDTH * HEIGHT);
    file.write("BM");
    [file.length, 0, pixelsAt, 40, WIDTH, HEIGHT, 1 | (8 << 16)].forEach((word, at) =>
        file.writeUInt32LE(word, 2 + 4 * at),
    );
    for (let shade = 0; shade < 256; shade++) {
        const ramp = (from: number, to: number): number => toByte((shade - from) / (to - from));
        file.set(
            [Math.max(ramp(0, 130) - ramp(60, 150), ramp(210, 255)), ramp(130, 240), ramp(30, 160)],
            paletteAt + 4 * shade,
        );
    }
    const hann = Float32Array.from({ length: SIZE }, (_, index) => 1 - Math.cos((2 * Math.PI * index) / SIZE));
    for (let x = 0; x < WIDTH; x++) {
        const start = Math.floor((x / WIDTH) * (samples.length - SIZE));
        const frame = hann.map((weight, index) => weight * samples[start + index]);
        for (let y = 0; y < HEIGHT; y++) {
            const level = goertzel(frame, (LOWEST * (HIGHEST / LOWEST) ** (y / HEIGHT)) / sampleRate);
            file[pixelsAt + y * WIDTH + x] = toByte((20 * Math.log10(level) - BLACK) / (WHITE - BLACK));
        }
    }
    return file;
}

function toByte(share: number): number {
    return share > 0 ? Math.round(255 * Math.min(1, share)) : 0;
}

/** The amplitude at one frequency, in cycles per sample. */
function goertzel(frame: Float32Array, frequency: number): number {
    const factor = 2 * Math.cos(2 * Math.PI * frequency);
    let last = 0;
    let beforeLast = 0;
    for (let index = 0; index < frame.length; index++) {
        const next = frame[index] + factor * last - beforeLast;
        beforeLast = last;
        last = next;
    }
    return Math.sqrt(last * last + beforeLast * beforeLast - factor * last * beforeLast) / frame.length;
}
