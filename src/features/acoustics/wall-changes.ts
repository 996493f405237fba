import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { colliderOf } from "../../babylon/colliders.js";
import { CONTAINER } from "../../babylon/physics-enums.js";
import { areSame, forSomeInTurn } from "../../core/collections.js";
import { tryNode } from "../../scene/faults.js";
import type { Boxes } from "../../scene/geometry/boxes.js";
import { sourceMeshOf, vertexEditsOf } from "../../scene/geometry/triangles.js";
import { meshIndexOf, MeshKind } from "../../scene/mesh-index.js";
import { bodyOf, hasGeometry } from "../../scene/nodes.js";
import { type ISceneWatch, watchScene } from "../../scene/watcher.js";
import { boxOf, unionOf } from "./extents.js";
import type { Pieces } from "./pieces.js";
import { isMoving } from "./wall-judge.js";

/** Bodies with no mesh, and moving walls, looked at in each frame, in turn. The mesh index follows the others. */
const CHECKS_PER_FRAME = 16;
/** New nodes judged in each frame. A whole level may arrive at once, and judging it would stall the game. */
const JUDGED_PER_FRAME = 16;
/** More boxes than this, as of a whole level, are reported as one. */
const MOST_LISTED = 200;

/** Boxes in world space. */
export interface IWallChanges {
    /** Where walls have appeared or gone. */
    readonly addedOrRemoved: readonly Boxes[];
    /** The old and the new places of walls that have moved or changed their shape. */
    readonly moved: readonly Boxes[];
}

interface IPlace {
    readonly box: Boxes;
    readonly structure: unknown[];
}

/**
 * Collects the boxes in which walls have appeared, gone or moved. A node that waits to be judged is reported as a wall.
 * That changes no answer, as a ray judges whatever it meets.
 */
export class WallChanges {
    /** Where each wall was when it was last reported. */
    private readonly places = new Map<Node, IPlace>();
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
        private readonly pieces: Pieces,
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

    take(): IWallChanges {
        meshIndexOf(this.scene).update(MeshKind.UNDRIVEN);
        if (this.frame !== this.scene.getFrameId()) {
            this.frame = this.scene.getFrameId();
            this.judgedInFrame = 0;
            for (const nodes of [this.bare, this.moving]) {
                forSomeInTurn(nodes, CHECKS_PER_FRAME, (node) => this.due.add(node));
            }
        }
        const [addedOrRemoved, moved]: Boxes[][] = [[], []];
        for (const node of this.due) {
            const now = node.isDisposed() || this.removed.has(node) ? null : tryNode(node, this.placeOf);
            const before = this.places.get(node);
            this.moving[now && isMoving(node) ? "add" : "delete"](node);
            if ((node as Mesh).hasThinInstances) {
                moved.push(...merged(tryNode(node as Mesh, (mesh) => this.pieces.takeChanges(mesh)) ?? []));
            }
            if (before && now && this.isSame(before, now)) {
                continue;
            }
            const boxes = before && now ? moved : addedOrRemoved;
            if (before) {
                boxes.push(before.box);
                this.places.delete(node);
            }
            if (now) {
                boxes.push(now.box);
                this.places.set(node, now);
            }
        }
        this.due.clear();
        return { addedOrRemoved: merged(addedOrRemoved), moved };
    }

    /** Null if the node is no wall. */
    private readonly placeOf = (node: Node): IPlace | null => {
        const waits = !this.judged.has(node) && this.judgedInFrame++ >= JUDGED_PER_FRAME;
        const box = waits || this.blocks(node) ? boxOf(node) : null;
        return box && { box, structure: structureOf(node) };
    };

    private isSame(before: IPlace, { box, structure }: IPlace): boolean {
        return (
            areSame(before.structure, structure) &&
            box.every((side, at) => Math.abs(side - before.box[at]) <= this.slack)
        );
    }
}

/** What changes when the game cuts a hole in a wall, or fills one, or lets all pass through its collider. */
function structureOf(node: Node): unknown[] {
    const shape = colliderOf(bodyOf(node));
    if (shape) {
        // Havok gives any number for another shape's children.
        const children = shape.type === CONTAINER && shape.getNumChildren();
        return [shape, children, shape.filterMembershipMask, shape.filterCollideMask];
    }
    const mesh = sourceMeshOf(node as Mesh);
    return [mesh.getVertexBuffer("position"), mesh.getTotalIndices(), vertexEditsOf(mesh)?.count];
}

function merged(boxes: Boxes[]): Boxes[] {
    return boxes.length > MOST_LISTED ? [unionOf(boxes)] : boxes;
}
