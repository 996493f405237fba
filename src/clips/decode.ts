// Chromium copies all that `decodeAudioData` gives in one task on the main thread: 230 MB for ten minutes of stereo.
// A long WAV file is therefore decoded in pieces. A compressed file cannot be cut without parsing its codec.

/** Whole seconds, so that every piece is resampled in the same phase. The margins hide the resampler's edges. */
const PIECE_SECONDS = 10;
const MARGIN_SECONDS = 1;
/** A shorter file is decoded in one call. */
const LONG_SECONDS = 30;
/** Integer, float and extensible: the WAV formats whose frames all have one size. */
const PCM_FORMATS = [1, 3, 0xfffe];

interface IPcmFile {
    /** All that comes before the samples. It ends with their size. */
    readonly header: Uint8Array;
    readonly samples: Uint8Array;
    readonly bytesPerSecond: number;
}

/** As `decodeAudioData`. `signal` ends a long decoding early. */
export async function decodeAsync(
    context: BaseAudioContext,
    bytes: ArrayBuffer,
    signal: AbortSignal,
): Promise<AudioBuffer> {
    const file = readPcmFile(bytes);
    const seconds = file ? file.samples.length / file.bytesPerSecond : 0;
    if (!file || seconds < LONG_SECONDS) {
        return context.decodeAudioData(bytes);
    }
    const { sampleRate } = context;
    let whole: AudioBuffer | undefined;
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
    return whole!;
}

/** Null for anything but a WAV file of PCM samples. */
function readPcmFile(buffer: ArrayBuffer): IPcmFile | null {
    const bytes = new Uint8Array(buffer);
    const view = new DataView(buffer);
    const tagAt = (offset: number): string => String.fromCharCode(...bytes.subarray(offset, offset + 4));
    if (tagAt(0) !== "RIFF" || tagAt(8) !== "WAVE") {
        return null;
    }
    let bytesPerSecond = 0;
    // A chunk is a tag, a size, and that many bytes, padded to an even number. A format chunk takes 24 bytes or more.
    for (let offset = 12; offset + 24 <= bytes.length;) {
        const size = view.getUint32(offset + 4, true);
        const body = offset + 8;
        if (tagAt(offset) === "fmt " && PCM_FORMATS.includes(view.getUint16(body, true))) {
            bytesPerSecond = view.getUint32(body + 4, true) * view.getUint16(body + 12, true);
        } else if (tagAt(offset) === "data" && bytesPerSecond > 0) {
            return { header: bytes.subarray(0, body), samples: bytes.subarray(body, body + size), bytesPerSecond };
        }
        offset = body + size + (size % 2);
    }
    return null;
}

/** A WAV file of the samples from `start` to `end`, in whole seconds. */
function cutFile({ header, samples, bytesPerSecond }: IPcmFile, start: number, end: number): ArrayBuffer {
    const part = samples.subarray(start * bytesPerSecond, end * bytesPerSecond);
    const bytes = new Uint8Array(header.length + part.length);
    bytes.set(header);
    bytes.set(part, header.length);
    const view = new DataView(bytes.buffer);
    view.setUint32(4, bytes.length - 8, true);
    view.setUint32(header.length - 4, part.length, true);
    return bytes.buffer;
}
