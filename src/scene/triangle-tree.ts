import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";

import { type Boxes, emptyBoxes, growBox } from "./boxes.js";
import { Segment } from "./segment.js";

/** Triangles that follow each other mostly lie together, so one box around a run lets a ray skip it. */
const CORNERS_PER_RUN = 3 * 32;
const BRANCHES = 8;
/** A ray bounds this many more runs, about 1 ms of work, so that an edit to a large terrain stalls no frame. */
const RUNS_PER_RAY = 2048;

const segment = /* @__PURE__ */ new Segment();

/** A mesh's triangles, in its own space, indexed for rays. */
export interface ITriangles {
    readonly positions: FloatArray;
    readonly indices: ArrayLike<number>;
    /** Does now the indexing that rays would otherwise do. */
    build(): unknown;
    /**
     * The first triangle between two points, from either side: its first corner, and the share of the way to it. The
     * answer is good until the next ray.
     */
    firstAlong(from: Vector3, to: Vector3): { readonly corner: number; readonly fraction: number } | null;
}

/** Boxes around runs of triangles, and around runs of those boxes. It serves rays at every stage of its building. */
export class TriangleTree implements ITriangles {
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

    firstAlong(from: Vector3, to: Vector3): Segment | null {
        const levels = this.build(RUNS_PER_RAY);
        segment.aim(from, to);
        this.visit(levels, levels.length - 1, 0);
        segment.cut(this.positions, this.indices, this.boundedRuns * CORNERS_PER_RUN, Infinity);
        return segment.corner < 0 ? null : segment;
    }

    private visit(levels: readonly Boxes[], level: number, box: number): void {
        if (box * 6 >= levels[level].length || !segment.crosses(levels[level], box * 6)) {
            return;
        }
        if (level > 0) {
            for (let branch = 0; branch < BRANCHES; branch++) {
                this.visit(levels, level - 1, box * BRANCHES + branch);
            }
        } else if (box < this.boundedRuns) {
            segment.cut(this.positions, this.indices, box * CORNERS_PER_RUN, (box + 1) * CORNERS_PER_RUN);
        }
    }
}

function createLevels(runs: number): Boxes[] {
    return runs > 1 ? [emptyBoxes(runs), ...createLevels(Math.ceil(runs / BRANCHES))] : [emptyBoxes(1)];
}
