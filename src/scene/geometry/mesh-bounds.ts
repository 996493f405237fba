import { type Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

import { currentWorldMatrix } from "../../babylon/matrices.js";
import type { Boxes } from "./boxes.js";
import { trianglesOf, vertexEditsOf } from "./triangles.js";

const ownBox = /* @__PURE__ */ new Float64Array(6);
const worldBox = /* @__PURE__ */ new Float64Array(6);

/** The corners of the mesh's box in the world. Babylon stops updating its own at the `Aggressive` priority. */
export function worldCornersOf(mesh: AbstractMesh): Vector3[] {
    const world = currentWorldMatrix(mesh);
    return mesh.getBoundingInfo().boundingBox.vectors.map((corner) => Vector3.TransformCoordinates(corner, world));
}

/** The least and the greatest that the box around the mesh reaches along a unit vector, in the world. */
export function reachAlong(mesh: AbstractMesh, direction: Vector3): [least: number, greatest: number] {
    const box = boundsToRef(mesh, currentWorldMatrix(mesh), worldBox);
    const reach = (sign: number): number =>
        direction.asArray().reduce((sum, part, axis) => sum + part * box[sign * part > 0 ? axis + 3 : axis], 0);
    return [reach(-1), reach(1)];
}

/**
 * The box around a mesh placed by `world`. Babylon's world bounds will not do: after `updateVerticesData` they are
 * those of the old vertices or, with new extents, those of a mesh at the origin.
 */
export function boundsToRef(mesh: AbstractMesh, world: Matrix, result: Boxes): Boxes {
    let local = !mesh.hasThinInstances && vertexEditsOf(mesh) && trianglesOf(mesh)?.extent;
    if (!local) {
        const { minimum, maximum } = mesh.getBoundingInfo().boundingBox;
        local = ownBox;
        local.set([minimum.x, minimum.y, minimum.z, maximum.x, maximum.y, maximum.z]);
    }
    const { m } = world;
    for (let axis = 0; axis < 3; axis++) {
        result[axis] = result[axis + 3] = m[12 + axis];
        for (let own = 0; own < 3; own++) {
            const one = m[own * 4 + axis] * local[own];
            const other = m[own * 4 + axis] * local[own + 3];
            result[axis] += Math.min(one, other);
            result[axis + 3] += Math.max(one, other);
        }
    }
    return result;
}
