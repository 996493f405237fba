// MP3, Ogg and FLAC are made for streaming: a decoder that has the header can start at any frame.
import { tagAt, viewOf } from "./bytes.js";

/** A compressed file, as far as cutting it goes. */
export interface IStream {
    readonly bytes: Uint8Array;
    /** What goes before a run of frames to make a file of it. */
    readonly header: Uint8Array;
    /** The offset of the first frame. */
    readonly start: number;
    /** Seconds at its end that the encoder added, and that only the file's start tells of. */
    readonly padding: number;
    /** The offset of the frame after the one at `offset`; -1 if it is not known. */
    next(offset: number): number;
}

/** Kilobits a second, and hertz, by their indices in the header of an MP3 frame. */
const MPEG_1_BIT_RATES = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG_2_BIT_RATES = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG_1_SAMPLE_RATES = [44_100, 48_000, 32_000];
/** Samples by which every MP3 decoder lags, which use up as much of the padding. */
const MP3_DELAY = 529;
/** FLAC's mark and its first block, which has all that a decoder needs. */
const FLAC_HEADER_BYTES = 42;

/** Null for any other format. */
export function readStream(bytes: Uint8Array): IStream | null {
    const tag = tagAt(bytes, 0);
    return tag === "OggS" ? readOgg(bytes) : tag === "fLaC" ? readFlac(bytes) : readMp3(bytes);
}

/** Its frames are its pages. Those of the header have no position in time, which is written as 0 or -1. */
function readOgg(bytes: Uint8Array): IStream | null {
    const next = (offset: number): number => {
        const sizes = bytes.subarray(offset + 27, offset + 27 + bytes[offset + 26]);
        const end = sizes.reduce((sum, size) => sum + size, offset + 27 + sizes.length);
        return tagAt(bytes, end) === "OggS" ? end : -1;
    };
    let start = 0;
    while (start >= 0 && viewOf(bytes).getBigInt64(start + 6, true) <= 0) {
        start = next(start);
    }
    return start > 0 ? { bytes, header: bytes.subarray(0, start), start, padding: 0, next } : null;
}

function readFlac(bytes: Uint8Array): IStream {
    const view = viewOf(bytes);
    let start = 4;
    // A block starts with a flag for the last one, and 24 bits of size.
    for (let isLast = false; !isLast; start += 4 + (view.getUint32(start) & 0xffffff)) {
        isLast = bytes[start] >= 0x80;
    }
    const header = bytes.slice(0, FLAC_HEADER_BYTES);
    // Now the last block, of a file whose length and checksum are unknown.
    header.fill(0, 22)[4] |= 0x80;
    // A frame does not tell its size, but all begin alike, apart from how they pair the channels.
    const markAt = (offset: number): number => view.getUint32(offset) & ~0xf0;
    const next = (offset: number): number => {
        do {
            offset = bytes.indexOf(0xff, offset + 1);
        } while (offset > 0 && offset + 4 <= bytes.length && markAt(offset) !== markAt(start));
        return offset + 4 <= bytes.length ? offset : -1;
    };
    return { bytes, header, start, padding: 0, next };
}

function readMp3(bytes: Uint8Array): IStream | null {
    // An ID3 tag gives its size in four bytes of seven bits.
    const start =
        tagAt(bytes, 0, 3) === "ID3" ? 10 + bytes.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0) : 0;
    const first = mp3FrameAt(bytes, start);
    if (!first) {
        return null;
    }
    const next = (offset: number): number => {
        const end = offset + mp3FrameAt(bytes, offset)!.size;
        return mp3FrameAt(bytes, end) ? end : -1;
    };
    // A gapless file's first frame has no sound. It gives the padding in 12 bits, 22 bytes into the encoder's tag.
    const encoder = tagAt(bytes, start, first.size).search(/(?<=(Xing|Info)[^]{116})(LAME|Lav)/);
    const padded = encoder < 0 ? 0 : viewOf(bytes).getUint16(start + encoder + 22) & 0xfff;
    const padding = Math.max(0, padded - MP3_DELAY) / first.sampleRate;
    return { bytes, header: new Uint8Array(), start, padding, next };
}

/** Null unless a frame of layer III starts there. Its `size` is in bytes. */
function mp3FrameAt(bytes: Uint8Array, offset: number): { size: number; sampleRate: number } | null {
    const [sync, kind, rates] = bytes.subarray(offset, offset + 3);
    const version = (kind >> 3) & 3;
    const isMpeg1 = version === 3;
    const sampleRate = MPEG_1_SAMPLE_RATES[(rates >> 2) & 3] / [4, NaN, 2, 1][version];
    const bitRate = 1000 * (isMpeg1 ? MPEG_1_BIT_RATES : MPEG_2_BIT_RATES)[rates >> 4];
    const size = Math.floor(((isMpeg1 ? 144 : 72) * bitRate) / sampleRate);
    return sync === 0xff && (kind & 0xe6) === 0xe2 && size > 0 ? { size: size + ((rates >> 1) & 1), sampleRate } : null;
}
