import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { forSomeInTurn } from "../../core/collections.js";
import { tryNode } from "../../scene/faults.js";
import type { Boxes } from "../../scene/geometry/boxes.js";
import { meshIndexOf, MeshKind } from "../../scene/mesh-index.js";
import { hasGeometry } from "../../scene/nodes.js";
import { type ISceneWatch, watchScene } from "../../scene/watcher.js";
import { boxOf, unionOf } from "./extents.js";
import { isMoving } from "./wall-judge.js";

/** Bodies with no mesh, and moving walls, looked at in each frame, in turn. The mesh index follows the others. */
const CHECKS_PER_FRAME = 16;
/** New nodes judged in each frame. A whole level may arrive at once, and judging it would stall the game. */
const JUDGED_PER_FRAME = 16;
/** More walls than this that appear or go at once are a level, and are reported as one box. */
const MOST_LISTED = 200;

export interface IWallChange {
    /** World space. */
    readonly box: Boxes;
    /** False if the wall has appeared or gone. */
    readonly isMove: boolean;
}

/**
 * Collects the boxes in which walls have appeared, gone or moved. A node that waits to be judged is reported as a wall.
 * That changes no answer, as a ray judges whatever it meets.
 */
export class WallChanges {
    /** Where each wall was when it was last reported. */
    private readonly places = new Map<Node, Boxes>();
    private readonly due = new Set<Node>();
    /** The nodes of bodies with no mesh, the one checked longest ago first. */
    private readonly bare = new Set<Node>();
    /** Likewise, the walls whose bodies are not static. */
    private readonly moving = new Set<Node>();
    private readonly removed = new WeakSet<Node>();
    private readonly judged = new WeakSet<Node>();
    private readonly watch: ISceneWatch;
    private frame = -1;
    private judgedInFrame = 0;

    /**
     * @param blocks Judges whether a node is a wall, and calls `noteVerdict`.
     * @param slack Scene units by which a wall may move unreported.
     */
    constructor(
        private readonly scene: Scene,
        private readonly blocks: (node: Node) => boolean,
        private readonly slack: number,
    ) {
        this.watch = watchScene(scene, {
            entered: (node) => {
                this.removed.delete(node);
                if (hasGeometry(node)) {
                    this.due.add(node);
                }
            },
            left: (node) => {
                this.removed.add(node);
                this.bare.delete(node);
                this.due[this.places.has(node) ? "add" : "delete"](node);
            },
            bodyAdded: ({ transformNode }) => {
                this.due.add(transformNode);
                if (!hasGeometry(transformNode)) {
                    this.bare.add(transformNode);
                }
            },
        });
        meshIndexOf(scene).onMeasured = (mesh) => this.due.add(mesh);
    }

    dispose(): void {
        this.watch.stop();
    }

    /** Call whenever a node is judged. */
    noteVerdict(node: Node, isWall: boolean): void {
        if (!isWall && !this.judged.has(node)) {
            // It has stopped no ray, so its going is no change.
            this.places.delete(node);
        }
        this.judged.add(node);
    }

    take(): IWallChange[] {
        meshIndexOf(this.scene).update(MeshKind.UNDRIVEN);
        if (this.frame !== this.scene.getFrameId()) {
            this.frame = this.scene.getFrameId();
            this.judgedInFrame = 0;
            for (const nodes of [this.bare, this.moving]) {
                forSomeInTurn(nodes, CHECKS_PER_FRAME, (node) => this.due.add(node));
            }
        }
        const changes: IWallChange[] = [];
        for (const node of this.due) {
            const now = node.isDisposed() || this.removed.has(node) ? null : tryNode(node, this.placeOf);
            const before = this.places.get(node);
            this.moving[now && isMoving(node) ? "add" : "delete"](node);
            if (before && now?.every((side, index) => Math.abs(side - before[index]) <= this.slack)) {
                continue;
            }
            if (before) {
                changes.push({ box: before, isMove: !!now });
                this.places.delete(node);
            }
            if (now) {
                changes.push({ box: now, isMove: !!before });
                this.places.set(node, now);
            }
        }
        this.due.clear();
        const boxes = changes.filter(({ isMove }) => !isMove).map(({ box }) => box);
        return boxes.length > MOST_LISTED
            ? [{ box: unionOf(boxes), isMove: false }, ...changes.filter(({ isMove }) => isMove)]
            : changes;
    }

    /** The box around a node in world space, or null if it is no wall. */
    private readonly placeOf = (node: Node): Boxes | null => {
        const waits = !this.judged.has(node) && this.judgedInFrame++ >= JUDGED_PER_FRAME;
        return waits || this.blocks(node) ? boxOf(node) : null;
    };
}
