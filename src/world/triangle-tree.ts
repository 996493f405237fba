import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";

import { BOUNDS_MARGIN, type Boxes, emptyBoxes, growBox, meetsSegment } from "./boxes.js";

/** Triangles that follow each other mostly lie together, so one box around a run lets a ray skip it. */
const CORNERS_PER_RUN = 3 * 32;
const BRANCHES = 8;
/** A ray bounds this many more runs, about 1 ms of work, so that an edit to a large terrain stalls no frame. */
const RUNS_PER_RAY = 2048;

/** Boxes around runs of triangles, and around runs of those boxes. It serves rays at every stage of its building. */
export class TriangleTree {
    /** The boxes of the runs come first, and the one box around them all comes last. */
    private levels?: Boxes[];
    private boundedRuns = 0;
    private vertexBox?: Boxes;

    constructor(
        readonly positions: FloatArray,
        readonly indices: ArrayLike<number>,
    ) {}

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

    /** Bounds up to `mostRuns` more runs. */
    build(mostRuns: number = Infinity): readonly Boxes[] {
        const { positions, indices } = this;
        const runs = Math.ceil(indices.length / CORNERS_PER_RUN);
        const levels = (this.levels ??= createLevels(runs));
        const [leaves] = levels;
        for (const end = Math.min(runs, this.boundedRuns + mostRuns); this.boundedRuns < end; this.boundedRuns++) {
            const run = this.boundedRuns;
            const last = Math.min((run + 1) * CORNERS_PER_RUN, indices.length);
            for (let corner = run * CORNERS_PER_RUN; corner < last; corner++) {
                growBox(leaves, run * 6, positions, indices[corner] * 3);
            }
            for (let level = 1, box = run; level < levels.length; level++) {
                box = Math.floor(box / BRANCHES);
                growBox(levels[level], box * 6, leaves, run * 6);
                growBox(levels[level], box * 6, leaves, run * 6 + 3);
            }
        }
        return levels;
    }

    /** The first corner of each triangle that may lie between two points, in rising order. */
    cornersAlong(from: Vector3, to: Vector3): number[] {
        const levels = this.build(RUNS_PER_RAY);
        const crosses = meetsSegment(from, to);
        const around = emptyBoxes(1);
        growBox(around, 0, from.asArray(), 0);
        growBox(around, 0, to.asArray(), 0);
        const found: number[] = [];
        const visit = (level: number, box: number): void => {
            if (box * 6 >= levels[level].length || !crosses(levels[level], box * 6)) {
                return;
            }
            if (level > 0) {
                for (let branch = 0; branch < BRANCHES; branch++) {
                    visit(level - 1, box * BRANCHES + branch);
                }
            } else if (box < this.boundedRuns) {
                this.collect(box * CORNERS_PER_RUN, (box + 1) * CORNERS_PER_RUN, around, found);
            }
        };
        visit(levels.length - 1, 0);
        this.collect(this.boundedRuns * CORNERS_PER_RUN, this.indices.length, around, found);
        return found;
    }

    /** Adds the triangles from corner `first` up to corner `end` whose bounds meet `box`. */
    private collect(first: number, end: number, box: Boxes, found: number[]): void {
        const { positions, indices } = this;
        const last = Math.min(end, indices.length) - 2;
        for (let corner = first; corner < last; corner += 3) {
            const a = indices[corner] * 3;
            const b = indices[corner + 1] * 3;
            const c = indices[corner + 2] * 3;
            let axis = 0;
            for (; axis < 3; axis++) {
                const low = box[axis] - BOUNDS_MARGIN;
                const high = box[axis + 3] + BOUNDS_MARGIN;
                const p = positions[a + axis];
                const q = positions[b + axis];
                const r = positions[c + axis];
                if ((p < low && q < low && r < low) || (p > high && q > high && r > high)) {
                    break;
                }
            }
            if (axis === 3) {
                found.push(corner);
            }
        }
    }
}

function createLevels(runs: number): Boxes[] {
    return runs > 1 ? [emptyBoxes(runs), ...createLevels(Math.ceil(runs / BRANCHES))] : [emptyBoxes(1)];
}
