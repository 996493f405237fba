// Whether what Foley adds to a frame grows faster than the number of bodies.
import { createPile } from "../test/props/pile.js";
import { createHeardPileAsync } from "./support/piles.js";
import { median, timeRoundsAsync } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const FEW = 400;
const MANY = 4000;

export async function measureAsync(): Promise<IRow[]> {
    const few = await createHeardPileAsync(FEW);
    const many = await createHeardPileAsync(MANY);
    const times = await timeRoundsAsync([createPile(FEW), few, createPile(MANY), many]);
    const addedToFew = addedMicroseconds(times[0], times[1]) / FEW;
    const addedToMany = addedMicroseconds(times[2], times[3]) / MANY;
    return [
        { name: `Added per body and frame at ${FEW} bodies, µs`, figure: addedToFew, atLeast: 0 },
        { name: `Added per body and frame at ${MANY} bodies, µs`, figure: addedToMany, atLeast: 0 },
        { name: `${MANY} ÷ ${FEW}`, figure: addedToMany / addedToFew, atMost: 2 },
        { name: `Hits per body at ${FEW}`, figure: few.counts.hit / FEW, atLeast: 1 },
        { name: `Hits per body at ${MANY}`, figure: many.counts.hit / MANY, atLeast: 1 },
    ];
}

function addedMicroseconds(bare: number[], heard: number[]): number {
    return 1000 * median(heard.map((time, round) => time - bare[round]));
}
