import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IMixRules, Remix } from "../../core/mix-rules.js";
import { foldName } from "../../core/names.js";
import { A_NAME, A_SWITCH, checkOptions } from "../../core/options.js";
import type { BankRow } from "../database/bank-row.js";
import type { IArea } from "../space/area.js";
import type { Mixer } from "../voices/mixer.js";
import type { IFoleyVoice, IVoiceRequest } from "../voices/voice.js";
import { drawCue } from "./draw.js";
import type { Picker } from "./picker.js";

/** Where and how a sound is played. */
export interface IFoleyPlayOptions {
    /** A point in world space, or a node to follow. Default: the background, the same everywhere. */
    at?: Vector3 | Node;
    /** Plays until its handle stops it, or its node is disposed. Default false. */
    loop?: boolean;
    /** Linear gain, on top of the database's. Default 1. */
    volume?: number;
    /** `at` is a mesh: the sound is heard from its nearest point, and all round inside it. Default false. */
    area?: boolean;
    /** A background sound that dulls and fades under a roof. It needs acoustics. Default false. */
    outdoors?: boolean;
    /** False: no walls, reverb or Doppler for this sound. Default true. */
    acoustics?: boolean;
    /** The category whose volume, pause and route apply. Default: that of its database entry, else `"sounds"`. */
    category?: string;
}

/** Throws if an option has the wrong type, or does not fit `at`. */
export function checkPlayOptions(owner: string, options: IFoleyPlayOptions): void {
    checkOptions(owner, options, { area: A_SWITCH, outdoors: A_SWITCH, acoustics: A_SWITCH, category: A_NAME });
    const { at, area, outdoors } = options;
    if (area && !(at && "getScene" in at)) {
        throw new RangeError(`${owner}: area needs a mesh as at.`);
    }
    if (outdoors && at) {
        throw new RangeError(`${owner}: give outdoors or at, not both. A sound with a place is muffled by walls.`);
    }
}

/** The part of a voice's request that the options decide. */
export function placingOf(
    { at, shape, outdoors, acoustics, category }: IPlayOptions,
    rules: IMixRules,
): Pick<IVoiceRequest, "position" | "node" | "followsNode" | "area" | "outdoors" | "acoustics" | "rules"> {
    const node = at && "getScene" in at ? at : null;
    const point = node ? node.computeWorldMatrix(true).getTranslation() : (at as Vector3 | undefined);
    return {
        position: point ? new Vector3(point.x, point.y, point.z) : null,
        node,
        followsNode: node !== null,
        area: shape,
        outdoors,
        acoustics,
        rules: category ? { ...rules, category: foldName(category) } : rules,
    };
}

/** The options, with the shape that `area` asks for. */
export interface IPlayOptions extends IFoleyPlayOptions {
    shape?: IArea;
}

/** Plays an entry of `sounds`. What cannot be played gives a handle that has already ended. */
export function playSound(
    row: BankRow | null,
    picker: Picker,
    mixer: Mixer | null,
    options: IFoleyPlayOptions,
    remix?: Remix,
): IFoleyVoice {
    const { loop = false, volume = 1 } = options;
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
    const placing = placingOf(options, remix?.(row.rules) ?? row.rules);
    const voice = cue.createVoice(mixer, placing.position, placing.node, placing);
    mixer.start([voice]);
    return voice;
}
