import { entryOf } from "../core/collections.js";
import { mean } from "../core/statistics.js";
import { WeakCache } from "../core/weak-cache.js";
import { createClip, type ClipUse, type IClip, type IClipSource } from "./clip.js";
import { makeTexture, mendLoop } from "./loop.js";
import { cut, mixToMono, removeDcOffset, type Channels } from "./samples.js";
import { findSliceStarts } from "./slice.js";
import { trimOneShot } from "./trim.js";

/** Which part of a file to play. `start` and `end` are in seconds. */
export interface IRecordingCut {
    readonly start?: number;
    readonly end?: number;
    readonly slice?: "auto";
}

/** Decoded files by URL, while a recording uses them. Scenes that share an audio engine share its context, and so these. */
const decodedByContext = new WeakMap<BaseAudioContext, WeakCache<Promise<AudioBuffer>>>();

/** One cut of a file, made ready for one use. */
export class Recording implements IClipSource {
    status: IClipSource["status"] = "loading";
    /** Resolves when `status` is no longer "loading". */
    readonly loaded: Promise<void>;
    /** Held so that other cuts and other scenes find it. */
    private readonly file: Promise<AudioBuffer>;
    private clips: IClip[] = [];
    private decoded: AudioBuffer | null = null;

    /** With `isLazy`, the samples are worked on when first played: most named sounds never play as both loop and one-shot. */
    constructor(
        private readonly context: BaseAudioContext,
        private readonly url: string,
        private readonly part: IRecordingCut,
        readonly use: ClipUse,
        isLazy: boolean,
        reportError: (error: unknown) => void,
    ) {
        this.file = decodeOnceAsync(context, url);
        this.loaded = this.loadAsync(isLazy).catch(reportError);
    }

    get takes(): number {
        return this.clips.length || 1;
    }

    take(index: number): IClip | null {
        if (this.decoded) {
            this.prepare(this.decoded);
        }
        return this.clips[index] ?? null;
    }

    private async loadAsync(isLazy: boolean): Promise<void> {
        try {
            const decoded = await this.file;
            if ((this.part.start ?? 0) >= decoded.duration) {
                throw new Error(`"start" is past its end, at ${decoded.duration.toFixed(3)} s`);
            }
            this.decoded = decoded;
            if (!isLazy) {
                this.prepare(decoded);
            }
            this.status = "ready";
        } catch (cause) {
            this.status = "failed";
            throw new Error(`Cannot play the clip ${this.url}: ${(cause as Error).message}.`, { cause });
        }
    }

    private prepare(decoded: AudioBuffer): void {
        const { sampleRate, numberOfChannels, length } = decoded;
        const from = Math.min(length - 1, Math.floor((this.part.start ?? 0) * sampleRate));
        const to = Math.max(from + 1, Math.floor((this.part.end ?? Infinity) * sampleRate));
        const channels = Array.from({ length: Math.min(2, numberOfChannels) }, (_, channel) =>
            decoded
                .getChannelData(channel)
                .slice(from, to)
                .map((sample) => (sample - sample === 0 ? sample : 0)),
        );
        const takes = shape(channels, sampleRate, this.use, this.part.slice === "auto");
        this.clips = takes.map((take) => createClip(this.context, take, sampleRate));
        this.decoded = null;
    }
}

function shape(stereo: Channels, sampleRate: number, use: ClipUse, isSliced: boolean): Channels[] {
    if (use === "loop") {
        // A filter's state would differ at the two ends, and break a seam that was whole.
        const centred = stereo.map((samples) => {
            const offset = mean(samples);
            return samples.map((sample) => sample - offset);
        });
        return [mendLoop(centred, sampleRate)];
    }
    const channels = use === "whole" ? stereo : [mixToMono(stereo)];
    channels.forEach((samples) => removeDcOffset(samples, sampleRate));
    if (use === "texture") {
        return [[makeTexture(channels[0], sampleRate)]];
    }
    if (!isSliced) {
        return [trimOneShot(channels, sampleRate, use === "attack")];
    }
    const fadeOut = Math.round(0.03 * sampleRate);
    return findSliceStarts(mixToMono(channels), sampleRate).map((start, index, starts) => {
        const piece = channels.map((samples) => cut(samples, start, starts[index + 1] ?? Infinity, 0, fadeOut));
        return trimOneShot(piece, sampleRate, true);
    });
}

function decodeOnceAsync(context: BaseAudioContext, url: string): Promise<AudioBuffer> {
    const files = entryOf(decodedByContext, context, () => new WeakCache());
    return entryOf(files, url, () => {
        const decoded = decodeAsync(context, url);
        // A later scene may find the network back.
        decoded.catch(() => files.delete(url));
        return decoded;
    });
}

async function decodeAsync(context: BaseAudioContext, url: string): Promise<AudioBuffer> {
    const response = await fetch(url);
    if (!response.ok) {
        throw new Error(`the server answered ${response.status}`);
    }
    if (response.headers.get("content-type")?.includes("text/html")) {
        throw new Error("the server sent a web page, as development servers do for a missing file");
    }
    const bytes = await response.arrayBuffer();
    return context.decodeAudioData(bytes).catch((cause: unknown) => {
        throw new Error("it is not audio that this browser decodes; save it as PCM WAV, Ogg, MP3 or FLAC", { cause });
    });
}
