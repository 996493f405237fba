import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { FloatArray } from "@babylonjs/core/types.js";

/** Triangles that follow each other mostly lie together, so one box around a run lets a ray skip it. */
export const CORNERS_PER_RUN = 3 * 32;

/** A mesh's triangles, in its own space. */
export interface ITriangles {
    readonly positions: FloatArray;
    readonly indices: ArrayLike<number>;
    /** For each run, the least x, y and z and then the greatest. Null for a mesh whose vertices may move. */
    readonly runBounds: Float64Array | null;
}

/** By vertex buffer, which clones share and which is replaced when the vertices are. */
const fixedTriangles = new WeakMap<object, ITriangles>();

/** Null for a mesh with no triangles, such as lines. */
export function trianglesOf(mesh: Mesh): ITriangles | null {
    const buffer = mesh.getVertexBuffer("position");
    if (!buffer || mesh.getClassName().includes("Line")) {
        return null;
    }
    const listed = mesh.getIndices();
    const known = fixedTriangles.get(buffer);
    if (known && (!listed?.length || known.indices === listed)) {
        return known;
    }
    const positions = mesh.getVerticesData("position") ?? [];
    const indices = listed?.length ? listed : Array.from({ length: positions.length / 3 }, (_, index) => index);
    if (buffer.isUpdatable()) {
        return { positions, indices, runBounds: null };
    }
    const triangles = { positions, indices, runBounds: boundRuns(positions, indices) };
    fixedTriangles.set(buffer, triangles);
    return triangles;
}

function boundRuns(positions: ArrayLike<number>, indices: ArrayLike<number>): Float64Array {
    const length = Math.ceil(indices.length / CORNERS_PER_RUN) * 6;
    const bounds = Float64Array.from({ length }, (_, index) => (index % 6 < 3 ? Infinity : -Infinity));
    for (let corner = 0; corner < indices.length; corner++) {
        const run = Math.floor(corner / CORNERS_PER_RUN) * 6;
        for (let axis = 0; axis < 3; axis++) {
            const value = positions[indices[corner] * 3 + axis];
            bounds[run + axis] = Math.min(bounds[run + axis], value);
            bounds[run + axis + 3] = Math.max(bounds[run + axis + 3], value);
        }
    }
    return bounds;
}
