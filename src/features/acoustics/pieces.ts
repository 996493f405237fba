import type { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { liveMatricesOf } from "../../babylon/matrices.js";
import { STATIC } from "../../babylon/physics-enums.js";
import { areSame } from "../../core/collections.js";
import { type Boxes, type BoxTest, meetsBoxAround } from "../../scene/geometry/boxes.js";
import { type IOctreeItem, Octree } from "../../scene/geometry/octree.js";
import { meetsSegment } from "../../scene/geometry/segment.js";
import { meshIndexOf, MeshKind } from "../../scene/mesh-index.js";
import { bodyOf } from "../../scene/nodes.js";
import { boxAround, cornersOf, extentOf, spanOf } from "./extents.js";

/** Square metres of its largest side under which a mesh with no body is a prop, unless it is one block of a wall. */
export const MESH_PROP = 0.5;
/** Metres: the widest gap between two blocks of one wall, and the least height and width of such a wall. */
const MORTAR = 0.03;
const LEAST_WALL = 1;
const MOST_BLOCKS_FOLLOWED = 400;
/** Frames for which a block is known to be in a wall. */
const JOINED_FRAMES = 120;
/** Thin instances compared for each frame that passes, as Babylon does not report a write to their buffer. */
const INSTANCES_PER_FRAME = 50;

/** A mesh, or one of its thin instances. */
interface IPiece extends IOctreeItem {
    readonly index: number;
    readonly isSmall: boolean;
    /** The frame until which it is known to be in a wall. */
    joinedUntil: number;
}

interface IPieces {
    /** By index. Undefined for one that has no place. */
    readonly all: (IPiece | undefined)[];
    /** Null for a mesh with no thin instances. */
    readonly octree: Octree<IPiece> | null;
    /** The thin instances that have come or gone since the last `takeChanges`. */
    readonly changed: IPiece[];
    /** The mesh's placement. A change in it has all indexed anew. */
    readonly world: Matrix;
    matrices: Float32Array | null;
    checksum: number;
    checkedAt: number;
}

/** Finds thin instances by place, and tells the small blocks that make a wall together from those that lie alone. */
export class Pieces {
    private readonly known = new WeakMap<AbstractMesh, IPieces>();

    /** @param isBlock Whether a mesh's small pieces may be blocks of a wall. */
    constructor(
        private readonly unitsPerMeter: number,
        private readonly isBlock: (mesh: AbstractMesh) => boolean,
    ) {}

    /** The thin instances between two points that are walls or parts of one. */
    along(mesh: AbstractMesh, from: Vector3, to: Vector3): number[] {
        return this.find(mesh, meetsSegment(from, to))
            .filter((piece) => this.isWall(piece, mesh))
            .map(({ index }) => index);
    }

    /** For a small mesh with no thin instances. */
    isInWall(mesh: AbstractMesh): boolean {
        return this.find(mesh, () => true).some((piece) => this.isJoined(piece, mesh));
    }

    /** The boxes in which a mesh's thin instances have made or left a wall since the last call. */
    takeChanges(mesh: AbstractMesh): Boxes[] {
        // A mesh is indexed when a ray first nears it. One with a static body never is, as rays meet its colliders.
        const isIndexed = this.known.has(mesh) || bodyOf(mesh)?.getMotionType() === STATIC;
        const changed = isIndexed ? this.of(mesh).changed.splice(0) : [];
        return changed.filter((piece) => piece.joinedUntil > 0 || this.isWall(piece, mesh)).map(({ box }) => box);
    }

    private isWall(piece: IPiece, mesh: AbstractMesh): boolean {
        return !piece.isSmall || !!bodyOf(mesh) || (this.isBlock(mesh) && this.isJoined(piece, mesh));
    }

    /** Spreads over the blocks that touch, until they span a wall. */
    private isJoined(first: IPiece, mesh: AbstractMesh): boolean {
        const scene = mesh.getScene();
        const frame = scene.getFrameId();
        if (first.joinedUntil > frame) {
            return true;
        }
        const joined = new Set([first]);
        for (const piece of joined) {
            const middle = spanOf([...joined].map(({ box }) => box)).sort((a, b) => b - a)[1];
            const isKnown = piece.joinedUntil > frame;
            if (isKnown || middle >= LEAST_WALL * this.unitsPerMeter || joined.size > MOST_BLOCKS_FOLLOWED) {
                const until = isKnown ? piece.joinedUntil : frame + JOINED_FRAMES;
                joined.forEach((one) => (one.joinedUntil = until));
                return true;
            }
            const corners = cornersOf(piece.box, MORTAR * this.unitsPerMeter);
            for (const other of meshIndexOf(scene).within(...corners, MeshKind.UNDRIVEN)) {
                const touching = this.isBlock(other) ? this.find(other, meetsBoxAround(...corners)) : [];
                touching.forEach((one) => one.isSmall && joined.add(one));
            }
        }
        return false;
    }

    private find(mesh: AbstractMesh, passes: BoxTest): IPiece[] {
        const { all, octree } = this.of(mesh);
        return octree?.find(passes, 1) ?? all.filter((piece): piece is IPiece => !!piece && passes(piece.box, 0));
    }

    private of(mesh: AbstractMesh): IPieces {
        const matrices = mesh.hasThinInstances ? liveMatricesOf(mesh as Mesh) : null;
        const count = matrices ? (mesh as Mesh).thinInstanceCount : 1;
        const world = mesh.getWorldMatrix();
        const frame = mesh.getScene().getFrameId();
        let pieces = this.known.get(mesh);
        if (!pieces?.world.equals(world) || !pieces.octree !== !matrices) {
            const octree = matrices && new Octree<IPiece>();
            pieces = { all: [], octree, changed: [], world: world.clone(), matrices, checksum: 0, checkedAt: 0 };
            this.known.set(mesh, pieces);
        }
        const isSame = pieces.all.length === count && pieces.matrices === matrices;
        if (!isSame || frame - pieces.checkedAt >= count / INSTANCES_PER_FRAME) {
            const checksum = matrices?.reduce((sum, value, index) => sum + (value || 0) * (1 + (index % 61)), 0) ?? 0;
            if (!isSame || checksum !== pieces.checksum) {
                this.update(pieces, mesh, count);
            }
            Object.assign(pieces, { matrices, checksum, checkedAt: frame });
        }
        return pieces;
    }

    private update({ all, octree, changed }: IPieces, mesh: AbstractMesh, count: number): void {
        const isFirst = all.length === 0;
        for (let index = 0; index < Math.max(count, all.length); index++) {
            const [before, now] = [all[index], index < count ? this.measure(mesh, index) : undefined];
            if (before && now && areSame(before.box, now.box)) {
                continue;
            }
            all[index] = now;
            if (before) {
                octree?.remove(before);
                changed.push(before);
            }
            if (now) {
                octree?.place(now);
                changed.push(now);
            }
        }
        all.length = count;
        if (isFirst) {
            changed.length = 0;
        }
    }

    private measure(mesh: AbstractMesh, index: number): IPiece | undefined {
        const extent = extentOf(mesh, index)!;
        const isSmall = 4 * extent.axes[0].half * extent.axes[1].half < MESH_PROP * this.unitsPerMeter ** 2;
        const box = boxAround(extent);
        return box.every(Number.isFinite) ? { index, isSmall, box, kinds: 1, joinedUntil: 0 } : undefined;
    }
}
