// Hits made from real recordings, beside those recordings. A third of the sources, by a hash, were not tuned on.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

import { OfflineAudioContext } from "node-web-audio-api";

import { RATE } from "../support/signals.js";
import { figuresOf } from "../support/strikes.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

const folder = resolve(process.env.FOLEY_DATA, "recordings/contacts");
const HITS = readFileSync(`${folder}/index.tsv`, "utf8")
    .split("\n")
    .map((line) => line.split("\t"))
    .filter(([, , kind]) => kind === "hit")
    .map(([file, source]) => ({ file, isSetAside: createHash("sha256").update(source).digest()[0] % 3 === 0 }));

/** Mono, without the rumble under 60 Hz. */
async function hearAsync(bytes) {
    const buffer = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(new Uint8Array(bytes).buffer);
    const context = new OfflineAudioContext(1, buffer.length, RATE);
    const source = Object.assign(context.createBufferSource(), { buffer });
    const filter = Object.assign(context.createBiquadFilter(), { type: "highpass" });
    filter.frequency.value = 60;
    source.connect(filter).connect(context.destination);
    source.start();
    return (await context.startRendering()).getChannelData(0).slice();
}

/** Null if the hit made from `file` is near it, or else how it differs. */
async function missOfAsync(file) {
    const bytes = readFileSync(`${folder}/${file}`);
    const { foley, errors, finishAsync } = await openStudioAsync({
        seconds: 0.6,
        fps: 10,
        database: {
            surfaces: { stuff: { recording: "strike" }, hammer: { hardness: 1 } },
            hits: [{ surface: "hammer", silent: true }],
        },
        files: { strike: bytes },
        builtInSounds: true,
    });
    const touch = { kind: "hit", surface: "stuff", speed: 8, size: 0.4, position: vector(0, 1, 0) };
    const [{ pitch }] = foley.trigger({ ...touch, striker: "hammer" }).sounds;
    const made = figuresOf((await finishAsync()).mono);
    const real = figuresOf(await hearAsync(bytes));
    const octaves = Math.log2(made.centre / real.centre);
    const longer = made.decay / real.decay;
    const isNear =
        pitch === 1 && errors.length === 0 && Math.abs(octaves) <= 0.6 && Math.max(longer, 1 / longer) <= 1.6;
    return isNear ? null : `${file}: ${octaves.toFixed(2)} octaves, ${longer.toFixed(2)} times as long`;
}

test.each([
    ["tuned on", false],
    ["set aside", true],
])(
    "nine in ten hits made from the recordings %s have their centre and their decay",
    async (name, isSetAside) => {
        const hits = HITS.filter((hit) => hit.isSetAside === isSetAside);
        const misses = [];
        for (const { file } of hits) {
            misses.push(...[await missOfAsync(file)].filter(Boolean));
        }
        process.stdout.write(`${name}: ${hits.length - misses.length} of ${hits.length}\n${misses.join("\n")}\n`);
        expect(misses.length / hits.length).toBeLessThanOrEqual(0.1);
    },
    240_000,
);
