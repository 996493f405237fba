import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

/** The four ways in which things touch. Each has its own table in a database. */
export type FoleyKind = "step" | "hit" | "slide" | "roll";

/** The keys by which a database finds a row. Names ignore letter case. */
export interface IFoleyQuery {
    /** Which table is searched. */
    kind: FoleyKind;
    /** How it moves, such as `"run"` or `"hinge"`. */
    state?: string;
    /** For a step, the ground; for a contact, the mover's surface. Absent when nothing names one. */
    surface?: string;
    /** What covers the surface, such as `"wet"`. */
    condition?: string;
    /** For a step, the footwear; for a contact, the surface of what the mover touched. */
    striker?: string;
}

/**
 * What became of one sound.
 *
 * - `played`: it got a voice.
 * - `virtual`: a loop that waits for a voice, for the listener to come near, or for audio to unlock.
 * - `silent`: its row says so, its volume is 0, or Foley is paused.
 * - `no-match`: no row has a clip for it.
 * - `too-far`: beyond its attenuation's `maxDistance`.
 * - `limit`: refused by `maxVoices` or by its concurrency.
 * - `merged`: a louder hit of the same kind, place and step stands for it.
 * - `locked`: the browser has not allowed audio yet.
 * - `loading`: its recording has not arrived, or its frame had no time left to synthesise it (then it starts late).
 * - `no-audio`: there is no Web Audio, as on a server.
 */
export type FoleyOutcome =
    "played" | "virtual" | "silent" | "no-match" | "too-far" | "limit" | "merged" | "locked" | "loading" | "no-audio";

/** One of the sounds that an event asked for. */
export interface IFoleySound {
    /** The clip's path as its database writes it, or a recipe's label; null when there was none to pick. */
    readonly clip: string | null;
    /** Linear gain, before distance and the master volume. */
    readonly volume: number;
    /** Playback rate: 1 is as recorded. */
    readonly pitch: number;
    /** Whether it was played, or why not. */
    readonly outcome: FoleyOutcome;
}

/** A step, a hit, or the start or stop of a loop, heard or not. It owns its vectors and is safe to keep. */
export interface FoleyEvent extends Readonly<IFoleyQuery> {
    /** A loop's start and stop share it. */
    readonly id: number;
    /** `"once"` for a step or a hit. Every `"start"` of a loop is followed by exactly one `"stop"`. */
    readonly phase: "once" | "start" | "stop";
    /** Scene time, in seconds. */
    readonly time: number;
    /** The walker, or the mover (of two, the faster). */
    readonly node: Node | null;
    /** Which of the node's thin instances; 0 when it has none. */
    readonly instanceIndex: number;
    /** What it touched. */
    readonly other: Node | null;
    /** Which of `other`'s thin instances; 0 when it has none. */
    readonly otherInstanceIndex: number;
    /** World space, in scene units. */
    readonly position: Vector3;
    /** Unit vector out of what was touched, towards `node`. */
    readonly normal: Vector3;
    /** Metres per second. Hit: approach. Slide: slip. Roll and step: travel. Landing: fall. */
    readonly speed: number;
    /** 0 to 1, whatever the clips and the listener: what a guard would hear. */
    readonly intensity: number;
    /** The leg's ankle, foot or toe node; its last node if it has none. */
    readonly foot?: Node;
    /** The row's tags and the surface's. */
    readonly tags: readonly string[];
    /** The mover's sound and its overlays, then those of what it touched. Empty for a `"stop"`. */
    readonly sounds: readonly IFoleySound[];
}
