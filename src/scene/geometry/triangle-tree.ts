import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";

import { type Boxes, emptyBoxes, growBox } from "./boxes.js";
import type { Nearest } from "./nearest.js";
import { Segment } from "./segment.js";
import { orderByPlace } from "./triangle-order.js";

const TRIANGLES_PER_LEAF = 8;
/** Triangles that one ray adds to the tree. More would stall a frame after an edit; fewer keep rays slow for longer. */
const TRIANGLES_BOUNDED_PER_RAY = 65_536;
/** A ray that tests more triangles than this shows that their order is not spatial. */
const TESTS_IN_GOOD_ORDER = 256;
/** The same, for a search for the nearest point. */
const NEAREST_TESTS_IN_GOOD_ORDER = 32;
/** Wasted tests for each triangle, after which sorting pays off. Fewer would sort meshes seldom met. */
const WASTE_BEFORE_SORTING = 8;

/** Looks for the triangle that is nearest by some measure. */
interface IProbe {
    /** That measure, to the box that starts at `boxes[at]`. */
    gapTo(boxes: Boxes, at: number): number;
    /** Whether a triangle so far off could replace the best one so far. */
    reaches(gap: number): boolean;
    test(positions: FloatArray, indices: ArrayLike<number>, corner: number): void;
}

/**
 * A binary tree of boxes over one mesh's triangles, in its own space. Each leaf holds triangles that follow each other.
 * It starts in the mesh's own order, which costs little and suits terrain, and sorts them if rays prove that order poor.
 * It serves rays at every stage of its building.
 */
export class TriangleTree {
    private readonly count: number;
    /** The triangles' numbers, once they are sorted. */
    private order?: Uint32Array;
    /** The leaves' boxes come first, and the one box around them all comes last. */
    private levels?: Boxes[];
    private boundedLeaves = 0;
    private vertexBox?: Boxes;
    /** Triangles tested by the current ray, and in excess by all rays. */
    private tests = 0;
    private wastedTests = 0;

    constructor(
        readonly positions: FloatArray,
        readonly indices: ArrayLike<number>,
    ) {
        this.count = Math.floor(indices.length / 3);
    }

    /** The box around all the vertices. */
    get extent(): Boxes {
        if (!this.vertexBox) {
            const { positions } = this;
            const box = (this.vertexBox = emptyBoxes(1));
            for (let at = 0; at < positions.length; at += 3) {
                growBox(box, 0, positions, at);
            }
        }
        return this.vertexBox;
    }

    /** Rebuilds the tree with neighbours in space side by side, which long rays need. Later calls do nothing. */
    sortByPlace(): void {
        if (!this.order) {
            this.order = orderByPlace(this.positions, this.indices, TRIANGLES_PER_LEAF);
            this.levels = undefined;
            this.boundedLeaves = 0;
            this.build();
        }
    }

    /** Adds up to `mostTriangles` more to the tree. */
    build(mostTriangles: number = Infinity): readonly Boxes[] {
        const leafCount = Math.ceil(this.count / TRIANGLES_PER_LEAF);
        const levels = (this.levels ??= createLevels(leafCount));
        const first = this.boundedLeaves;
        const end = (this.boundedLeaves = Math.min(leafCount, first + Math.ceil(mostTriangles / TRIANGLES_PER_LEAF)));
        for (let leaf = first; leaf < end; leaf++) {
            this.boundLeaf(levels[0], leaf);
        }
        for (let level = 0; first < end && level + 1 < levels.length; level++) {
            for (let box = first >> level; box <= (end - 1) >> level; box++) {
                growBox(levels[level + 1], 6 * (box >> 1), levels[level], 6 * box);
                growBox(levels[level + 1], 6 * (box >> 1), levels[level], 6 * box + 3);
            }
        }
        return levels;
    }

    /** The first triangle between two points, from either side: its first corner, and the share of the way to it. */
    firstAlong(from: Vector3, to: Vector3): { readonly corner: number; readonly fraction: number } | null {
        const segment = new Segment(from, to);
        this.search(segment, TRIANGLES_BOUNDED_PER_RAY, TESTS_IN_GOOD_ORDER);
        return segment.corner < 0 ? null : segment;
    }

    /** Gives `nearest` every triangle that may be nearer than the point that it has. */
    findNearest(nearest: Nearest): void {
        this.search(nearest, Infinity, NEAREST_TESTS_IN_GOOD_ORDER);
    }

    private search(probe: IProbe, mostBounded: number, usualTests: number): void {
        if (this.wastedTests > WASTE_BEFORE_SORTING * this.count) {
            this.sortByPlace();
        }
        const levels = this.build(mostBounded);
        this.tests = 0;
        this.visit(probe, levels, levels.length - 1, 0);
        this.wastedTests += Math.max(0, this.tests - usualTests);
        this.test(probe, this.boundedLeaves * TRIANGLES_PER_LEAF, this.count);
    }

    private boundLeaf(leaves: Boxes, leaf: number): void {
        const { positions, indices, order } = this;
        const end = Math.min((leaf + 1) * TRIANGLES_PER_LEAF, this.count);
        for (let place = leaf * TRIANGLES_PER_LEAF; place < end; place++) {
            const first = 3 * (order ? order[place] : place);
            for (let corner = first; corner < first + 3; corner++) {
                growBox(leaves, 6 * leaf, positions, 3 * indices[corner]);
            }
        }
    }

    private visit(probe: IProbe, levels: readonly Boxes[], level: number, box: number): void {
        if (level === 0) {
            this.test(probe, box * TRIANGLES_PER_LEAF, Math.min((box + 1) * TRIANGLES_PER_LEAF, this.count));
            return;
        }
        const gap = this.gapTo(probe, levels, level - 1, 2 * box);
        const otherGap = this.gapTo(probe, levels, level - 1, 2 * box + 1);
        // The nearer child comes first, as a find there may spare the other.
        const nearer = otherGap < gap ? 1 : 0;
        if (probe.reaches(Math.min(gap, otherGap))) {
            this.visit(probe, levels, level - 1, 2 * box + nearer);
        }
        if (probe.reaches(Math.max(gap, otherGap))) {
            this.visit(probe, levels, level - 1, 2 * box + 1 - nearer);
        }
    }

    private gapTo(probe: IProbe, levels: readonly Boxes[], level: number, box: number): number {
        return box << level < this.boundedLeaves ? probe.gapTo(levels[level], 6 * box) : Infinity;
    }

    private test(probe: IProbe, first: number, end: number): void {
        const { positions, indices, order } = this;
        for (let place = first; place < end; place++) {
            probe.test(positions, indices, 3 * (order ? order[place] : place));
        }
        this.tests += end - first;
    }
}

function createLevels(boxes: number): Boxes[] {
    return boxes > 1 ? [emptyBoxes(boxes), ...createLevels(Math.ceil(boxes / 2))] : [emptyBoxes(1)];
}
