import type { IClip } from "../../core/clip.js";
import type { Work } from "../synth/take.js";
import { inBlocks } from "./blocks.js";
import type { IPreparedTake } from "./job.js";

/** Copies a take into an audio buffer, which only the main thread has. Ten minutes of stereo are 230 MB. */
export function* toClip(context: BaseAudioContext, { channels, sampleRate, decay, loop }: IPreparedTake): Work<IClip> {
    const { length } = channels[0];
    const buffer = context.createBuffer(channels.length, length, sampleRate);
    for (const [channel, samples] of channels.entries()) {
        yield* inBlocks(length, (from, to) => buffer.copyToChannel(samples.subarray(from, to), channel, from));
    }
    return { buffer, seconds: length / sampleRate, decay, loop };
}
