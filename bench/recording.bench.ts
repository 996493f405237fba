// How long a surface's `recording` takes to analyse, by the code that its worker runs.
import { finishNow } from "../src/sound/clips/blocks.js";
import { runJob as analyse } from "../src/sound/clips/struck/run-job.js";
import { noise, RATE } from "../test/support/signals.js";
import type { IRow } from "./support/rows.js";

/** More than are kept, and all ringing to the end, which is the most work. */
const MODES = 48;

export async function measureAsync(): Promise<IRow[]> {
    const samples = noise(1, (time) => 0.2 * Math.exp(-100 * time));
    for (let mode = 0; mode < MODES; mode++) {
        const turn = (2 * Math.PI * 300 * 1.08 ** mode) / RATE;
        samples.forEach(
            (_, index) => (samples[index] += 0.02 * Math.exp((-4 * index) / RATE) * Math.sin(turn * index)),
        );
    }
    const before = process.cpuUsage();
    const [{ modes }] = finishNow(analyse({ channels: [samples], sampleRate: RATE }));
    const { user, system } = process.cpuUsage(before);
    return [
        { name: "A first analysis of one second, ms of CPU", figure: (user + system) / 1000, atMost: 200 },
        { name: "Modes found in it", figure: modes.length, atLeast: 30 },
    ];
}
