// What listening to 1000 tumbling bodies costs, and whether listening changes the simulation.
import { createPile } from "../test/props/pile.js";
import { createHeardPileAsync, createObservedPile } from "./support/piles.js";
import { median, medianRatio, timeRoundsAsync } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const BODIES = 1000;

export async function measureAsync(): Promise<IRow[]> {
    const piles = [createPile(BODIES), createObservedPile(BODIES), await createHeardPileAsync(BODIES)] as const;
    const [barePile, , { checksum, counts }] = piles;
    const [bare, observed, heard] = await timeRoundsAsync([...piles]);
    return [
        { name: "No collision events, ms per frame", figure: median(bare) },
        { name: "An empty observer on every body, ms per frame", figure: median(observed) },
        { name: "Foley without audio, ms per frame", figure: median(heard) },
        { name: "Foley ÷ no events", figure: medianRatio(heard, bare) },
        { name: "Foley ÷ empty observers", figure: medianRatio(heard, observed), atMost: 1.3 },
        { name: "Every body ends where it does without Foley", figure: checksum() === barePile.checksum() },
        { name: "Hits", figure: counts.hit, atLeast: BODIES },
        { name: "Slides", figure: counts.slide, atLeast: 1 },
        { name: "Rolls", figure: counts.roll, atLeast: 1 },
        { name: "Errors", figure: counts.errors, atMost: 0 },
    ];
}
