import type { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { liveMatricesOf } from "../../babylon/matrices.js";
import { type BoxTest, meetsBoxAround, meetsSegment } from "../../scene/geometry/boxes.js";
import { type IOctreeItem, Octree } from "../../scene/geometry/octree.js";
import { meshIndexOf, MeshKind } from "../../scene/mesh-index.js";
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
    readonly find: (passes: BoxTest) => IPiece[];
    /** The placement that they were indexed with. A change in it has them indexed again. */
    readonly world: Matrix;
    readonly matrices: Float32Array | null;
    readonly count: number;
    readonly checksum: number;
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
        return this.of(mesh)
            .find(meetsSegment(from, to))
            .filter((piece) => !piece.isSmall || (this.isBlock(mesh) && this.isJoined(piece, mesh)))
            .map(({ index }) => index);
    }

    /** For a small mesh with no thin instances. */
    isInWall(mesh: AbstractMesh): boolean {
        return this.of(mesh)
            .find(() => true)
            .some((piece) => this.isJoined(piece, mesh));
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
                const touching = this.isBlock(other) ? this.of(other).find(meetsBoxAround(...corners)) : [];
                touching.forEach((one) => one.isSmall && joined.add(one));
            }
        }
        return false;
    }

    private of(mesh: AbstractMesh): IPieces {
        const matrices = mesh.hasThinInstances ? liveMatricesOf(mesh as Mesh) : null;
        const count = matrices ? (mesh as Mesh).thinInstanceCount : 1;
        const world = mesh.getWorldMatrix();
        const frame = mesh.getScene().getFrameId();
        let pieces = this.known.get(mesh);
        const isSame = pieces?.count === count && pieces.matrices === matrices && pieces.world.equals(world);
        if (pieces && isSame && frame - pieces.checkedAt < count / INSTANCES_PER_FRAME) {
            return pieces;
        }
        const checksum = matrices?.reduce((sum, value, index) => sum + (value || 0) * (1 + (index % 61)), 0) ?? 0;
        if (!pieces || !isSame || checksum !== pieces.checksum) {
            pieces = {
                find: this.sort(mesh, count),
                world: world.clone(),
                matrices,
                count,
                checksum,
                checkedAt: frame,
            };
            this.known.set(mesh, pieces);
        }
        pieces.checkedAt = frame;
        return pieces;
    }

    private sort(mesh: AbstractMesh, count: number): IPieces["find"] {
        const pieces = Array.from({ length: count }, (_, index): IPiece => {
            const extent = extentOf(mesh, index)!;
            const isSmall = 4 * extent.axes[0].half * extent.axes[1].half < MESH_PROP * this.unitsPerMeter ** 2;
            return { index, isSmall, box: boxAround(extent), kinds: 1, joinedUntil: 0 };
        }).filter(({ box }) => box.every(Number.isFinite));
        if (count === 1) {
            return (passes) => pieces.filter(({ box }) => passes(box, 0));
        }
        const octree = new Octree<IPiece>();
        pieces.forEach((piece) => octree.place(piece));
        return (passes) => octree.find(passes, 1);
    }
}
