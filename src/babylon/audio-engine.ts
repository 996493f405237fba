// All that Foley reads of the private members of Babylon's audio engines, which have no public way to any of it.
// test/browser/unlock.test.ts and audio-engine.test.ts exercise each.
import type { AudioEngineV2 } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";

interface IEngineInternals {
    readonly _audioContext?: BaseAudioContext;
    readonly _pauseCalled?: boolean;
    readonly _resumeOnInteraction?: boolean;
    readonly _disableIOSRingerSwitchWorkaround?: boolean;
}

interface ILegacyEngineInternals {
    readonly _v2?: AudioEngineV2;
}

const internalsOf = (engine: AudioEngineV2): IEngineInternals => engine as IEngineInternals;

/** A sound source must be a node of this context. */
export function contextOf(engine: AudioEngineV2): BaseAudioContext | undefined {
    return internalsOf(engine)._audioContext;
}

/** Whether the game has paused the engine, or made it with `resumeOnInteraction: false`. */
export function isHeldByGame(engine: AudioEngineV2): boolean {
    const { _pauseCalled, _resumeOnInteraction } = internalsOf(engine);
    return _pauseCalled === true || (_resumeOnInteraction === false && !isBehindLegacyEngine(engine));
}

/** Whether the game made the engine with `disableIOSRingerSwitchWorkaround`. */
export function obeysRingerSwitch(engine: AudioEngineV2): boolean {
    return internalsOf(engine)._disableIOSRingerSwitchWorkaround === true;
}

/** `new Engine(canvas, true, { audioEngine: true })` makes such an engine, with options that the game did not choose. */
function isBehindLegacyEngine(engine: AudioEngineV2): boolean {
    return (AbstractEngine.audioEngine as ILegacyEngineInternals | null)?._v2 === engine;
}
