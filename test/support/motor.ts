// A WAV file with a start-up, a marked loop and a run-down.
import { toWavAt } from "./signals.js";

function chunk(tag, body, padding = body.length % 2) {
    const head = Buffer.from(`${tag}    `);
    head.writeUInt32LE(body.length, 4);
    return Buffer.concat([head, body, Buffer.alloc(padding)]);
}

/** 200 Hz up to 0.5 s, 441.3 Hz up to 1 s, and 120 Hz up to 1.5 s. The middle part's ends do not meet. */
export function motor({ rate = 44100, marks = [0.5, 1], isMarkFirst = false, padding = 1 } = {}) {
    let phase = 0;
    const samples = Float32Array.from({ length: 1.5 * rate }, (_, index) => {
        phase += (2 * Math.PI * [200, 441.3, 120][Math.floor((2 * index) / rate)]) / rate;
        return 0.3 * Math.sin(phase + 1);
    });
    const wav = toWavAt(rate, samples);
    const smpl = Buffer.alloc(60);
    smpl.writeUInt32LE(marks ? 1 : 0, 28);
    smpl.writeUInt32LE(marks ? marks[0] * rate : 0, 44);
    smpl.writeUInt32LE(marks ? marks[1] * rate - 1 : 0, 48);
    const extra = Buffer.concat([chunk("note", Buffer.from("odd"), padding), chunk("smpl", smpl)]);
    const bytes = Buffer.concat(isMarkFirst ? [wav.subarray(0, 36), extra, wav.subarray(36)] : [wav, extra]);
    bytes.writeUInt32LE(bytes.length - 8, 4);
    return bytes;
}
