import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { currentWorldMatrix, liveMatricesOf } from "../../babylon/matrices.js";
import { Nearest } from "../../scene/geometry/nearest.js";
import type { TriangleTree } from "../../scene/geometry/triangle-tree.js";
import { trianglesOf } from "../../scene/geometry/triangles.js";

const nearest = /* @__PURE__ */ new Nearest();
const [instance, placed, inverse] = /* @__PURE__ */ [0, 1, 2].map(() => new Matrix());
const end = /* @__PURE__ */ new Vector3();
/** Up comes first, as most areas are open to the sky. */
const AXES = ["y", "x", "z"] as const;

/**
 * If the mesh has a point whose squared distance from `from` is under `squared`, writes it to `result`. Inside a closed
 * mesh that point is `from`. Returns the lesser squared distance. All is in world space.
 */
export function approachMesh(mesh: AbstractMesh, from: Vector3, squared: number, result: Vector3): number {
    const tree = trianglesOf(mesh);
    const world = currentWorldMatrix(mesh);
    const matrices = mesh.hasThinInstances ? liveMatricesOf(mesh as Mesh) : null;
    nearest.squared = squared;
    if (tree && matrices) {
        for (let index = 0; index < (mesh as Mesh).thinInstanceCount; index++) {
            Matrix.FromArrayToRef(matrices, 16 * index, instance).multiplyToRef(world, placed);
            approach(tree, placed, from, result);
        }
    } else if (tree) {
        approach(tree, world, from, result);
    }
    return nearest.squared;
}

function approach(tree: TriangleTree, world: Matrix, from: Vector3, result: Vector3): void {
    const { m } = world;
    const before = nearest.squared;
    Vector3.TransformCoordinatesToRef(from, world.invertToRef(inverse), nearest.from);
    nearest.scale.set(Math.hypot(m[0], m[1], m[2]), Math.hypot(m[4], m[5], m[6]), Math.hypot(m[8], m[9], m[10]));
    // A mesh that is scaled to nothing has no space of its own to search.
    if (world.determinant() === 0) {
        return;
    }
    if (nearest.gapTo(tree.extent, 0) === 0 && encloses(tree, nearest.from)) {
        nearest.squared = 0;
        result.copyFrom(from);
        return;
    }
    tree.findNearest(nearest);
    if (nearest.squared < before) {
        Vector3.TransformCoordinatesToRef(nearest.point, world, result);
    }
}

/** Whether there is a face on all six sides of a point. Unlike a normal, this does not depend on the winding. */
function encloses(tree: TriangleTree, point: Vector3): boolean {
    const { extent } = tree;
    const reach = 2 * Math.hypot(extent[3] - extent[0], extent[4] - extent[1], extent[5] - extent[2]);
    return AXES.every((axis) =>
        [reach, -reach].every((step) => {
            end.copyFrom(point)[axis] += step;
            return tree.firstAlong(point, end);
        }),
    );
}
