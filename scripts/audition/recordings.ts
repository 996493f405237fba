// A recorded strike, beside what a surface's `recording` makes from it.
import { readFileSync } from "node:fs";

import { OfflineAudioContext } from "node-web-audio-api";

import type { IFoleyDatabaseJson } from "../../src/index.js";
import { noise, RATE, signal, toWav } from "../../test/support/signals.js";
import { repeat, thrice, travel, type Performance } from "./performances.js";

export const RECORDED = "recorded";
/** Hertz, and decay per second, of the stand-in's modes. */
const STAND_IN_MODES = [
    [620, 9],
    [1710, 14],
    [3350, 25],
];

export const FROM_RECORDING: [string, Performance][] = [
    ["hits", repeat(() => ({ kind: "hit", striker: "hammer", speed: 8, size: 0.4 }))],
    ["tap-to-slam", repeat((turn) => ({ kind: "hit", striker: "hammer", speed: 0.5 * 1.8 ** turn }))],
    ["small-to-large", thrice((turn) => ({ kind: "hit", striker: "hammer", speed: 5, size: 0.15 * 2.7 ** turn }))],
    ["bullet", repeat(() => ({ kind: "hit", striker: "bullet", speed: 30 }))],
    ["walk", repeat(() => ({ kind: "step", state: "walk" }))],
    ["slide", travel("slide")],
    ["roll", travel("roll")],
];

/** The bytes of a file or, with none, of a computed chime: the repository holds no recordings. */
export function readStrike(file: string | undefined): Uint8Array {
    if (file) {
        return readFileSync(file);
    }
    const click = noise(0.8, (time) => 0.3 * Math.exp(-300 * time));
    const ring = (time: number): number =>
        STAND_IN_MODES.reduce(
            (sum, [hertz, decay]) => sum + 0.2 * Math.exp(-decay * time) * Math.sin(2 * Math.PI * hertz * time),
            0,
        );
    return toWav(signal(0.8, ring).map((sample, index) => sample + click[index]));
}

/** The hammer makes no sound of its own, so that the struck thing is heard alone. */
export function databaseFor(bytes: Uint8Array): IFoleyDatabaseJson {
    const recording = `data:application/octet-stream;base64,${Buffer.from(bytes).toString("base64")}`;
    return {
        surfaces: { [RECORDED]: { recording }, hammer: { hardness: 1 } },
        hits: [{ surface: "hammer", silent: true }],
    };
}

/** The file as it is, in mono, for `seconds`. */
export async function playAsIsAsync(bytes: Uint8Array, seconds: number): Promise<Float32Array> {
    const context = new OfflineAudioContext(1, seconds * RATE, RATE);
    const source = context.createBufferSource();
    source.buffer = await context.decodeAudioData(new Uint8Array(bytes).buffer);
    source.connect(context.destination);
    source.start(0.05);
    return (await context.startRendering()).getChannelData(0).slice();
}
