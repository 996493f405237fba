import { decodeStreamAsync } from "./stream-pieces.js";
import { readStream } from "./streams.js";
import { decodePcmAsync, readPcmFile } from "./wav-pieces.js";

/** A shorter recording holds the thread for 10 ms at most. */
const LONG_SECONDS = 30;

/** Null for a file that is short, cannot be cut, or whose pieces do not fit together. */
export async function decodePiecesAsync(
    context: BaseAudioContext,
    bytes: Uint8Array,
    signal: AbortSignal,
): Promise<AudioBuffer | null> {
    const pcm = readPcmFile(bytes);
    if (pcm) {
        return decodePcmAsync(context, pcm, LONG_SECONDS, signal);
    }
    const stream = readStream(bytes);
    return stream && decodeStreamAsync(context, stream, LONG_SECONDS, signal);
}
