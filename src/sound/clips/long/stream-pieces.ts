// Runs of frames are decoded with an overlap. Decoding the overlap alone tells its length, whatever the codec.
import type { Work } from "../../synth/take.js";
import { Priority, WorkQueue } from "../work-queue.js";
import { concatenate } from "./bytes.js";
import type { IStream } from "./streams.js";

const PIECE_BYTES = 2 ** 18;
/** Long enough for a decoder that starts in mid-stream to have settled by the middle, where the pieces are joined. */
const OVERLAP_BYTES = 2 ** 15;
/** Samples of the crossfade at a joint. Resampling leaves two pieces up to half a sample apart. */
const JOINT = 512;
/** Samples by which rounding in the lengths may have misplaced a piece. */
const SLIPS = [0, -1, 1];
/** The share of their energy in which two pieces may differ at a joint. White noise half a sample apart has 0.36. */
const MOST_MISMATCH = 0.5;

interface IPiece {
    readonly buffer: AudioBuffer;
    /** Samples into the whole: where it starts, and where it takes over from the piece before. */
    readonly at: number;
    readonly from: number;
}

/** Null if it seems shorter than `leastSeconds`, or its pieces do not fit together, as when its format changes midway. */
export async function decodeStreamAsync(
    context: BaseAudioContext,
    stream: IStream,
    leastSeconds: number,
    signal: AbortSignal,
): Promise<AudioBuffer | null> {
    const { bytes, header, start } = stream;
    const decodeAsync = (from: number, to: number): Promise<AudioBuffer> =>
        context.decodeAudioData(concatenate(from > 0 ? header : new Uint8Array(), bytes.subarray(from, to)).buffer);
    let [overlapStart, end] = overlapAfter(stream, start);
    const first = end < bytes.length && (await decodeAsync(0, end));
    if (!first || (first.duration * (bytes.length - start)) / (end - start) < leastSeconds) {
        return null;
    }
    const pieces: IPiece[] = [{ buffer: first, at: 0, from: 0 }];
    while (end < bytes.length) {
        signal.throwIfAborted();
        const next = overlapAfter(stream, end);
        const [overlap, buffer] = await Promise.all([end, next[1]].map((to) => decodeAsync(overlapStart, to)));
        const piece = fit(buffer, overlap.length, pieces.at(-1)!);
        if (!piece) {
            return null;
        }
        pieces.push(piece);
        [overlapStart, end] = next;
    }
    const joining = join(context, pieces, Math.round(stream.padding * context.sampleRate));
    return new WorkQueue(Priority.loading).addAsync("join", joining, Priority.loading);
}

/** The offsets between which the piece that goes on from a frame overlaps the next. The last ends with the file. */
function overlapAfter({ bytes, next }: IStream, frame: number): [start: number, end: number] {
    const skip = (from: number, count: number): number => {
        let offset = from;
        while (offset >= 0 && offset < from + count) {
            offset = next(offset);
        }
        return offset;
    };
    const start = skip(frame, PIECE_BYTES);
    const end = skip(start, OVERLAP_BYTES);
    return [start, end < 0 ? bytes.length : end];
}

/** Places a buffer whose first `overlap` samples are the last of `previous`. Null if they are not. */
function fit(buffer: AudioBuffer, overlap: number, previous: IPiece): IPiece | null {
    const end = previous.at + previous.buffer.length;
    const from = end - Math.round(overlap / 2);
    if (overlap < 4 * JOINT || from < previous.from + JOINT || overlap > buffer.length) {
        return null;
    }
    const candidates = SLIPS.map((slip) => ({ buffer, at: end - overlap + slip, from }));
    const mismatches = candidates.map((candidate) => mismatchOf(previous, candidate));
    const least = Math.min(...mismatches);
    return least < MOST_MISMATCH ? candidates[mismatches.indexOf(least)] : null;
}

function mismatchOf(previous: IPiece, piece: IPiece): number {
    let difference = 0;
    // Silence fits silence.
    let energy = 1e-6;
    for (let channel = 0; channel < piece.buffer.numberOfChannels; channel++) {
        const old = samplesOf(previous, channel, piece.from, piece.from + JOINT);
        samplesOf(piece, channel, piece.from, piece.from + JOINT).forEach((sample, index) => {
            difference += (sample - old[index]) ** 2;
            energy += sample ** 2 + old[index] ** 2;
        });
    }
    return difference / energy;
}

/** `padding` is the samples to leave off the end. */
function* join(context: BaseAudioContext, pieces: readonly IPiece[], padding: number): Work<AudioBuffer> {
    const { buffer: last, at } = pieces.at(-1)!;
    const whole = context.createBuffer(last.numberOfChannels, at + last.length - padding, context.sampleRate);
    for (const [index, piece] of pieces.entries()) {
        for (let channel = 0; channel < whole.numberOfChannels; channel++) {
            const samples = samplesOf(piece, channel, piece.from, whole.length);
            if (index > 0) {
                samplesOf(pieces[index - 1], channel, piece.from, piece.from + JOINT).forEach((old, step) => {
                    samples[step] += (old - samples[step]) * (1 - step / JOINT);
                });
            }
            whole.copyToChannel(samples, channel, piece.from);
            yield;
        }
    }
    return whole;
}

/** `from` and `to` are samples into the whole. */
function samplesOf({ buffer, at }: IPiece, channel: number, from: number, to: number): Float32Array<ArrayBuffer> {
    return buffer.getChannelData(channel).subarray(from - at, to - at);
}
