// A browser allows sound after the first gesture, or at once if a click on the menu led here. Foley does the unlocking.
import { LastCreatedAudioEngine } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";

import type { IStage } from "./stage.js";

/** How long after a click a scene waits for sound. With no audio device, it would wait for ever. */
const PATIENCE_MS = 2000;

/** Calls back once sound is on, at once if it already is. Call it once Foley exists. */
export function whenSoundIsOn(callback: () => void): void {
    const engine = LastCreatedAudioEngine();
    if (!engine || engine.state === "running") {
        callback();
        return;
    }
    // AudioEngineV2's type has no observable for its state.
    requestAnimationFrame(() => whenSoundIsOn(callback));
}

/** For a scene that starts by itself: holds it until it can be heard. */
export function holdUntilHeard(stage: IStage): void {
    const start = stage.hold();
    whenSoundIsOn(start);
    addEventListener("click", () => setTimeout(start, PATIENCE_MS), { once: true });
}
