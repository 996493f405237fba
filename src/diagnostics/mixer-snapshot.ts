import { entryOf } from "../core/collections.js";
import type { Mixer } from "../sound/voices/mixer.js";
import type { Voice } from "../sound/voices/voice.js";
import { snapshotPath } from "./path-snapshot.js";
import type { IMixerSnapshot, IPathSnapshot, IVoiceSnapshot } from "./snapshots.js";

const ids = new WeakMap<Voice, number>();
let lastId = 0;

export function snapshotMixer(mixer: Mixer, unitsPerMeter: number): IMixerSnapshot {
    mixer.reclaim();
    const { output, maxVoices, stolen, dropped, sounding, waiting } = mixer;
    return {
        isLocked: output.isLocked,
        maxVoices,
        stolen,
        dropped,
        sounding: sounding.map((voice) => snapshotVoice(voice, snapshotPath(voice, unitsPerMeter))),
        waiting: [...waiting].map((voice) => snapshotVoice(voice, null)),
    };
}

export function snapshotPaths(voices: readonly Voice[], unitsPerMeter: number): Map<number, IPathSnapshot> {
    return new Map(
        voices.flatMap((voice) => {
            const path = snapshotPath(voice, unitsPerMeter);
            return path ? [[idOf(voice), path]] : [];
        }),
    );
}

function idOf(voice: Voice): number {
    return entryOf(ids, voice, () => ++lastId);
}

function snapshotVoice(voice: Voice, path: IPathSnapshot | null): IVoiceSnapshot {
    const { clip, volume, pitch, distance, concurrency } = voice;
    const { label, name = label, node, position, rules } = voice.request;
    return {
        id: idOf(voice),
        kind: label,
        name,
        node,
        clip,
        volume,
        pitch,
        position: position && position.clone(),
        distance,
        attenuation: rules.attenuation,
        concurrency,
        path,
    };
}
