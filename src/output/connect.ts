import type { PrimaryAudioBus } from "@babylonjs/core/AudioV2/abstractAudio/audioBus.js";
import { LastCreatedAudioEngine, type AudioEngineV2 } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";

import { Output } from "./output.js";

export interface IAudioTarget {
    audioEngine?: AudioEngineV2;
    outBus?: PrimaryAudioBus;
    audioContext?: BaseAudioContext;
    hrtf?: boolean;
}

/** An output that plays into Babylon's audio engine or a bare context; null where there is no Web Audio. */
export async function connectOutputAsync({
    audioEngine,
    outBus,
    audioContext,
    hrtf,
}: IAudioTarget): Promise<Output | null> {
    const givenEngine = audioEngine ?? outBus?.engine;
    if (audioContext && !givenEngine) {
        const output = new Output(audioContext, hrtf);
        output.node.connect(audioContext.destination);
        output.ties.push(() => output.node.disconnect());
        return output;
    }
    if (!givenEngine && typeof AudioContext === "undefined") {
        return null;
    }
    const engine = givenEngine ?? LastCreatedAudioEngine() ?? (await createEngineAsync());
    const output = new Output(audioContext ?? contextOf(engine), hrtf);
    const source = await engine.createSoundSourceAsync("Foley", output.node, { outBus });
    output.ties.push(() => source.dispose());
    return output;
}

/** AudioV2 has no public way to its context, and a sound source must be a node of that context. */
function contextOf(engine: AudioEngineV2): BaseAudioContext {
    const context = (engine as { _audioContext?: BaseAudioContext })._audioContext;
    if (!context) {
        throw new Error("Foley cannot find the audio engine's context: pass it as the audioContext option too.");
    }
    return context;
}

async function createEngineAsync(): Promise<AudioEngineV2> {
    const { CreateAudioEngineAsync } = await import("@babylonjs/core/AudioV2/webAudio/webAudioEngine.js");
    // Another scene's Foley may have made one while the module loaded.
    const shared = LastCreatedAudioEngine();
    if (shared) {
        return shared;
    }
    const engine = await CreateAudioEngineAsync();
    unlockOnKey(engine);
    return engine;
}

/** Babylon unlocks on a click alone, which a game played by keyboard may never get. */
function unlockOnKey(engine: AudioEngineV2): void {
    const stopListening = (): void => document.removeEventListener("keydown", unlock);
    const unlock = (): void => void (contextOf(engine) as AudioContext).resume().then(stopListening, stopListening);
    document.addEventListener("keydown", unlock);
}
