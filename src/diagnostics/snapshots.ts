// What diagnostics tell the Inspector. Each is a copy: nothing that happens later changes it. Gains are linear.
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { Bands } from "../features/acoustics/bands.js";
import type { FoleyEvent, FoleyOutcome, IFoleyQuery } from "../core/event.js";
import type { Form } from "../core/form.js";
import type { IMixRules } from "../core/mix-rules.js";
import type { FoleyDatabase } from "../sound/database/database.js";
import type { IFoleyRow } from "../sound/database/format.js";

/** A row, which is the very object that was in the database's `json`. */
export interface IDatabaseRow {
    readonly database: FoleyDatabase;
    readonly row: IFoleyRow;
}

export interface ILookupSnapshot {
    /** The folded name that was searched for. One that no layer knows, such as "concrete", becomes "stone". */
    readonly surface: string;
    /** The row that gives the effects and tags. */
    readonly winner: IDatabaseRow | null;
    /** The first row that has clips, or is silent. */
    readonly sound: IDatabaseRow | null;
    /** Whether the surface's `recording` takes the place of that row's clips. */
    readonly playsRecording: boolean;
}

/** An event, and all that went into it. */
export interface IEventRecord {
    /** Rises with each record. */
    readonly serial: number;
    readonly event: FoleyEvent;
    /** None for the stop of a loop. */
    readonly sides: readonly ISideRecord[];
}

export interface ISideRecord {
    readonly query: IFoleyQuery;
    /** Whose surface was looked up: for a step, the ground. */
    readonly node: Node | null;
    readonly surfaceOrigin: string | undefined;
    /** The layers that were searched, which `trace` numbers from 1. */
    readonly databases: readonly FoleyDatabase[];
    readonly trace: readonly string[];
    /** The row that gave the effects and tags. */
    readonly winner: IDatabaseRow | null;
    readonly sounds: readonly ISoundRecord[];
}

export interface ISoundRecord {
    readonly query: IFoleyQuery;
    readonly outcome: FoleyOutcome;
    /** The row that gave the sound, and the first that could have. They differ when its clips were ruled out. */
    readonly from: IDatabaseRow | null;
    readonly firstChoice: IDatabaseRow | null;
    readonly clip: string | null;
    readonly pitch: number;
    readonly volume: number;
    /** Their product is `volume`. */
    readonly gains: Readonly<
        Record<"clip" | "row" | "state" | "condition" | "striker" | "behavior" | "weight" | "speed" | "liquid", number>
    >;
    /** Null for a sound that takes no form. */
    readonly ringing: IRinging | null;
    /** Null without a voice. */
    readonly mix: IMixRecord | null;
}

export interface IRinging {
    readonly form: Form;
    /** Hertz of the modes that can be heard, lowest first, at the pitch at which they play. */
    readonly modes: readonly number[];
}

/** How a voice stood in the mix when it was asked for. */
export interface IMixRecord extends Pick<IMixRules, "attenuation" | "concurrency" | "category"> {
    /** Metres from the focus. */
    readonly distance: number;
    readonly distanceGain: number;
    /** Under 1 for a wide view, and over 1 for a close-up. */
    readonly viewGain: number;
    /** What is left to a listener in a liquid. */
    readonly divingGain: number;
    /** For the hits that were merged into it, or a surface's roughness. */
    readonly boost: number;
    /** What a crowd of contacts leaves. */
    readonly headroom: number;
    readonly categoryVolume: number;
    readonly masterVolume: number;
    readonly maxVoices: number;
    readonly isMuted: boolean;
    readonly pausedBy: "foley" | "category" | null;
    /** What a virtual loop waits for. */
    readonly obstacle: FoleyOutcome | null;
    readonly path: IPathSnapshot | null;
}

export interface IWallSnapshot {
    readonly node: Node;
    readonly surface: string | undefined;
    /** World space: where the sound meets it. */
    readonly point: Vector3;
    /** Decibels: its surface's `transmissionLoss`. */
    readonly loss: Bands;
}

/** The way by which a voice is heard. Only a voice that has a place and is in range has one, with acoustics. */
export interface IPathSnapshot {
    /** World space, from the listener by each corner to the sound. */
    readonly legs: readonly { readonly from: Vector3; readonly to: Vector3; readonly isBlocked: boolean }[];
    /** Metres. */
    readonly length: number;
    /** What it goes through. */
    readonly walls: readonly IWallSnapshot[];
    /** For a way round: what blocks the straight line. */
    readonly avoided: readonly IWallSnapshot[];
    /** Decibels under a clear line, with `occlusion` applied, and the gain that this leaves at 1 kHz. */
    readonly loss: Bands;
    readonly gain: number;
    /** Multiplies the pitch. */
    readonly doppler: number;
}

export type Strength = "occlusion" | "reverb" | "doppler";

export interface IAcousticsSnapshot extends Readonly<Record<Strength, number>> {
    /** Seconds in which the first listener's room dies by 60 dB. */
    readonly decay: Bands;
}

export interface IVoiceSnapshot extends Pick<IMixRules, "attenuation" | "concurrency"> {
    /** The same in every snapshot of one voice. */
    readonly id: number;
    /** A kind of touch, or `"sound"`. */
    readonly kind: string;
    /** A named sound's name, or else the kind. */
    readonly name: string;
    readonly node: Node | null;
    readonly clip: string;
    readonly volume: number;
    readonly pitch: number;
    /** World space; null for the background. */
    readonly position: Vector3 | null;
    /** Metres from the focus. */
    readonly distance: number;
    /** Null for a voice that waits, too. */
    readonly path: IPathSnapshot | null;
}

export interface IMixerSnapshot {
    /** Whether the browser has yet to allow audio. */
    readonly isLocked: boolean;
    readonly maxVoices: number;
    /** Counts since Foley was created. */
    readonly stolen: number;
    readonly dropped: number;
    readonly sounding: readonly IVoiceSnapshot[];
    readonly waiting: readonly IVoiceSnapshot[];
}

/** The volumes and strengths that are not at their default of 1, or that the Inspector has set. */
export interface IChangedMix {
    readonly volume: number | null;
    readonly categories: readonly (readonly [name: string, volume: number])[];
    readonly strengths: readonly (readonly [key: Strength, value: number])[];
}

/** A slide, a roll or a walking loop that is under way. */
export type LoopSnapshot = Pick<FoleyEvent, "kind" | "position" | "speed">;

/** The hardest contact point of one physics step. */
export interface IContactSample {
    /** Metres per second, against what it touched. */
    readonly speed: number;
    /** Degrees between the velocity and the surface: 90 is head-on. */
    readonly angle: number;
    readonly approach: number;
    readonly time: number;
}

/** A clip's first take. */
export interface IWaveform {
    /** The peak of each column, over the highest. */
    readonly peaks: readonly number[];
    readonly seconds: number;
}
