import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";

import { clamp } from "../../core/range.js";
import type { Boxes } from "./boxes.js";

const corners = /* @__PURE__ */ [0, 1, 2].map(() => new Vector3());
const [edge, normal, spare] = /* @__PURE__ */ [0, 1, 2].map(() => new Vector3());

/** A search for the point of a mesh that is nearest to `from`. Points are in the mesh's own space. */
export class Nearest {
    readonly from = new Vector3();
    /** The world length of each of the mesh's axes, so that distances are the world's. */
    readonly scale = new Vector3();
    readonly point = new Vector3();
    /** The squared distance to `point`. Only a nearer one replaces it. */
    squared = Infinity;

    /** The squared distance to the box that starts at `boxes[at]`. */
    gapTo(boxes: Boxes, at: number): number {
        const { from, scale } = this;
        const x = scale.x * Math.max(boxes[at] - from.x, 0, from.x - boxes[at + 3]);
        const y = scale.y * Math.max(boxes[at + 1] - from.y, 0, from.y - boxes[at + 4]);
        const z = scale.z * Math.max(boxes[at + 2] - from.z, 0, from.z - boxes[at + 5]);
        return x * x + y * y + z * z;
    }

    reaches(gap: number): boolean {
        return gap < this.squared;
    }

    /** Tries the triangle whose first corner is `indices[first]`. */
    test(positions: FloatArray, indices: ArrayLike<number>, first: number): void {
        for (let corner = 0; corner < 3; corner++) {
            const vertex = corners[corner].fromArray(positions, 3 * indices[first + corner]);
            vertex.subtractInPlace(this.from).multiplyInPlace(this.scale);
        }
        // `from` is now the origin.
        const [a, b, c] = corners;
        Vector3.CrossToRef(b.subtractToRef(a, edge), c.subtractToRef(a, spare), normal);
        let isOverFace = true;
        for (let corner = 0; corner < 3; corner++) {
            const start = corners[corner];
            corners[(corner + 1) % 3].subtractToRef(start, edge);
            if (Vector3.CrossToRef(start, edge, spare).dot(normal) <= 0) {
                isOverFace = false;
                const share = clamp(-start.dot(edge) / edge.lengthSquared(), 0, 1);
                this.offer(edge.scaleInPlace(share).addInPlace(start));
            }
        }
        if (isOverFace) {
            this.offer(normal.scaleInPlace(a.dot(normal) / normal.lengthSquared()));
        }
    }

    private offer(offset: Vector3): void {
        const squared = offset.lengthSquared();
        if (squared < this.squared) {
            this.squared = squared;
            offset.divideToRef(this.scale, this.point).addInPlace(this.from);
        }
    }
}
