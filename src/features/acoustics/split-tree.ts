import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { FloatArray } from "@babylonjs/core/types.js";

import { entryOf } from "../../core/collections.js";
import { emptyBoxes, growBox } from "../../scene/boxes.js";
import { Segment } from "../../scene/segment.js";
import type { ITriangles } from "../../scene/triangle-tree.js";
import { trianglesOf, vertexEditsOf } from "../../scene/triangles.js";

const LEAF_TRIANGLES = 6;
/** A branch is its box, the range of `order` that it holds, where its two children start (0 until it is split), and the axis that parts them. */
const [FIRST, END, CHILDREN, AXIS, BRANCH_SIZE] = [6, 7, 8, 9, 10];
const EMPTY_BOX = /* @__PURE__ */ emptyBoxes(1);

const segment = /* @__PURE__ */ new Segment();
const trees = /* @__PURE__ */ new WeakMap<ITriangles, SplitTree>();

/** The mesh's triangles, arranged for many long rays. One whose vertices may change in any frame is left as it is. */
export function splitTrianglesOf(mesh: AbstractMesh): ITriangles | null {
    const triangles = trianglesOf(mesh);
    return triangles && !vertexEditsOf(mesh)?.count
        ? entryOf(trees, triangles, () => new SplitTree(triangles.positions, triangles.indices))
        : triangles;
}

/**
 * A tree of boxes that sorts triangles by place. A level's triangles often come in no such order, and a ray through
 * the file's own order then tests them all. Each branch is split when a ray first reaches it.
 */
class SplitTree implements ITriangles {
    /** The first corner of each triangle. */
    private readonly order: Uint32Array;
    private branches = new Float64Array(0);
    private used = 0;

    constructor(
        readonly positions: FloatArray,
        readonly indices: ArrayLike<number>,
    ) {
        this.order = new Uint32Array(indices.length / 3).map((_, triangle) => 3 * triangle);
        this.addBranch(0, this.order.length);
    }

    build(): void {
        for (let at = 0; at < this.used; at += BRANCH_SIZE) {
            this.childrenOf(at);
        }
    }

    firstAlong(from: Vector3, to: Vector3): Segment | null {
        segment.aim(from, to);
        for (let open = [0], at = open.pop(); at !== undefined; at = open.pop()) {
            if (!segment.crosses(this.branches, at)) {
                continue;
            }
            const children = this.childrenOf(at);
            if (children > 0) {
                // The nearer child is taken first, as a hit there spares the other.
                const nearer = segment.span[this.branches[at + AXIS]] < 0 ? BRANCH_SIZE : 0;
                open.push(children + BRANCH_SIZE - nearer, children + nearer);
                continue;
            }
            for (let index = this.branches[at + FIRST]; index < this.branches[at + END]; index++) {
                segment.cut(this.positions, this.indices, this.order[index], this.order[index] + 3);
            }
        }
        return segment.corner < 0 ? null : segment;
    }

    /** 0 for a leaf. */
    private childrenOf(at: number): number {
        const { branches, order, positions, indices } = this;
        const first = branches[at + FIRST];
        const end = branches[at + END];
        if (branches[at + CHILDREN] > 0 || end - first <= LEAF_TRIANGLES) {
            return branches[at + CHILDREN];
        }
        const placeOf = (corner: number, axis: number): number =>
            positions[indices[corner] * 3 + axis] +
            positions[indices[corner + 1] * 3 + axis] +
            positions[indices[corner + 2] * 3 + axis];
        // Part them at their mean, along the axis on which they lie furthest apart.
        let [axis, mean, widest] = [0, 0, 0];
        for (let tried = 0; tried < 3; tried++) {
            let sum = 0;
            let squares = 0;
            for (let index = first; index < end; index++) {
                const place = placeOf(order[index], tried);
                sum += place;
                squares += place * place;
            }
            const spread = squares - (sum * sum) / (end - first);
            if (spread > widest) {
                [axis, mean, widest] = [tried, sum / (end - first), spread];
            }
        }
        let middle = first;
        for (let index = first; index < end; index++) {
            const corner = order[index];
            if (placeOf(corner, axis) < mean) {
                order[index] = order[middle];
                order[middle++] = corner;
            }
        }
        if (middle === first || middle === end) {
            middle = (first + end) >> 1;
        }
        branches[at + CHILDREN] = this.used;
        branches[at + AXIS] = axis;
        this.addBranch(first, middle);
        this.addBranch(middle, end);
        return this.branches[at + CHILDREN];
    }

    private addBranch(first: number, end: number): void {
        const at = this.used;
        const branches = (this.branches = withRoom(this.branches, (this.used += BRANCH_SIZE)));
        branches.set(EMPTY_BOX, at);
        branches[at + FIRST] = first;
        branches[at + END] = end;
        for (let index = first; index < end; index++) {
            for (let corner = 0; corner < 3; corner++) {
                growBox(branches, at, this.positions, 3 * this.indices[this.order[index] + corner]);
            }
        }
    }
}

/** The same numbers, in an array that holds at least `length` of them. */
function withRoom(numbers: Float64Array<ArrayBuffer>, length: number): Float64Array<ArrayBuffer> {
    if (length <= numbers.length) {
        return numbers;
    }
    const grown = new Float64Array(2 * length);
    grown.set(numbers);
    return grown;
}
