import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { Remix } from "../../core/mix-rules.js";
import type { BankRow } from "../database/bank-row.js";
import type { Mixer } from "../voices/mixer.js";
import type { IFoleyVoice } from "../voices/voice.js";
import { drawCue } from "./draw.js";
import type { Picker } from "./picker.js";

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
    row: BankRow | null,
    picker: Picker,
    mixer: Mixer | null,
    { at, loop = false, volume = 1 }: IFoleyPlayOptions,
    remix?: Remix,
): IFoleyVoice {
    const cue = row && drawCue(row, null, picker, loop ? "loop" : "whole");
    if (cue) {
        cue.ownerVolume = volume;
        cue.respond(0, 1);
    }
    if (!cue || !mixer) {
        return {
            clip: cue?.choice?.label ?? "",
            volume: cue?.volume ?? 0,
            pitch: cue?.pitch ?? 1,
            isPlaying: false,
            stop() {},
        };
    }
    const voice =
        at && "getScene" in at
            ? cue.createVoice(mixer, at.computeWorldMatrix(true).getTranslation(), at, true, remix)
            : cue.createVoice(mixer, at ? new Vector3(at.x, at.y, at.z) : null, null);
    mixer.start([voice]);
    return voice;
}
