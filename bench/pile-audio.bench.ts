// The pile with voices. node-web-audio-api's native calls are not a browser's, so the cost has no limit.
import { OfflineAudioContext } from "node-web-audio-api";

import { createHeardPileAsync, createObservedPile } from "./support/piles.js";
import { median, medianRatio, timeRoundsAsync } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const BODIES = 1000;
const RATE = 48000;

export async function measureAsync(): Promise<IRow[]> {
    const audioContext = new OfflineAudioContext(2, 10 * RATE, RATE);
    const pile = await createHeardPileAsync(BODIES, { audioContext });
    const [observed, heard] = await timeRoundsAsync([createObservedPile(BODIES), pile]);
    return [
        { name: "An empty observer on every body, ms per frame", figure: median(observed) },
        { name: "Foley with Node's offline audio, ms per frame", figure: median(heard) },
        { name: "Foley with audio ÷ empty observers", figure: medianRatio(heard, observed) },
        { name: "Sounds played", figure: pile.counts.played, atLeast: 1 },
        { name: "Errors", figure: pile.counts.errors, atMost: 0 },
    ];
}
