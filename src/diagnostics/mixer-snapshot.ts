import { entryOf } from "../core/collections.js";
import type { Mixer } from "../voices/mixer.js";
import type { Voice } from "../voices/voice.js";
import type { IMixerSnapshot, IVoiceSnapshot } from "./snapshots.js";

const ids = new WeakMap<Voice, number>();
let lastId = 0;

export function snapshotMixer(mixer: Mixer): IMixerSnapshot {
    mixer.reclaim();
    const { output, maxVoices, stolen, dropped, sounding, waiting } = mixer;
    return {
        isLocked: output.isLocked,
        maxVoices,
        stolen,
        dropped,
        sounding: sounding.map(snapshotVoice),
        waiting: [...waiting].map(snapshotVoice),
    };
}

function snapshotVoice(voice: Voice): IVoiceSnapshot {
    const { clip, volume, pitch, distance, concurrency } = voice;
    const { label, node, position, rules } = voice.request;
    return {
        id: entryOf(ids, voice, () => ++lastId),
        kind: label,
        node,
        clip,
        volume,
        pitch,
        position: position && position.clone(),
        distance,
        attenuation: rules.attenuation,
        concurrency,
    };
}
