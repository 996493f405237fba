import { createPile } from "../../test/props/pile.js";
import { loadLibraryAsync } from "./library.js";
import { countEvents } from "./listeners.js";

export { createObservedPile } from "./listeners.js";

export async function createHeardPileAsync(count: number) {
    const pile = createPile(count);
    return { ...pile, counts: await listenAsync(pile.world.scene) };
}

/** Adds the library to a scene, without audio, and counts what it reports. */
export async function listenAsync(scene) {
    const { CreateFoleyAsync } = await loadLibraryAsync();
    return countEvents(await CreateFoleyAsync(scene));
}
