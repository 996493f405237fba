import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { decalMeshes } from "./decal-meshes.js";
import { type BoxTest, meetsBoxAround, meetsSegment } from "./boxes.js";
import { boundsToRef } from "./mesh-bounds.js";
import { hasGeometry } from "./nodes.js";
import { type IOctreeItem, Octree } from "./octree.js";
import { vertexEditsOf } from "./triangles.js";
import { type IVertexEdits, stopFollowingEdits } from "../babylon/vertex-edits.js";

/** Meshes measured again for each frame, in turn, to catch what Babylon does not report, such as new bounding info. */
const CHECKS_PER_FRAME = 64;

interface IEntry extends IOctreeItem {
    readonly mesh: AbstractMesh;
    /** Rises along `scene.meshes`. */
    readonly order: number;
    readonly markStale: () => void;
    moves?: IObserver;
    edits?: IVertexEdits;
}

const indexes = /* @__PURE__ */ new WeakMap<Scene, MeshIndex>();

/** The scene's index. It is made at the first call, so a scene that never asks pays nothing. */
export function meshIndexOf(scene: Scene): MeshIndex {
    let index = indexes.get(scene);
    if (!index) {
        indexes.set(scene, (index = new MeshIndex(scene)));
    }
    return index;
}

/** Stops following the scene's meshes, until the next `meshIndexOf`. */
export function releaseMeshIndex(scene: Scene): void {
    indexes.get(scene)?.dispose();
    indexes.delete(scene);
    stopFollowingEdits(scene);
}

/**
 * Finds a scene's meshes by place, less skinned ones and Foley's own decals. It keeps only their bounds: callers read
 * tags, parents and whether a mesh is enabled from the meshes that it returns, which are in the scene's order.
 */
class MeshIndex {
    private readonly entries = new Map<AbstractMesh, IEntry>();
    private readonly octree = new Octree<IEntry>();
    private readonly stale = new Set<IEntry>();
    /** Babylon does not report a change to thin instances' bounds, so these are measured in every frame. */
    private readonly instanced = new Set<IEntry>();
    private readonly observers: IObserver[];
    private added = 0;
    private nextChecked = 0;
    private frame: number;

    constructor(private readonly scene: Scene) {
        this.frame = scene.getFrameId();
        this.observers = [
            scene.onMeshRemovedObservable.add((mesh) => this.remove(mesh)),
            scene.onAfterRenderObservable.add(() => this.checkSome()),
        ];
    }

    /** The meshes whose bounds meet the box around two points. */
    within(one: Vector3, other: Vector3): AbstractMesh[] {
        return this.find(meetsBoxAround(one, other));
    }

    /** The meshes whose bounds the line between two points crosses, at any length and in any direction. */
    along(from: Vector3, to: Vector3): AbstractMesh[] {
        return this.find(meetsSegment(from, to));
    }

    /** Takes in the meshes that were added or changed. Every query does so first. */
    update(): void {
        this.addNew();
        const frame = this.scene.getFrameId();
        if (frame !== this.frame) {
            this.frame = frame;
            this.instanced.forEach((entry) => entry.markStale());
        }
        for (const entry of this.stale) {
            try {
                this.measure(entry);
            } finally {
                this.stale.delete(entry);
            }
        }
    }

    dispose(): void {
        this.observers.forEach((observer) => observer.remove(true));
        this.entries.forEach((entry) => this.unfollow(entry));
    }

    /** `onNewMeshAddedObservable` fires on a timer, which is too late. New meshes are at the end. */
    private addNew(): void {
        const { meshes } = this.scene;
        let firstNew = meshes.length;
        while (firstNew > 0 && !this.entries.has(meshes[firstNew - 1])) {
            firstNew--;
        }
        for (; firstNew < meshes.length; firstNew++) {
            this.entryOf(meshes[firstNew]);
        }
    }

    /** Runs in frames with no query too: the first touch after a quiet second would otherwise pay for all of them. */
    private checkSome(): void {
        const { meshes } = this.scene;
        this.addNew();
        for (let left = Math.min(CHECKS_PER_FRAME, meshes.length); left > 0; left--) {
            this.nextChecked = (this.nextChecked + 1) % meshes.length;
            const entry = this.entryOf(meshes[this.nextChecked]);
            try {
                // Edited vertices wait for a query, as a terrain's may change in every frame and take long to bound.
                if (!(entry.edits && this.stale.has(entry))) {
                    this.measure(entry);
                    this.stale.delete(entry);
                }
            } catch {
                // The next query meets the fault again, and its caller reports it.
                entry.markStale();
            }
        }
    }

    private find(passes: BoxTest): AbstractMesh[] {
        this.update();
        return this.octree
            .find(passes)
            .filter(({ mesh }) => isIndexed(mesh))
            .sort((one, other) => one.order - other.order)
            .map(({ mesh }) => mesh);
    }

    private entryOf(mesh: AbstractMesh): IEntry {
        const known = this.entries.get(mesh);
        if (known) {
            return known;
        }
        // A removed mesh may still tell of a move: its observer goes on a timer.
        const markStale = (): void => void (this.entries.get(mesh) === entry && this.stale.add(entry));
        const entry: IEntry = { mesh, order: this.added++, box: new Float64Array(6), markStale };
        this.entries.set(mesh, entry);
        markStale();
        return entry;
    }

    private measure(entry: IEntry): void {
        const { mesh, markStale } = entry;
        if (mesh.skeleton || decalMeshes.has(mesh)) {
            this.unfollow(entry);
            return;
        }
        // A mesh that gains vertices computes its world matrix, so one with none is followed too.
        entry.moves ??= mesh.onAfterWorldMatrixUpdateObservable.add(markStale);
        const edits = vertexEditsOf(mesh);
        if (edits !== entry.edits) {
            entry.edits?.listeners.delete(markStale);
            edits?.listeners.add(markStale);
            entry.edits = edits;
        }
        if (mesh.hasThinInstances) {
            this.instanced.add(entry);
        }
        if (hasGeometry(mesh)) {
            // As in Babylon's own picking, this costs nothing for a mesh that the last render has seen.
            boundsToRef(mesh, mesh.computeWorldMatrix(), entry.box);
            this.octree.place(entry);
        }
    }

    private remove(mesh: AbstractMesh): void {
        const entry = this.entries.get(mesh);
        if (entry) {
            this.entries.delete(mesh);
            this.stale.delete(entry);
            this.unfollow(entry);
        }
    }

    private unfollow(entry: IEntry): void {
        // An immediate removal leaves Babylon's count of observers wrong.
        entry.moves?.remove(true);
        entry.edits?.listeners.delete(entry.markStale);
        entry.moves = entry.edits = undefined;
        this.instanced.delete(entry);
        this.octree.remove(entry);
    }
}

function isIndexed(mesh: AbstractMesh): boolean {
    return !mesh.skeleton && !decalMeshes.has(mesh) && hasGeometry(mesh);
}
