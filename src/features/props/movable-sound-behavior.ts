import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { FORMS } from "../../core/form.js";
import { A_LIST, A_NAME, checkOptions, FROM_ZERO, oneOf } from "../../core/options.js";
import type { DatabaseSource } from "../../sound/database/load.js";
import type { IMovableSoundOptions } from "./movable-options.js";
import { movers } from "./registry.js";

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
    /** See {@link IMovableSoundOptions.form}. */
    form: "bar" | "plate" | "solid" | "hollow" | null;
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
            form: oneOf(FORMS),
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
        this.form = options.form ?? null;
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
        movers.signIn(node, this, MovableSoundBehavior);
    }

    /** Called by Babylon: use `node.removeBehavior`. */
    detach(): void {
        movers.signOut(this.node, this);
        this.node = null;
    }
}
