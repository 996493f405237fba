import { LastCreatedAudioEngine, type AudioEngineV2 } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";

import { OnDemand } from "../../core/on-demand.js";

/** 26 kB that a game with an engine or a context of its own need not fetch. */
const webAudioEngine = new OnDemand(() => import("@babylonjs/core/AudioV2/webAudio/webAudioEngine.js"));

/** The last engine created, else a new one that adds no button to the page. */
export async function findEngineAsync(): Promise<AudioEngineV2> {
    const existing = LastCreatedAudioEngine();
    if (existing) {
        return existing;
    }
    const { CreateAudioEngineAsync } = await webAudioEngine.loadAsync();
    // Another scene's Foley may have made one while the module loaded.
    return LastCreatedAudioEngine() ?? CreateAudioEngineAsync({ disableDefaultUI: true });
}
