// What finding feet and footfalls costs, in processes that have never done it. FOLEY_DATA adds other people's rigs.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { median } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const PROCESSES = 5;
const OURS = "assets/character.glb";
/** The most bones and clips, the most meshes, and the longest limbs. */
const PUBLIC_RIGS = [
    "characters/mesh2motion/human-base-animations.glb",
    "more-characters/characters/kaykit/Knight.glb",
    "more-characters/characters/mesh2motion/dragon.glb",
];

export async function measureAsync(): Promise<IRow[]> {
    const { FOLEY_DATA } = process.env;
    const alone = runCold(OURS);
    const cases: [string, IRun[]][] = [
        ["our character", alone],
        ...(FOLEY_DATA ? PUBLIC_RIGS : []).map((file): [string, IRun[]] => [
            file.split("/").at(-1)!,
            runCold(join(FOLEY_DATA!, file)),
        ]),
    ];
    return [
        { name: "Clips", figure: alone[0].clips, atLeast: 70 },
        { name: "Up to the first step, ms", figure: median(alone.map((run) => run.toFirstStep)), atMost: 50 },
        ...cases.map(([name, runs]) => ({
            name: `The worst frame, ${name}, ms`,
            figure: worstFrameOf(runs),
            atMost: 16,
        })),
        { name: "Every process took a step", figure: cases.every(([, runs]) => runs.every((run) => run.hasStepped)) },
    ];
}

interface IRun {
    clips: number;
    toFirstStep: number;
    /** Milliseconds. */
    frames: number[];
    hasStepped: boolean;
}

/** Every process does the same work in the same frame, so the median over them leaves out the host's own pauses. */
function worstFrameOf(runs: IRun[]): number {
    return Math.max(...runs[0].frames.map((_, frame) => median(runs.map((run) => run.frames[frame]))));
}

function runCold(model: string): IRun[] {
    // On two cores, Node's four compiler threads would take turns from the frames that are timed.
    const command = ["--v8-pool-size=1", ...process.execArgv, `${import.meta.dirname}/support/first-step.ts`, model];
    return Array.from({ length: PROCESSES }, () =>
        JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" })),
    );
}
