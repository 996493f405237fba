import type { ILoopPoints } from "../../../core/clip.js";

/** Bytes into a `smpl` chunk: its count of loops, and the first loop's first and last frame. */
const LOOP_COUNT = 28;
const FIRST_FRAME = 44;
const LAST_FRAME = 48;

/** The first loop that a WAV file marks, if it marks any. `decodeAudioData` drops it. */
export function readWavLoop(bytes: ArrayBuffer): ILoopPoints | undefined {
    const view = new DataView(bytes);
    const tagAt = (at: number): string => String.fromCharCode(...new Uint8Array(bytes.slice(at, at + 4)));
    const numberAt = (at: number): number => (at + 4 <= bytes.byteLength ? view.getUint32(at, true) : 0);
    if (tagAt(0) !== "RIFF" || tagAt(8) !== "WAVE") {
        return undefined;
    }
    let sampleRate = 0;
    let frames: [first: number, last: number] | undefined;
    for (let at = 12; at + 8 <= bytes.byteLength;) {
        const tag = tagAt(at);
        const size = numberAt(at + 4);
        const body = at + 8;
        if (tag === "fmt ") {
            sampleRate = numberAt(body + 4);
        } else if (tag === "smpl" && size >= LAST_FRAME + 4 && numberAt(body + LOOP_COUNT) > 0) {
            frames = [numberAt(body + FIRST_FRAME), numberAt(body + LAST_FRAME)];
        }
        at = body + size;
        // A chunk of odd size is followed by a zero, which some programs leave out.
        if (size % 2 === 1 && at < bytes.byteLength && view.getUint8(at) === 0) {
            at++;
        }
    }
    // Editors write a loop from 0 to 0 for none. The last frame is part of the loop.
    return frames?.some(Boolean) && sampleRate > 0
        ? { start: frames[0] / sampleRate, end: (frames[1] + 1) / sampleRate }
        : undefined;
}
