import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

const reporters = /* @__PURE__ */ new WeakMap<Scene, (error: Error) => void>();

/** Sets who is told of the scene's broken nodes, or with null, that nobody is. */
export function reportFaultsTo(scene: Scene, report: ((error: Error) => void) | null): void {
    if (report) {
        reporters.set(scene, report);
    } else {
        reporters.delete(scene);
    }
}

/** What `read` gives for a node. If it throws, the node is reported and counts as absent, so that it stops no other. */
export function tryNode<Item extends Node, Result>(node: Item, read: (node: Item) => Result): Result | undefined {
    try {
        return read(node);
    } catch (cause) {
        const reason = cause instanceof Error ? cause.message : String(cause);
        reporters.get(node.getScene())?.(new Error(`The node "${node.name}" is left out: ${reason}`, { cause }));
        return undefined;
    }
}
