import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { tryNode } from "../../scene/faults.js";
import type { Boxes } from "../../scene/geometry/boxes.js";
import { meshIndexOf } from "../../scene/mesh-index.js";
import { hasGeometry } from "../../scene/nodes.js";
import { type ISceneWatch, watchScene } from "../../scene/watcher.js";

/** Bodies with no mesh that are looked at again in each frame, in turn. The mesh index does so for the others. */
const CHECKS_PER_FRAME = 16;

/** Collects the boxes in which walls have appeared, gone or moved. */
export class WallChanges {
    /** Where each wall was when it was last reported. */
    private readonly places = new Map<Node, Boxes>();
    private readonly due = new Set<Node>();
    /** The nodes of bodies with no mesh, the one checked longest ago first. */
    private readonly bare = new Set<Node>();
    private readonly watch: ISceneWatch;
    private frame = -1;

    /**
     * @param placeOf The box around a node in world space, or null if it is no wall.
     * @param slack Scene units by which a wall may move unreported.
     */
    constructor(
        private readonly scene: Scene,
        private readonly placeOf: (node: Node) => Boxes | null,
        private readonly slack: number,
    ) {
        this.watch = watchScene(scene, {
            entered: (node) => hasGeometry(node) && this.due.add(node),
            left: (node) => {
                this.bare.delete(node);
                this.due[this.places.has(node) ? "add" : "delete"](node);
            },
            bodyAdded: ({ transformNode }: { transformNode: TransformNode }) => {
                this.due.add(transformNode);
                return hasGeometry(transformNode) || this.bare.add(transformNode);
            },
        });
        meshIndexOf(scene).onMeasured = (mesh) => this.due.add(mesh);
    }

    dispose(): void {
        this.watch.stop();
    }

    take(): Boxes[] {
        meshIndexOf(this.scene).update();
        this.checkBare();
        const changes: Boxes[] = [];
        for (const node of this.due) {
            const before = this.places.get(node);
            const now = node.isDisposed() ? null : tryNode(node, this.placeOf);
            if (before && now?.every((side, index) => Math.abs(side - before[index]) <= this.slack)) {
                continue;
            }
            if (before) {
                changes.push(before);
                this.places.delete(node);
            }
            if (now) {
                changes.push(now);
                this.places.set(node, now);
            }
        }
        this.due.clear();
        return changes;
    }

    private checkBare(): void {
        let left = this.frame === this.scene.getFrameId() ? 0 : Math.min(CHECKS_PER_FRAME, this.bare.size);
        this.frame = this.scene.getFrameId();
        for (const node of this.bare) {
            if (left-- === 0) {
                break;
            }
            this.bare.delete(node);
            this.bare.add(node);
            this.due.add(node);
        }
    }
}
