import type { IFoleyOptions } from "../../src/index.js";
import { createPile } from "../../test/movables/pile.js";
import { loadLibraryAsync } from "./library.js";

/** The least that hand-written collision sounds cost. */
export function createObservedPile(count: number) {
    const pile = createPile(count);
    for (const body of pile.bodies) {
        body.setCollisionCallbackEnabled(true);
        body.getCollisionObservable().add(() => {});
    }
    return pile;
}

export async function createHeardPileAsync(count: number, options?: IFoleyOptions) {
    const pile = createPile(count);
    return { ...pile, counts: await listenAsync(pile.world.scene, options) };
}

/** Adds the library to a scene, and counts what it reports: being deaf is not being fast. */
export async function listenAsync(scene, options?: IFoleyOptions) {
    const { CreateFoleyAsync } = await loadLibraryAsync();
    const foley = await CreateFoleyAsync(scene, options);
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
