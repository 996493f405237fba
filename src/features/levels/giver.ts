import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../../core/collections.js";
import { marksOf } from "../../babylon/marks.js";
import { type BehaviorClass, givenBehaviors } from "../../scene/registry.js";
import type { FootstepBehavior } from "../steps/footstep-behavior.js";
import { readOptions } from "./read-options.js";
import { withRig } from "./rig-options.js";

/** By the name of the extra. A level fetches only the code of the behaviors that it uses. */
const IMPORTS: Record<string, () => Promise<BehaviorClass>> = {
    foleyZone: async () => (await import("../liquids/zone-behavior.js")).FoleyZoneBehavior,
    foleyMovable: async () => (await import("../props/movable-sound-behavior.js")).MovableSoundBehavior,
    foleyFootsteps: async () => (await import("../steps/footstep-behavior.js")).FootstepBehavior,
};

/** Makes behaviors from marks. It is loaded when the first marked node enters a scene. */
export class Giver {
    private readonly classes = new Map<string, BehaviorClass>();
    private readonly loads = new Map<string, Promise<unknown>>();
    private readonly walkers = new Set<FootstepBehavior>();

    constructor(private readonly reportError: (error: unknown) => void) {}

    /** Returns false while the behavior's code loads. */
    give(node: Node, key: string, mark: unknown): boolean {
        const Class = this.classes.get(key);
        if (!Class) {
            entryOf(this.loads, key, () =>
                IMPORTS[key]().then((loaded) => this.classes.set(key, loaded), this.reportError),
            );
            return false;
        }
        // Whatever comes of it, the mark is not read again, here or on a clone.
        marksOf(node)[key] = false;
        try {
            const options = readOptions(mark, Class);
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

    /** A level marks a character's armature, while a game adds its walker to the model's root or to a capsule. */
    dropDoubles(): void {
        for (const walker of this.walkers) {
            const node = walker.attachedNode;
            if (!node) {
                this.walkers.delete(walker);
            }
            for (let above = node?.parent; above; above = above.parent) {
                const other = above.getBehaviorByName(walker.name) as FootstepBehavior | null;
                // A mount has clips, and none of its rider's.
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
        return Promise.all(this.loads.values());
    }
}
