// Whether a cached lookup costs more in a large database than in a small one.
import { vector, World } from "../test/support/world.js";
import { loadLibraryAsync } from "./support/library.js";
import { median, medianRatio } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const QUERIES = 100;
const REPEATS = 300;
const ROUNDS = 30;

/** Gives a function that triggers steps on 100 surfaces spread over the rows, and returns microseconds for each. */
async function createTimerAsync(rows: number) {
    const { CreateFoleyAsync } = await loadLibraryAsync();
    const steps = Array.from({ length: rows }, (_, row) => ({ surface: `surface${row}`, clips: [`${row}.ogg`] }));
    const foley = await CreateFoleyAsync(new World().scene, { databases: [{ steps }] });
    const touches = steps
        .filter((_, row) => row % (rows / QUERIES) === 0)
        .map(({ surface }) => ({ kind: "step" as const, surface, position: vector() }));
    if (foley.trigger(touches[QUERIES - 1]).sounds[0].clip !== `${rows - rows / QUERIES}.ogg`) {
        throw new Error("The lookup found the wrong row.");
    }
    return () => {
        const start = process.cpuUsage();
        for (let repeat = 0; repeat < REPEATS; repeat++) {
            touches.forEach((touch) => foley.trigger(touch));
        }
        const { user, system } = process.cpuUsage(start);
        return (user + system) / (REPEATS * QUERIES);
    };
}

export async function measureAsync(): Promise<IRow[]> {
    const timers = [await createTimerAsync(100), await createTimerAsync(10_000)];
    const [small, large]: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
        small.push(timers[0]());
        large.push(timers[1]());
    }
    return [
        { name: "A step in 100 rows, µs from trigger to event", figure: median(small) },
        { name: "A step in 10,000 rows, µs from trigger to event", figure: median(large) },
        { name: "10,000 rows ÷ 100 rows (the same, within noise)", figure: medianRatio(large, small), atMost: 1.1 },
    ];
}
