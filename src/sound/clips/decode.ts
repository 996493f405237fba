/** A smaller file is decoded in one call. At 24 kilobits a second it holds three minutes. */
const LONG_BYTES = 2 ** 19;

/**
 * As `decodeAudioData`, all of whose result Chromium copies in one task on the main thread: 230 MB for ten minutes of
 * stereo. A long file is therefore decoded in pieces, if it can be. `signal` ends that early.
 */
export async function decodeAsync(
    context: BaseAudioContext,
    bytes: ArrayBuffer,
    signal: AbortSignal,
): Promise<AudioBuffer> {
    const joined =
        bytes.byteLength > LONG_BYTES &&
        (await import("./long/decode-pieces.js")
            .then(({ decodePiecesAsync }) => decodePiecesAsync(context, new Uint8Array(bytes), signal))
            // A browser may refuse a piece of a file that it takes whole.
            .catch(() => signal.throwIfAborted()));
    return joined || context.decodeAudioData(bytes);
}
