import type { ClipUse, ILoopPoints } from "../../../core/clip.js";
import { entryOf } from "../../../core/collections.js";
import { downloadAsync } from "../../../core/download.js";
import { WeakCache } from "../../../core/weak-cache.js";
import type { Work } from "../../synth/take.js";
import { inBlocks } from "../blocks.js";
import type { IRecordingJob, RecordingCut } from "../job.js";
import { findLoopPoints } from "./loop-points.js";
import { readWavLoop } from "./wav-loop.js";

interface IDecodedFile {
    readonly buffer: AudioBuffer;
    /** The loop that the file itself marks. */
    readonly marked: ILoopPoints | undefined;
}

/** By URL, while a recording holds them. Scenes that share an audio engine share its context, and so these. */
const filesByContext = new WeakMap<BaseAudioContext, WeakCache<AudioFile>>();

/** One file, fetched and decoded once for all the cuts and scenes that use it. */
export class AudioFile {
    private readonly request = new AbortController();
    private readonly decoded: Promise<IDecodedFile>;
    private readers = 0;
    private hasFailed = false;

    /** A file that failed or was given up is fetched again. */
    static at(context: BaseAudioContext, url: string): AudioFile {
        const files = entryOf(filesByContext, context, () => new WeakCache());
        if (files.get(url)?.hasFailed) {
            files.delete(url);
        }
        return entryOf(files, url, () => new AudioFile(context, url));
    }

    private constructor(context: BaseAudioContext, url: string) {
        this.decoded = fetchAndDecodeAsync(context, url, this.request.signal);
        this.decoded.catch(() => (this.hasFailed = true));
    }

    /** Rejects when `signal` aborts. The request itself is aborted only when all its readers have. */
    readAsync(signal: AbortSignal): Promise<IDecodedFile> {
        this.readers++;
        return new Promise((resolve, reject) => {
            const giveUp = (): void => {
                reject(signal.reason);
                if (--this.readers === 0) {
                    this.hasFailed = true;
                    this.request.abort();
                }
            };
            signal.addEventListener("abort", giveUp);
            this.decoded.finally(() => signal.removeEventListener("abort", giveUp)).then(resolve, reject);
        });
    }
}

/** Copies the cut's samples into a job. Throws if the cut is not in the file; a bad mark in the file goes to `report`. */
export function* cutFile(
    { buffer, marked }: IDecodedFile,
    cut: RecordingCut,
    use: ClipUse,
    report: (fault: string) => void,
): Work<IRecordingJob> {
    const { sampleRate, numberOfChannels, length, duration } = buffer;
    const { start = 0, end = Infinity, slice } = cut;
    if (start >= duration) {
        throw new Error(`"start" is past its end, at ${duration.toFixed(3)} s`);
    }
    const loop = use === "loop" ? findLoopPoints(cut, duration, marked, report) : undefined;
    const first = Math.min(length - 1, Math.floor(start * sampleRate));
    const count = Math.max(1, Math.min(length, Math.floor(end * sampleRate)) - first);
    const channels = Array.from({ length: numberOfChannels }, () => new Float32Array(count));
    for (const [channel, samples] of channels.entries()) {
        yield* inBlocks(count, (from, to) => buffer.copyFromChannel(samples.subarray(from, to), channel, first + from));
    }
    return { channels, sampleRate, use, isSliced: slice === "auto", loop };
}

async function fetchAndDecodeAsync(context: BaseAudioContext, url: string, signal: AbortSignal): Promise<IDecodedFile> {
    const { bytes, contentType } = await downloadAsync(url, { signal });
    if (contentType.includes("text/html")) {
        throw new Error("the server sent a web page, as development servers do for a missing file");
    }
    // Decoding takes the bytes away.
    const marked = readWavLoop(bytes);
    const buffer = await context.decodeAudioData(bytes).catch((cause: unknown) => {
        throw new Error("it is not audio that this browser decodes; save it as PCM WAV, MP3 or FLAC", { cause });
    });
    return { buffer, marked };
}
