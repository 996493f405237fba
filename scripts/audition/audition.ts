// `npm run audition` writes every built-in sound, and a page to hear and see them; `-- wood snow` only those surfaces.
// `-- knock.wav` shows that file beside what a surface's `recording` makes from it.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

import { BUILT_IN_JSON } from "../../src/sound/database/built-in.generated.js";
import { RATE, toWav } from "../../test/support/signals.js";
import { drive, renderAsync, repeat, SECONDS, swing, thrice, travel, wear, type Performance } from "./performances.js";
import { databaseFor, FROM_RECORDING, playAsIsAsync, readStrike, RECORDED } from "./recordings.js";
import { SHAPES } from "./shapes.js";
import { drawSpectrogram } from "./spectrogram.js";

const FOLDER = "out/audition";
const NEUTRAL = "neutral";
/** Metres across. */
const SIZES = [0.1, 0.4, 1.6];

const stepsBy = (key: "state" | "striker" | "condition", names: object = {}): [string, Performance][] =>
    Object.keys(names)
        .filter((name) => !["wade", "swim", "bullet"].includes(name))
        .map((name) => [name, repeat(() => ({ kind: "step", state: "walk", [key]: name }))]);
const PERFORMANCES: [string, Performance][] = [
    ["tap-to-slam", repeat((turn) => ({ kind: "hit", speed: 0.5 * 1.8 ** turn }))],
    ["bullet", repeat(() => ({ kind: "hit", striker: "bullet", speed: 30 }))],
    ["break-small-to-large", thrice((turn) => ({ kind: "hit", state: "break", speed: 6, size: SIZES[turn] }))],
    ["slide", travel("slide")],
    ["roll", travel("roll")],
    ["tyre-roll", drive("roll")],
    ["tyre-skid", drive("slide")],
    ...stepsBy("state", BUILT_IN_JSON.states),
    ...stepsBy("striker", BUILT_IN_JSON.strikers),
    ...stepsBy("condition", BUILT_IN_JSON.conditions),
];
const JOINTS: [string, Performance][] = [
    ["hinge", swing("hinge")],
    ["drawer", swing("slider")],
];
const LIQUID: [string, Performance][] = [
    ["splash-slow-to-fast", thrice((turn) => ({ kind: "hit", state: "splash", speed: 1.5 * 2.5 ** turn }))],
    ["splash-small-to-large", thrice((turn) => ({ kind: "hit", state: "splash", speed: 5, size: SIZES[turn] }))],
    ["wade", repeat(() => ({ kind: "step", state: "wade" }))],
    ["swim", thrice(() => ({ kind: "step", state: "swim" }))],
];
const OUTFITS = Object.keys(BUILT_IN_JSON.sounds!).map((name): [string, Performance] => [name, wear(name)]);
/** What only some surfaces play. */
const EXTRAS: Record<string, [string, Performance][]> = {
    wood: JOINTS,
    metal: JOINTS,
    water: LIQUID,
    [NEUTRAL]: OUTFITS,
};

const known = [...Object.keys(BUILT_IN_JSON.surfaces!), NEUTRAL];
const asked = process.argv.slice(2);
const files = asked.filter((name) => !known.includes(name) && existsSync(name));
const surfaces = asked.length > 0 ? asked.filter((name) => !files.includes(name)) : known;
if (!surfaces.every((surface) => known.includes(surface))) {
    console.error(`Name an audio file, or a built-in surface: ${known.join(", ")}.`);
    process.exit(2);
}

async function figureAsync(surface: string, name: string, perform: Performance): Promise<string> {
    return figureOf(surface, name, await renderAsync(perform, surface === NEUTRAL ? undefined : surface));
}

/** With no file, a computed chime stands in for one. */
async function recordingAsync(file: string | undefined, index: number): Promise<string> {
    const bytes = readStrike(file);
    const title = file ? basename(file).replace(/[&<]/g, (letter) => `&#${letter.charCodeAt(0)};`) : "A computed chime";
    const label = `recording-${index + 1}`;
    let section = `<h2>${title}</h2>${figureOf(label, "as-it-is", await playAsIsAsync(bytes, SECONDS))}`;
    for (const [name, perform] of FROM_RECORDING) {
        section += figureOf(label, name, await renderAsync(perform, RECORDED, [databaseFor(bytes)]));
    }
    return section;
}

/** Writes the sound and its picture, and gives the HTML that shows them. */
function figureOf(surface: string, name: string, samples: Float32Array): string {
    const file = `${surface}-${name}`;
    writeFileSync(`${FOLDER}/${file}.wav`, toWav(samples));
    writeFileSync(`${FOLDER}/${file}.bmp`, drawSpectrogram(samples, RATE));
    return `<figure>${surface}: ${name}<img src="${file}.bmp" alt=""><audio controls preload="none" src="${file}.wav"></audio></figure>`;
}

function writePage(file: string, title: string, body: string): void {
    writeFileSync(
        `${FOLDER}/${file}`,
        `<!doctype html><meta charset="utf-8"><title>${title}</title>
<style>:root { color-scheme: dark; font: 15px system-ui } figure { display: inline-grid; gap: 4px; margin: 6px } audio { width: 100%; height: 32px }</style>
<h1>${title}</h1><p><a href="index.html">Surfaces</a> · <a href="shapes.html">Shapes</a> · <a href="recordings.html">Recordings</a></p>
<p>Each picture spans 3.6 s, and 86 Hz to 16 kHz on a logarithmic scale.</p>${body}`,
    );
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
let sections = "";
let shapes = "";
for (const surface of surfaces) {
    sections += `<h2>${surface}</h2>`;
    for (const [name, perform] of [...PERFORMANCES, ...(EXTRAS[surface] ?? [])]) {
        sections += await figureAsync(surface, name, perform);
    }
    for (const shape of SHAPES.filter(([of]) => of === surface)) {
        shapes += await figureAsync(...shape);
    }
    console.log(surface);
}
writePage("index.html", "Built-in sounds", sections);
writePage("shapes.html", "Shapes", shapes);
let recordings = "";
for (const [index, file] of (files.length > 0 ? files : [undefined]).entries()) {
    recordings += await recordingAsync(file, index);
}
writePage("recordings.html", "From one recording", recordings);
console.log(`Open ${FOLDER}/${surfaces.length > 0 ? "index" : "recordings"}.html`);
