import type { IClipSource } from "../core/clip.js";
import type { IWaveform } from "./snapshots.js";

export function waveformOf(source: IClipSource | undefined, columns: number): IWaveform | "loading" | "failed" {
    const take = source?.take(0);
    if (!take) {
        return source && source.status !== "failed" ? "loading" : "failed";
    }
    const samples = take.buffer.getChannelData(0);
    const peaks = new Array<number>(columns).fill(0);
    samples.forEach((sample, at) => {
        const column = Math.floor((at * columns) / samples.length);
        peaks[column] = Math.max(peaks[column], Math.abs(sample));
    });
    const highest = Math.max(...peaks) || 1;
    return { peaks: peaks.map((peak) => peak / highest), seconds: take.seconds };
}
