import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { withDefaults } from "../core/options.js";
import type { IDetectorContext } from "../scene/surface-finder.js";
import type { DatabaseSource } from "../sound/database/load.js";
import { GroundMover } from "./ground/ground-mover.js";
import { KeyframedPart } from "./joints/keyframed-part.js";
import { type IMovableSoundOptions, MOVABLE_OPTIONS } from "./props/movable-options.js";
import { type IFollower, movers } from "./props/registry.js";

/** Tunes, marks or mutes the hits, slides and rolls of one node: the one that has the body, or that the game moves. */
export class MovableSoundBehavior implements Behavior<TransformNode>, Required<IMovableSoundOptions> {
    /** The name by which `getBehaviorByName` finds it. */
    readonly name = "MovableSound";
    /** See {@link IMovableSoundOptions.surface}. */
    declare surface: string | null;
    /** See {@link IMovableSoundOptions.state}. */
    declare state: string | null;
    /** See {@link IMovableSoundOptions.databases}. */
    declare databases: readonly DatabaseSource[];
    /** See {@link IMovableSoundOptions.volume}. */
    declare volume: number;
    /** See {@link IMovableSoundOptions.minHitSpeed}. */
    declare minHitSpeed: number | null;
    /** See {@link IMovableSoundOptions.slideAngle}. */
    declare slideAngle: number | ((speed: number) => number) | null;
    /** See {@link IMovableSoundOptions.group}. */
    declare group: string | number | null;
    /** See {@link IMovableSoundOptions.enabled}. */
    declare enabled: boolean;
    /** See {@link IMovableSoundOptions.source}. */
    declare source: "contacts" | "motion" | "ground";
    /** See {@link IMovableSoundOptions.form}. */
    declare form: "bar" | "plate" | "solid" | "hollow" | null;
    private node: TransformNode | null = null;

    constructor(options: IMovableSoundOptions = {}) {
        Object.assign(this, withDefaults("MovableSoundBehavior", options, MOVABLE_OPTIONS));
    }

    /** The node that it is attached to, or null. */
    get attachedNode(): TransformNode | null {
        return this.node;
    }

    /** @internal Made here, so that a game which never imports this class does not ship the followers' code. */
    createFollower(node: TransformNode, context: IDetectorContext, minHitSpeed: number): IFollower {
        return new (this.source === "ground" ? GroundMover : KeyframedPart)(node, this, context, minHitSpeed);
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
