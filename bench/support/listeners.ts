// The two ways to listen to a pile, for Node and for a page.
import type { Foley } from "../../src/index.js";
import { createPile } from "../../test/props/pile.js";

/** The least that hand-written collision sounds cost. */
export function createObservedPile(count: number) {
    const pile = createPile(count);
    for (const body of pile.bodies) {
        body.setCollisionCallbackEnabled(true);
        body.getCollisionObservable().add(() => {});
    }
    return pile;
}

/** Counts what Foley reports: being deaf is not being fast. */
export function countEvents(foley: Foley) {
    const counts = { hit: 0, slide: 0, roll: 0, played: 0, errors: 0 };
    foley.onErrorObservable.add(() => counts.errors++);
    foley.onEventObservable.add(({ kind, phase, sounds }) => {
        counts[kind] += phase === "stop" ? 0 : 1;
        for (const { outcome } of sounds) {
            counts.played += outcome === "played" ? 1 : 0;
        }
    });
    return counts;
}
