import { LastCreatedAudioEngine, type AudioEngineV2 } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";

/** All that Foley reads of AudioV2's private members. The engine has no public way to any of them. */
interface IEngineInternals {
    readonly _audioContext?: BaseAudioContext;
    readonly _pauseCalled?: boolean;
    readonly _resumeOnInteraction?: boolean;
    readonly _disableIOSRingerSwitchWorkaround?: boolean;
}

const internalsOf = (engine: AudioEngineV2): IEngineInternals => engine as IEngineInternals;

/** A sound source must be a node of this context. */
export function contextOf(engine: AudioEngineV2): BaseAudioContext | undefined {
    return internalsOf(engine)._audioContext;
}

/** Whether the game has paused the engine, or made it with `resumeOnInteraction: false`. */
export function isHeldByGame(engine: AudioEngineV2): boolean {
    return internalsOf(engine)._pauseCalled === true || internalsOf(engine)._resumeOnInteraction === false;
}

/** Whether the game made the engine with `disableIOSRingerSwitchWorkaround`. */
export function obeysRingerSwitch(engine: AudioEngineV2): boolean {
    return internalsOf(engine)._disableIOSRingerSwitchWorkaround === true;
}

/** The last engine created, else a new one that adds no button to the page. */
export async function findEngineAsync(): Promise<AudioEngineV2> {
    const existing = LastCreatedAudioEngine();
    if (existing) {
        return existing;
    }
    const { CreateAudioEngineAsync } = await import("@babylonjs/core/AudioV2/webAudio/webAudioEngine.js");
    // Another scene's Foley may have made one while the module loaded.
    return LastCreatedAudioEngine() ?? CreateAudioEngineAsync({ disableDefaultUI: true });
}
