import { softClip } from "../synth/soft-clip.js";

const CEILING = 0.97;
/** The curve spans this many times full scale; anything louder takes its last value. */
const SPAN = 4;
/** Odd, so that silence falls on a point of the curve and stays exact. */
const POINTS = 2049;

/** A soft clipper. Web Audio's compressor would add 8 ms of delay and still let attacks through. */
export function createLimiter(context: BaseAudioContext): { input: AudioNode; output: AudioNode } {
    const input = context.createGain();
    input.gain.value = 1 / SPAN;
    const output = context.createWaveShaper();
    output.curve = Float32Array.from({ length: POINTS }, (_, index) =>
        softClip(((2 * index) / (POINTS - 1) - 1) * SPAN, CEILING),
    );
    input.connect(output);
    return { input, output };
}
