import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { entryOf } from "./collections.js";

/** Where behaviors of one kind sign in, so that they and Foley may be created in either order. */
export class SceneRegistry<Entry> {
    private readonly scenes = new WeakMap<Scene, Map<Node, Entry>>();

    /** The live map of the scene's entries, by the node that each is attached to. */
    of(scene: Scene): Map<Node, Entry> {
        return entryOf(this.scenes, scene, () => new Map());
    }

    signIn(node: Node, entry: Entry): void {
        this.of(node.getScene()).set(node, entry);
    }

    /** `node` is null for a behavior that was never attached: Babylon calls `detach` on those too. */
    signOut(node: Node | null, entry: Entry): void {
        if (node && this.of(node.getScene()).get(node) === entry) {
            this.of(node.getScene()).delete(node);
        }
    }
}
