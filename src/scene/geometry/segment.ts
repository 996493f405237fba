import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";

import { BOUNDS_MARGIN, type Boxes, type BoxTest } from "./boxes.js";

/** In shares of a triangle's sides, so that no ray slips between two that meet. */
const SEAM = 1e-6;

/** A line between two points, which each triangle that it meets cuts shorter. */
export class Segment {
    /** The share of it that is left, and the first corner of the triangle that ends it; -1 for none. */
    fraction = 1;
    corner = -1;
    private readonly start: number[];
    /** From its start to its full length. */
    private readonly span: number[];
    private readonly inverse: number[];

    constructor(from: Vector3, to: Vector3) {
        this.start = [from.x, from.y, from.z];
        const [x, y, z] = (this.span = [to.x - from.x, to.y - from.y, to.z - from.z]);
        // Kept finite, because 0 times Infinity is NaN.
        this.inverse = [1 / (x || 1e-30), 1 / (y || 1e-30), 1 / (z || 1e-30)];
    }

    /** The share of it at which it enters the box that starts at `boxes[at]`; Infinity if what is left misses that. */
    gapTo(boxes: Boxes, at: number): number {
        let enter = 0;
        let leave = this.fraction;
        for (let axis = 0; axis < 3 && enter <= leave; axis++) {
            const inverse = this.inverse[axis];
            const low = (boxes[at + axis] - BOUNDS_MARGIN - this.start[axis]) * inverse;
            const high = (boxes[at + axis + 3] + BOUNDS_MARGIN - this.start[axis]) * inverse;
            enter = Math.max(enter, inverse > 0 ? low : high);
            leave = Math.min(leave, inverse > 0 ? high : low);
        }
        return enter <= leave ? enter : Infinity;
    }

    reaches(gap: number): boolean {
        return gap <= this.fraction;
    }

    /** Tests the triangle that starts at `corner`, by the method of Möller and Trumbore. */
    test(positions: FloatArray, indices: ArrayLike<number>, corner: number): void {
        const { start, span } = this;
        const x = span[0],
            y = span[1],
            z = span[2];
        const a = indices[corner] * 3,
            b = indices[corner + 1] * 3,
            c = indices[corner + 2] * 3;
        const ax = positions[a],
            ay = positions[a + 1],
            az = positions[a + 2];
        const bx = positions[b] - ax,
            by = positions[b + 1] - ay,
            bz = positions[b + 2] - az;
        const cx = positions[c] - ax,
            cy = positions[c + 1] - ay,
            cz = positions[c + 2] - az;
        const sx = start[0] - ax,
            sy = start[1] - ay,
            sz = start[2] - az;
        const px = y * cz - z * cy,
            py = z * cx - x * cz,
            pz = x * cy - y * cx;
        const scale = 1 / (bx * px + by * py + bz * pz);
        const u = (sx * px + sy * py + sz * pz) * scale;
        if (u >= -SEAM && u <= 1 + SEAM) {
            const qx = sy * bz - sz * by,
                qy = sz * bx - sx * bz,
                qz = sx * by - sy * bx;
            const v = (x * qx + y * qy + z * qz) * scale;
            const fraction = (cx * qx + cy * qy + cz * qz) * scale;
            // A tie goes to the mesh's earlier triangle, so that the order of the tests does not matter.
            const isNearer =
                fraction === this.fraction ? this.corner < 0 || corner < this.corner : fraction < this.fraction;
            if (v >= -SEAM && u + v <= 1 + SEAM && fraction >= 0 && isNearer) {
                this.fraction = fraction;
                this.corner = corner;
            }
        }
    }
}

/** Passes the boxes that the line between two points crosses. */
export function meetsSegment(from: Vector3, to: Vector3): BoxTest {
    const segment = new Segment(from, to);
    return (boxes, at) => segment.gapTo(boxes, at) < Infinity;
}
