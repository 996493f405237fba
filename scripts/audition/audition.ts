// `npm run audition` writes every built-in sound, and a page to hear and see them; `-- wood snow` only those surfaces.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";

import { BUILT_IN_JSON } from "../../src/sound/database/built-in.generated.js";
import { RATE, toWav } from "../../test/support/signals.js";
import { drive, renderAsync, repeat, swing, thrice, travel, wear, type Performance } from "./performances.js";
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
const surfaces = process.argv.length > 2 ? process.argv.slice(2) : known;
if (!surfaces.every((surface) => known.includes(surface))) {
    console.error(`The built-in surfaces are: ${known.join(", ")}.`);
    process.exit(2);
}

/** Writes the sound and its picture, and gives the HTML that shows them. */
async function figureAsync(surface: string, name: string, perform: Performance): Promise<string> {
    const samples = await renderAsync(perform, surface === NEUTRAL ? undefined : surface);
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
<h1>${title}</h1><p><a href="index.html">Surfaces</a> · <a href="shapes.html">Shapes</a></p>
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
console.log(`Open ${FOLDER}/index.html`);
