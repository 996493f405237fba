import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { currentWorldMatrix } from "../babylon/matrices.js";
import { type IVertexEdits, stopFollowingEdits } from "../babylon/vertex-edits.js";
import { entryOf, forSomeInTurn } from "../core/collections.js";
import { type BoxTest, meetsBoxAround } from "./geometry/boxes.js";
import { decalMeshes } from "./decal-meshes.js";
import { tryNode } from "./faults.js";
import { boundsToRef } from "./geometry/mesh-bounds.js";
import { hasGeometry, isDynamic, isMesh } from "./nodes.js";
import { type IOctreeItem, Octree } from "./geometry/octree.js";
import { meetsSegment } from "./geometry/segment.js";
import { vertexEditsOf } from "./geometry/triangles.js";
import { type ISceneWatch, watchScene } from "./watcher.js";
import { zones } from "./zone-registry.js";

/** What a query may ask for, one bit each. */
export const MeshKind = {
    /** Any mesh that is not skinned. */
    RIGID: 1,
    /** A mesh that gives a zone its shape: any zone, one with `liquid`, and one with `nearest`. */
    ZONE: 2,
    LIQUID: 4,
    NEAREST: 8,
    /** A rigid mesh that is no part of a dynamic body. A query for these does not measure a pile that tumbles. */
    UNDRIVEN: 16,
} as const;

/**
 * Meshes measured again in each frame, in turn, to catch what Babylon does not report, such as new bounding info. As
 * many of the zones' meshes are too. More would find such a change sooner, and make every frame dearer.
 */
const CHECKS_PER_FRAME = 64;
/**
 * How many of the zones' meshes, those last added or moved, are checked for a move at every query. Babylon reports a
 * move only at the next render, and a game may place a zone and use it at once. More would make every query dearer.
 */
const MOST_LIVELY = 32;

interface IEntry extends IOctreeItem {
    readonly mesh: AbstractMesh;
    /** Rises along `scene.meshes`. */
    readonly order: number;
    readonly markStale: () => void;
    /** Null for a skin that is no zone: it moves in every frame, and no query finds it. */
    moves: IObserver | null;
    edits?: IVertexEdits;
}

const indexes = /* @__PURE__ */ new WeakMap<Scene, MeshIndex>();

/** The scene's index. It is made at the first call, so a scene that never asks pays nothing. */
export function meshIndexOf(scene: Scene): MeshIndex {
    return entryOf(indexes, scene, () => new MeshIndex(scene));
}

/** Stops following the scene's meshes, until the next `meshIndexOf`. */
export function releaseMeshIndex(scene: Scene): void {
    indexes.get(scene)?.dispose();
    indexes.delete(scene);
    stopFollowingEdits(scene);
}

/**
 * Follows a scene's meshes as they move, and finds them by place, less Foley's own decals and the coarser levels of
 * detail. It keeps only their bounds and kinds: callers read all else from the meshes that it returns, which are in the
 * scene's order.
 */
class MeshIndex {
    /** Told of each mesh that may have changed, and of all others in turn. */
    onMeasured?: (mesh: AbstractMesh) => void;
    private readonly entries = new Map<Node, IEntry>();
    private readonly octree = new Octree<IEntry>();
    /** Meshes wait apart by kind, so that a query for one kind does not measure all else that has moved. */
    private readonly staleZoned = new Set<IEntry>();
    private readonly staleDriven = new Set<IEntry>();
    private readonly staleOthers = new Set<IEntry>();
    /** The zones' meshes, the one checked longest ago first. */
    private readonly zoned = new Set<IEntry>();
    /** The zones' meshes that were last added or moved, the oldest first. See `MOST_LIVELY`. */
    private readonly lively = new Set<IEntry>();
    /** Babylon does not report a change to thin instances' bounds, so these are measured in every frame. */
    private readonly instanced = new Set<IEntry>();
    private readonly watch: ISceneWatch;
    private readonly observer: IObserver;
    private added = 0;
    private nextChecked = 0;
    private frame: number;

    constructor(private readonly scene: Scene) {
        this.frame = scene.getFrameId();
        this.watch = watchScene(scene, {
            entered: (node) => isMesh(node) && this.add(node),
            left: (node) => this.remove(node),
        });
        this.observer = scene.onAfterRenderObservable.add(() => this.checkSome());
        zones.stateOf(scene).onChange = (node) =>
            [node, ...node.getChildMeshes()].forEach((mesh) => this.entries.get(mesh)?.markStale());
    }

    /** The meshes whose bounds meet the box around two points. */
    within(one: Vector3, other: Vector3, kind: number = MeshKind.RIGID): AbstractMesh[] {
        return this.find(meetsBoxAround(one, other), kind);
    }

    /** The meshes whose bounds come within `reach` scene units of a point, along each axis. */
    around(point: Vector3, reach: number, kind: number = MeshKind.RIGID): AbstractMesh[] {
        const corner = new Vector3().setAll(reach);
        return this.within(point.subtract(corner), point.add(corner), kind);
    }

    /** The meshes whose bounds the line between two points crosses, at any length and in any direction. */
    along(from: Vector3, to: Vector3, kind: number = MeshKind.RIGID): AbstractMesh[] {
        return this.find(meetsSegment(from, to), kind);
    }

    /** Takes in the meshes of a kind that were added or changed. Every query does so first. */
    update(kind: number = MeshKind.RIGID): void {
        this.watch.poll();
        const frame = this.scene.getFrameId();
        if (frame !== this.frame) {
            this.frame = frame;
            this.instanced.forEach((entry) => entry.markStale());
        }
        if (kind & (MeshKind.RIGID | MeshKind.UNDRIVEN)) {
            this.staleOthers.forEach(this.refresh);
        } else {
            // A new matrix marks the entry as stale.
            this.lively.forEach(({ mesh }) => tryNode(mesh, currentWorldMatrix));
        }
        this.staleZoned.forEach(this.refresh);
        if (kind === MeshKind.RIGID) {
            this.staleDriven.forEach(this.refresh);
        }
    }

    dispose(): void {
        this.watch.stop();
        this.observer.remove(true);
        zones.stateOf(this.scene).onChange = undefined;
        this.entries.forEach(({ mesh }) => this.remove(mesh));
    }

    private find(passes: BoxTest, kind: number): AbstractMesh[] {
        this.update(kind);
        return this.octree
            .find(passes, kind)
            .filter(({ mesh }) => tryNode(mesh, () => hasGeometry(mesh) && kindsOf(mesh) & kind))
            .sort((one, other) => one.order - other.order)
            .map(({ mesh }) => mesh);
    }

    /** Runs in frames with no query too: the first touch after a quiet second would otherwise pay for all of them. */
    private checkSome(): void {
        const { meshes } = this.scene;
        this.watch.poll();
        for (let left = Math.min(CHECKS_PER_FRAME, meshes.length); left > 0; left--) {
            this.nextChecked = (this.nextChecked + 1) % meshes.length;
            this.check(this.add(meshes[this.nextChecked]));
        }
        forSomeInTurn(this.zoned, CHECKS_PER_FRAME, (entry) => this.check(entry));
    }

    /** Edited vertices wait for a query, as a terrain's may change in every frame and take long to bound. */
    private check(entry: IEntry): void {
        if (!(entry.edits && (this.staleZoned.has(entry) || this.staleOthers.has(entry)))) {
            this.refresh(entry);
        }
    }

    private add(mesh: AbstractMesh): IEntry {
        return entryOf(this.entries, mesh, () => {
            const markStale = (): void => {
                // This runs inside the game's own call, which a fault must not stop.
                const isZoned = (entry.kinds | (tryNode(mesh, zoneKindsOf) ?? 0)) & MeshKind.ZONE;
                const isDriven = entry.kinds === MeshKind.RIGID;
                (isZoned ? this.staleZoned : isDriven ? this.staleDriven : this.staleOthers).add(entry);
                if (isZoned && this.lively.add(entry).size > MOST_LIVELY) {
                    this.lively.delete(this.lively.values().next().value!);
                }
            };
            const moves = mesh.onAfterWorldMatrixUpdateObservable.add(markStale);
            const entry: IEntry = { mesh, order: this.added++, box: new Float64Array(6), kinds: 0, markStale, moves };
            markStale();
            return entry;
        });
    }

    private remove(node: Node): void {
        const entry = this.entries.get(node);
        if (entry) {
            this.entries.delete(node);
            // An immediate removal leaves Babylon's count of observers wrong.
            entry.moves?.remove(true);
            entry.edits?.listeners.delete(entry.markStale);
            [this.staleZoned, this.staleDriven, this.staleOthers, this.zoned, this.lively, this.instanced].forEach(
                (set) => set.delete(entry),
            );
            this.octree.remove(entry);
        }
    }

    /** A mesh that cannot be measured is in no query's answer until it can. */
    private readonly refresh = (entry: IEntry): void => {
        if (tryNode(entry.mesh, () => this.measure(entry))) {
            this.octree.place(entry);
        } else {
            this.octree.remove(entry);
        }
        this.staleZoned.delete(entry);
        this.staleDriven.delete(entry);
        this.staleOthers.delete(entry);
        this.onMeasured?.(entry.mesh);
    };

    /** Returns whether the mesh has a place. */
    private measure(entry: IEntry): boolean {
        const { mesh, markStale } = entry;
        entry.kinds = kindsOf(mesh);
        this.zoned[entry.kinds & MeshKind.ZONE ? "add" : "delete"](entry);
        if (entry.kinds === 0 && mesh.skeleton) {
            entry.moves?.remove(true);
            entry.moves = null;
            return false;
        }
        entry.moves ??= mesh.onAfterWorldMatrixUpdateObservable.add(markStale);
        if (entry.kinds === 0 || !hasGeometry(mesh)) {
            return false;
        }
        const edits = vertexEditsOf(mesh);
        if (edits !== entry.edits) {
            entry.edits?.listeners.delete(markStale);
            edits?.listeners.add(markStale);
            entry.edits = edits;
        }
        if (mesh.hasThinInstances) {
            this.instanced.add(entry);
        }
        return boundsToRef(mesh, currentWorldMatrix(mesh), entry.box).every(Number.isFinite);
    }
}

function kindsOf(mesh: AbstractMesh): number {
    const rigid = mesh.skeleton ? 0 : MeshKind.RIGID | (isDynamic(mesh) ? 0 : MeshKind.UNDRIVEN);
    return decalMeshes.has(mesh) || mesh.isBlocked ? 0 : rigid | zoneKindsOf(mesh);
}

function zoneKindsOf(mesh: AbstractMesh): number {
    const all = zones.of(mesh.getScene());
    let kinds = 0;
    for (let node: Node | null = mesh; node && all.size > 0; node = node.parent) {
        const zone = all.get(node);
        kinds |= zone ? MeshKind.ZONE | (zone.liquid ? MeshKind.LIQUID : 0) | (zone.nearest ? MeshKind.NEAREST : 0) : 0;
    }
    return kinds;
}
