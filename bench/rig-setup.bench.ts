// What a character with 70 clips costs before its first step, in a process that has never run the library.
import { execFileSync } from "node:child_process";

import { median } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const PROCESSES = 5;

export async function measureAsync(): Promise<IRow[]> {
    const script = `${import.meta.dirname}/support/first-step.ts`;
    const runs = Array.from({ length: PROCESSES }, () =>
        JSON.parse(execFileSync(process.execPath, [...process.execArgv, script], { encoding: "utf8" })),
    );
    const times = runs.map((run) => run.milliseconds);
    return [
        { name: "Clips", figure: runs[0].clips, atLeast: 70 },
        { name: "Up to the first step, cold, ms", figure: median(times), atMost: 50 },
        { name: "The slowest process, ms", figure: Math.max(...times) },
        { name: "Every process took a step", figure: runs.every((run) => run.hasStepped) },
    ];
}
