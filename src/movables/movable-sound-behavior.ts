import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { A_LIST, A_NAME, checkOptions, FROM_ZERO, oneOf } from "../core/options.js";
import type { DatabaseSource } from "../database/load.js";
import { movers } from "./registry.js";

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
    /** `"motion"` is for a keyframed part, judged by its motion against its parent. Default: `"contacts"`. */
    source?: "contacts" | "motion";
}

/** Tunes, marks or mutes the hits, slides and rolls of one node: the one that has the physics body. */
export class MovableSoundBehavior implements Behavior<TransformNode>, Required<IMovableSoundOptions> {
    /** The name by which `getBehaviorByName` finds it. */
    readonly name = "MovableSound";
    /** See {@link IMovableSoundOptions.surface}. */
    surface: string | null;
    /** See {@link IMovableSoundOptions.state}. */
    state: string | null;
    /** See {@link IMovableSoundOptions.databases}. */
    databases: readonly DatabaseSource[];
    /** See {@link IMovableSoundOptions.volume}. */
    volume: number;
    /** See {@link IMovableSoundOptions.minHitSpeed}. */
    minHitSpeed: number | null;
    /** See {@link IMovableSoundOptions.slideAngle}. */
    slideAngle: number | ((speed: number) => number) | null;
    /** See {@link IMovableSoundOptions.group}. */
    group: string | number | null;
    /** See {@link IMovableSoundOptions.enabled}. */
    enabled: boolean;
    /** See {@link IMovableSoundOptions.source}. */
    source: "contacts" | "motion";
    private node: TransformNode | null = null;

    constructor(options: IMovableSoundOptions = {}) {
        checkOptions("MovableSoundBehavior", options, {
            surface: A_NAME,
            state: A_NAME,
            databases: A_LIST,
            volume: FROM_ZERO,
            minHitSpeed: FROM_ZERO,
            slideAngle: [
                (value: number) => typeof value === "function" || value >= 0,
                "degrees from 0 up, or a function",
            ],
            source: oneOf(["contacts", "motion"]),
        });
        this.surface = options.surface ?? null;
        this.state = options.state ?? null;
        this.databases = options.databases ?? [];
        this.volume = options.volume ?? 1;
        this.minHitSpeed = options.minHitSpeed ?? null;
        this.slideAngle = options.slideAngle ?? null;
        this.group = options.group ?? null;
        this.enabled = options.enabled ?? true;
        this.source = options.source ?? "contacts";
    }

    /** The node that it is attached to, or null. */
    get attachedNode(): TransformNode | null {
        return this.node;
    }

    /** Called by Babylon. */
    init(): void {}

    /** Called by Babylon: use `node.addBehavior`. */
    attach(node: TransformNode): void {
        this.detach();
        this.node = node;
        movers.signIn(node, this);
    }

    /** Called by Babylon: use `node.removeBehavior`. */
    detach(): void {
        movers.signOut(this.node, this);
        this.node = null;
    }
}
