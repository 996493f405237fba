// What a positional sound costs Chromium's main thread, against a pool of AudioV2 sounds and against three.js.
import { buildPage } from "../test/browser/harness/site.js";
import { Visit } from "../test/browser/harness/visit.js";
import { noise, toWav } from "../test/support/signals.js";
import { openBenchAsync } from "./support/page.js";
import { median, medianRatio } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

/** Short enough that 8 a frame never fill the pools of 32 sounds. */
const CLIP = `data:audio/wav;base64,${toWav(noise(0.02)).toString("base64")}`;

const PLAYERS = ["foley", "audioV2", "three", "bare"];
const SHOTS_PER_FRAME = 8;
const FRAMES = 25;
const ROUNDS = 25;
const WARM_UP_ROUNDS = 4;

/** All the main thread's CPU time counts, less that of the same frames with nothing to play: callbacks and garbage too. */
async function timePlayersAsync(visit: Visit) {
    const { call, time } = await openBenchAsync(visit);
    await call("createAsync", CLIP);
    const times = Object.fromEntries(PLAYERS.map((name) => [name, { shots: [] as number[], loops: [] as number[] }]));
    for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
        for (const name of PLAYERS.map((_, turn) => PLAYERS[(round + turn) % PLAYERS.length])) {
            const shots =
                (await time("shootAsync", name, FRAMES, SHOTS_PER_FRAME)) - (await time("shootAsync", name, FRAMES, 0));
            times[name].shots.push(shots / (FRAMES * SHOTS_PER_FRAME));
            if (name !== "bare") {
                await call("startLoops", name);
                const loops = (await time("moveLoopsAsync", name, FRAMES)) - (await time("idleAsync", FRAMES));
                times[name].loops.push(loops / FRAMES);
                await call("stopLoopsAsync", name);
            }
        }
    }
    for (const { shots, loops } of Object.values(times)) {
        [shots, loops].forEach((rounds) => rounds.splice(0, WARM_UP_ROUNDS));
    }
    return times;
}

export async function measureAsync(): Promise<IRow[]> {
    const visit = await Visit.open(await buildPage("bench/pages/voices.ts"), { isRecorded: false });
    try {
        const { foley, audioV2, three, bare } = await timePlayersAsync(visit);
        return [
            { name: "Foley, µs per one-shot, lookup included", figure: median(foley.shots) },
            { name: "A pool of AudioV2 sounds, µs per one-shot", figure: median(audioV2.shots) },
            { name: "three.js PositionalAudio, µs per one-shot", figure: median(three.shots) },
            { name: "A bare buffer source, µs per one-shot", figure: median(bare.shots) },
            { name: "One-shots: Foley ÷ AudioV2", figure: medianRatio(foley.shots, audioV2.shots) },
            { name: "One-shots: Foley ÷ three.js", figure: medianRatio(foley.shots, three.shots), atMost: 1.5 },
            { name: "Foley, µs per frame of 32 moving loops", figure: median(foley.loops) },
            { name: "AudioV2, µs per frame of 32 moving loops", figure: median(audioV2.loops) },
            { name: "three.js, µs per frame of 32 moving loops", figure: median(three.loops) },
            { name: "Loops: Foley ÷ AudioV2", figure: medianRatio(foley.loops, audioV2.loops), atMost: 0.2 },
            { name: "Errors", figure: visit.errors.length, atMost: 0 },
        ];
    } finally {
        await visit.close();
    }
}
