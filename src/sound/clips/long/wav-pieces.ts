import { concatenate, tagAt, viewOf } from "./bytes.js";

/** Whole seconds, so that every piece is resampled in the same phase. The margins hide the resampler's edges. */
const PIECE_SECONDS = 10;
const MARGIN_SECONDS = 1;
/** Integer, float and extensible: the WAV formats whose frames all have one size. */
const PCM_FORMATS = [1, 3, 0xfffe];

interface IPcmFile {
    /** All that comes before the samples. It ends with their size. */
    readonly header: Uint8Array;
    readonly samples: Uint8Array;
    readonly bytesPerSecond: number;
}

/** Null for anything but a WAV file of PCM samples. */
export function readPcmFile(bytes: Uint8Array): IPcmFile | null {
    const view = viewOf(bytes);
    if (tagAt(bytes, 0) !== "RIFF" || tagAt(bytes, 8) !== "WAVE") {
        return null;
    }
    let bytesPerSecond = 0;
    // A chunk is a tag, a size, and that many bytes, padded to an even number. A format chunk takes 24 bytes or more.
    for (let offset = 12; offset + 24 <= bytes.length;) {
        const size = view.getUint32(offset + 4, true);
        const body = offset + 8;
        if (tagAt(bytes, offset) === "fmt " && PCM_FORMATS.includes(view.getUint16(body, true))) {
            bytesPerSecond = view.getUint32(body + 4, true) * view.getUint16(body + 12, true);
        } else if (tagAt(bytes, offset) === "data" && bytesPerSecond > 0) {
            return { header: bytes.subarray(0, body), samples: bytes.subarray(body, body + size), bytesPerSecond };
        }
        offset = body + size + (size % 2);
    }
    return null;
}

/** Null if it is shorter than `leastSeconds`. */
export async function decodePcmAsync(
    context: BaseAudioContext,
    file: IPcmFile,
    leastSeconds: number,
    signal: AbortSignal,
): Promise<AudioBuffer | null> {
    const { sampleRate } = context;
    const seconds = file.samples.length / file.bytesPerSecond;
    if (seconds < leastSeconds) {
        return null;
    }
    let whole: AudioBuffer | null = null;
    for (let start = 0; start < seconds; start += PIECE_SECONDS) {
        signal.throwIfAborted();
        const margin = Math.min(start, MARGIN_SECONDS);
        const piece = await context.decodeAudioData(
            cutFile(file, start - margin, start + PIECE_SECONDS + MARGIN_SECONDS),
        );
        whole ??= context.createBuffer(piece.numberOfChannels, Math.round(seconds * sampleRate), sampleRate);
        for (let channel = 0; channel < piece.numberOfChannels; channel++) {
            const samples = piece
                .getChannelData(channel)
                .subarray(margin * sampleRate, (margin + PIECE_SECONDS) * sampleRate);
            whole.copyToChannel(samples, channel, start * sampleRate);
        }
    }
    return whole;
}

/** A WAV file of the samples from `start` to `end`, in whole seconds. */
function cutFile({ header, samples, bytesPerSecond }: IPcmFile, start: number, end: number): ArrayBuffer {
    const part = samples.subarray(start * bytesPerSecond, end * bytesPerSecond);
    const bytes = concatenate(header, part);
    const view = viewOf(bytes);
    view.setUint32(4, bytes.length - 8, true);
    view.setUint32(header.length - 4, part.length, true);
    return bytes.buffer;
}
