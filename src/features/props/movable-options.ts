import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { FORMS } from "../../core/form.js";
import {
    A_FUNCTION,
    A_LIST,
    A_NAME,
    A_NUMBER,
    A_SWITCH,
    either,
    FROM_ZERO,
    oneOf,
    type OptionTable,
} from "../../core/options.js";
import type { DatabaseSource } from "../../sound/database/load.js";

/** The options of a `MovableSoundBehavior`. Each is also a property that may change at any time. */
export interface IMovableSoundOptions {
    /** The node's surface, which wins over its tags and its material. Default: null, to find it as usual. */
    surface?: string | null;
    /** The `state` by which its rows are found. Default: null, which gives `"hinge"` or `"slider"` on a joint. */
    state?: string | null;
    /** Layers searched before the project's: URLs, JSON or databases. Default: none. */
    databases?: readonly DatabaseSource[];
    /** Linear gain on this node's sounds. Default: 1. */
    volume?: number;
    /** Metres per second of approach under which a touch is no hit. Default: null, for Foley's `minHitSpeed`. */
    minHitSpeed?: number | null;
    /**
     * Degrees between the velocity and a surface under which a touch during a slide or a roll is no hit: one angle,
     * or a function of the speed in metres per second. Default: null, for 12° at rest, rising to 18° at 3 m/s.
     */
    slideAngle?: number | ((speed: number) => number) | null;
    /** Nodes of one group, such as a ragdoll's limbs, are silent against each other and at their joints. Default: null. */
    group?: string | number | null;
    /** False mutes this node. A prop that strikes it, or that it strikes, still makes its own sound. Default: true. */
    enabled?: boolean;
    /**
     * `"motion"` is for a keyframed part, judged by its motion against its parent. `"ground"` is for a wheel, a ball or
     * a sledge that the game moves over the ground. Default: `"contacts"`.
     */
    source?: "contacts" | "motion" | "ground";
    /** What its body rings as, with built-in sounds. Default: null, to tell from the collider and the mass. */
    form?: "bar" | "plate" | "solid" | "hollow" | null;
}

export const MOVABLE_OPTIONS: OptionTable<IMovableSoundOptions> = {
    surface: { rule: A_NAME, default: null },
    state: { rule: A_NAME, default: null },
    databases: { rule: A_LIST, default: [] },
    volume: { rule: FROM_ZERO, default: 1 },
    minHitSpeed: { rule: FROM_ZERO, default: null },
    slideAngle: { rule: either(FROM_ZERO, A_FUNCTION), default: null },
    group: { rule: either(A_NAME, A_NUMBER), default: null },
    enabled: { rule: A_SWITCH, default: true },
    source: { rule: oneOf(["contacts", "motion", "ground"]), default: "contacts" },
    form: { rule: oneOf(FORMS), default: null },
};

/** The settings of an attached `MovableSoundBehavior`, which may change at any time. */
export type MovableTuning = Readonly<Required<IMovableSoundOptions> & { attachedNode: TransformNode | null }>;
