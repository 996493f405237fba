// Copies between audio buffers, which only the main thread has, and plain arrays. Ten minutes of stereo are 230 MB.
import type { Samples, Work } from "../synth/take.js";
import { inBlocks } from "./blocks.js";
import type { IClip } from "../../core/clip.js";
import type { IPreparedTake } from "./job.js";

/** The samples of every channel, from `start` to `end` in seconds. */
export function* readChannels(buffer: AudioBuffer, start = 0, end = Infinity): Work<Samples[]> {
    const { sampleRate, numberOfChannels, length } = buffer;
    const first = Math.min(length - 1, Math.floor(start * sampleRate));
    const count = Math.max(1, Math.min(length, Math.floor(end * sampleRate)) - first);
    const channels = Array.from({ length: numberOfChannels }, () => new Float32Array(count));
    for (const [channel, samples] of channels.entries()) {
        yield* inBlocks(count, (from, to) => buffer.copyFromChannel(samples.subarray(from, to), channel, first + from));
    }
    return channels;
}

export function* toClips(context: BaseAudioContext, takes: readonly IPreparedTake[]): Work<IClip[]> {
    const clips: IClip[] = [];
    for (const { channels, sampleRate, decay, loop } of takes) {
        const { length } = channels[0];
        const buffer = context.createBuffer(channels.length, length, sampleRate);
        for (const [channel, samples] of channels.entries()) {
            yield* inBlocks(length, (from, to) => buffer.copyToChannel(samples.subarray(from, to), channel, from));
        }
        clips.push({ buffer, seconds: length / sampleRate, decay, loop });
    }
    return clips;
}
