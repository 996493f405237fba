import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { Node } from "@babylonjs/core/node.js";

import { OnDemand } from "../../core/on-demand.js";
import type { OptionTable } from "../../core/options.js";
import { marksOf } from "../../babylon/marks.js";
import { givenBehaviors } from "../../scene/registry.js";
import type { FootstepBehavior } from "../steps/footstep-behavior.js";
import { readOptions } from "./read-options.js";
import { withRig } from "./rig-options.js";

type BehaviorClass = new (options: never) => object;

/** Makes behaviors from marks. It is loaded when the first marked node enters a scene. */
export class Giver {
    /** By the name of the extra. A level fetches only the code of the behaviors that it uses. */
    private readonly classes: Record<string, OnDemand<BehaviorClass>> = {
        foleyZone: new OnDemand(async () => (await import("../liquids/zone-behavior.js")).FoleyZoneBehavior),
        foleyMovable: new OnDemand(async () => (await import("../movable-sound-behavior.js")).MovableSoundBehavior),
        foleyFootsteps: new OnDemand(async () => (await import("../steps/footstep-behavior.js")).FootstepBehavior),
    };
    private readonly wanted = new Set<OnDemand<BehaviorClass>>();
    private readonly walkers = new Set<FootstepBehavior>();

    constructor(private readonly reportError: (error: unknown) => void) {}

    /** Returns false while the behavior's code loads. */
    give(node: Node, key: string, table: OptionTable, mark: unknown): boolean {
        this.wanted.add(this.classes[key]);
        const Class = this.classes[key].poll(this.reportError);
        if (!Class) {
            return false;
        }
        // The mark is read once, even if it is invalid, and clones do not inherit it.
        marksOf(node)[key] = false;
        try {
            const options = readOptions(mark, table);
            if (options) {
                const isWalker = key === "foleyFootsteps";
                const behavior = new Class((isWalker ? withRig(node, options) : options) as never) as Behavior<Node>;
                // The game's own may be waiting for the scene to load before it attaches.
                if (!node.getBehaviorByName(behavior.name)) {
                    givenBehaviors.add(behavior);
                    node.addBehavior(behavior, true);
                    if (isWalker) {
                        this.walkers.add(behavior as FootstepBehavior);
                    }
                }
            }
        } catch (cause) {
            this.reportError(new Error(`${key} on the node "${node.name}": ${(cause as Error).message}`, { cause }));
        }
        return true;
    }

    /** Removes a walker that came from a mark on an armature, if the game has added its own to an ancestor. */
    dropDoubles(): void {
        for (const walker of this.walkers) {
            const node = walker.attachedNode;
            if (!node) {
                this.walkers.delete(walker);
            }
            for (let above = node?.parent; above; above = above.parent) {
                const other = above.getBehaviorByName(walker.name) as FootstepBehavior | null;
                // Both stay if their animation groups differ, as those of a mount and its rider do.
                if (
                    other &&
                    !givenBehaviors.has(other) &&
                    (other.groups.length === 0 || other.groups.some((group) => walker.groups.includes(group)))
                ) {
                    node!.removeBehavior(walker);
                }
            }
        }
    }

    whenLoadedAsync(): Promise<unknown> {
        return Promise.all([...this.wanted].map((code) => code.loadAsync().catch(this.reportError)));
    }
}
