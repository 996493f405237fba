import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IFoleyVoice } from "../voices/voice.js";
import type { ILayerClips } from "../database/clip-sets.js";
import type { IFoleyClipSet } from "../database/format.js";
import type { LayerStack } from "../database/layers.js";
import type { Caster } from "./caster.js";
import type { Voicer } from "./cued-voices.js";

/** Where and how `Foley.play` plays a sound. */
export interface IFoleyPlayOptions {
    /** A point in world space, or a node to follow. Default: the background, the same everywhere. */
    at?: Vector3 | Node;
    /** Plays until its handle stops it, or its node is disposed. Default false. */
    loop?: boolean;
    /** Linear gain, on top of the database's. Default 1. */
    volume?: number;
}

/** Plays an entry of `sounds`. What cannot be played gives a handle that has already ended. */
export function playSound(
    caster: Caster,
    voicer: Voicer | null,
    stack: LayerStack,
    set: ILayerClips<IFoleyClipSet> | null,
    { at, loop = false, volume = 1 }: IFoleyPlayOptions,
): IFoleyVoice {
    const cue = set && caster.castSound(stack, set, loop);
    if (cue) {
        cue.ownerVolume = volume;
        cue.respond(0, 1);
    }
    if (!cue || !voicer) {
        return { clip: cue?.clip ?? "", volume: cue?.volume ?? 0, pitch: cue?.pitch ?? 1, isPlaying: false, stop() {} };
    }
    const node = at && "getScene" in at ? at : null;
    const position = at
        ? "getScene" in at
            ? at.computeWorldMatrix(true).getTranslation()
            : new Vector3(at.x, at.y, at.z)
        : null;
    const voice = voicer.createVoice(cue, { position, node, followsNode: node !== null });
    voicer.start([{ cue, voice }]);
    return voice;
}
