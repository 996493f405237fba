import type { Node } from "@babylonjs/core/node.js";

import { distanceGain } from "../../acoustics/attenuation.js";
import { findRoom } from "../../voices/budget.js";
import type { Mixer } from "../../voices/mixer.js";
import type { Voice } from "../../voices/voice.js";
import type { IMixRules } from "../../core/mix-rules.js";
import { entryOf } from "../../core/collections.js";
import type { FoleyEvent, FoleyOutcome } from "../../core/event.js";
import type { Cue, ISide } from "../../cues/cue.js";
import type { CuedTouch } from "../../cues/cued-touch.js";
import type { SceneFoley } from "../../foley.js";
import type { ILookup } from "../../database/bank.js";

/** How a voice stood in the mix when it was asked for. Gains are linear. */
export interface IMixRecord extends Pick<IMixRules, "attenuation" | "concurrency"> {
    /** Metres from the listener. */
    readonly distance: number;
    readonly distanceGain: number;
    readonly boost: number;
    readonly headroom: number;
    readonly maxVoices: number;
    readonly isMuted: boolean;
    /** What a virtual loop waits for. */
    readonly obstacle: FoleyOutcome | null;
}

export interface ISoundRecord {
    /** A copy: a loop's own cue goes on changing. */
    readonly cue: Readonly<Omit<Cue, "respond" | "createVoice">>;
    readonly mix: IMixRecord | null;
    readonly masterVolume: number;
    readonly isPaused: boolean;
}

export interface ISideRecord {
    readonly part: ISide;
    /** Whose surface was looked up: for a step, the ground. */
    readonly node: Node | null;
    readonly surfaceOrigin: string | undefined;
    readonly trace: readonly string[];
    readonly sounds: readonly ISoundRecord[];
}

/** An event, and all that went into it. Nothing that happens later changes it. */
export interface IEventRecord {
    /** Rises with each record. */
    readonly serial: number;
    readonly event: FoleyEvent;
    /** None for the stop of a loop. */
    readonly sides: readonly ISideRecord[];
}

/** A lookup lasts until a layer changes, so a pile's thousands of hits share a few traces. */
const traces = new WeakMap<ILookup, readonly string[]>();

export function recordEvent(serial: number, event: FoleyEvent, cued: CuedTouch, foley: SceneFoley): IEventRecord {
    const { touch, sides: parts, cues } = cued;
    const recordSound = (cue: Cue): ISoundRecord => {
        const { voice, outcome } = cue;
        const mix = voice && foley.mixer ? recordMix(voice, foley.mixer) : null;
        return { cue: { ...cue, outcome }, mix, masterVolume: foley.controls.volume, isPaused: foley.controls.paused };
    };
    const recordSide = (part: ISide, index: number): ISideRecord => ({
        part,
        node: event.kind === "step" || index > 0 ? event.other : event.node,
        surfaceOrigin: index > 0 ? touch.strikerOrigin : touch.surfaceOrigin,
        trace: traceOf(part),
        sounds: cues.filter((cue) => cue.side === part).map(recordSound),
    });
    return { serial, event, sides: event.phase === "stop" ? [] : parts.map(recordSide) };
}

function traceOf({ bank, query, lookup }: ISide): readonly string[] {
    return entryOf(traces, lookup, () => bank.resolve(query).trace);
}

function recordMix(voice: Voice, mixer: Mixer): IMixRecord {
    const { attenuation, concurrency } = voice.request.rules;
    return {
        attenuation,
        concurrency,
        distance: voice.distance,
        distanceGain: distanceGain(voice.distance, attenuation),
        boost: voice.boost,
        headroom: mixer.headroom.gainFor(voice),
        maxVoices: mixer.maxVoices,
        isMuted: mixer.muted.has(voice.request.label),
        obstacle: voice.isLoop && !voice.playback ? obstacleToLoop(voice, mixer) : null,
    };
}

/** A loop that nothing hinders, and for which there is room, waits for its samples to be synthesised. */
function obstacleToLoop(voice: Voice, mixer: Mixer): FoleyOutcome {
    const hasRoom = (): boolean =>
        voice.concurrency.minInterval === 0 && !!findRoom(voice, mixer.sounding, mixer.maxVoices);
    return mixer.obstacleTo(voice) ?? (hasRoom() ? "loading" : "limit");
}
