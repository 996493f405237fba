// Two copies of the pile: one with an empty observer on every body, one with Foley and running audio.
import { CreateAudioEngineAsync } from "@babylonjs/core/AudioV2/webAudio/webAudioEngine.js";

import { CreateFoleyAsync } from "../../src/index.js";
import { createPile } from "../../test/props/pile.js";
import { countEvents, createObservedPile } from "../support/listeners.js";

const FRAME_SECONDS = 1 / 60;

let piles;
let counts;
let audioEngine;
window.bench = {
    async createAsync(bodies) {
        piles = { observed: createObservedPile(bodies), heard: createPile(bodies) };
        audioEngine = await CreateAudioEngineAsync({ disableDefaultUI: true });
        const foley = await CreateFoleyAsync(piles.heard.world.scene, { audioEngine });
        counts = countEvents(foley);
        await foley.whenReadyAsync();
    },
    stir: (name) => piles[name].stir(),
    /** Each frame is a task of its own, so that sounds end and their callbacks run. */
    async runAsync(name, frames) {
        for (let frame = 0; frame < frames; frame++) {
            const start = performance.now();
            piles[name].world.step(FRAME_SECONDS);
            await new Promise((resolve) => setTimeout(resolve, 1000 * FRAME_SECONDS - (performance.now() - start)));
        }
    },
    report: () => ({
        ...counts,
        isRunning: audioEngine.state === "running",
        isSame: piles.observed.checksum() === piles.heard.checksum(),
    }),
};
