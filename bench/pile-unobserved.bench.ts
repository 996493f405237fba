// The pile with nobody to tell: no audio and no observer, until one comes to count what was going on.
import { createPile } from "../test/props/pile.js";
import { loadLibraryAsync } from "./support/library.js";
import { countEvents, createObservedPile } from "./support/listeners.js";
import { medianRatio, timeRoundsAsync } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const BODIES = 1000;

export async function measureAsync(): Promise<IRow[]> {
    const [observedPile, pile] = [createObservedPile(BODIES), createPile(BODIES)];
    const foley = await (await loadLibraryAsync()).CreateFoleyAsync(pile.world.scene);
    const [observed, unobserved] = await timeRoundsAsync([observedPile, pile]);
    const counts = countEvents(foley);
    await timeRoundsAsync([pile], { rounds: 4, warmUpRounds: 0 });
    return [
        { name: "Unobserved Foley ÷ empty observers", figure: medianRatio(unobserved, observed), atMost: 1.3 },
        { name: "Hits in four more rounds", figure: counts.hit, atLeast: BODIES },
        { name: "Errors", figure: counts.errors, atMost: 0 },
    ];
}
