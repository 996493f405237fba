import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { BOUNDS_MARGIN } from "./geometry/boxes.js";
import { tryNode } from "./faults.js";
import { boundsToRef } from "./geometry/mesh-bounds.js";
import { currentWorldMatrix } from "../babylon/matrices.js";
import type { IRayHit } from "./physics-ray.js";
import { instancesAlong, placementOf } from "./thin-instances.js";
import { meetsSegment } from "./geometry/segment.js";
import type { TriangleTree } from "./geometry/triangle-tree.js";
import { trianglesOf } from "./geometry/triangles.js";

const bounds = /* @__PURE__ */ new Float64Array(6);

/**
 * The first triangle of any of `meshes` between two points, from either side. Babylon's own picking will not do: it
 * tests every triangle, and for a mesh with no material, as colliders often are, it may report the bounding box.
 */
export function castAtMeshes(
    meshes: readonly AbstractMesh[],
    from: Vector3,
    to: Vector3,
    instancesOf: (mesh: Mesh, from: Vector3, to: Vector3) => number[] = instancesAlong,
): IRayHit | null {
    let nearest: IRayHit | null = null;
    const crosses = meetsSegment(from, to);
    const castAt = (mesh: AbstractMesh): void => {
        const world = currentWorldMatrix(mesh);
        const triangles = crosses(boundsToRef(mesh, world, bounds), 0) && trianglesOf(mesh);
        if (!triangles) {
            return;
        }
        for (const instanceIndex of mesh.hasThinInstances ? instancesOf(mesh as Mesh, from, to) : [0]) {
            const placement = mesh.hasThinInstances ? placementOf(mesh, instanceIndex) : world;
            const hit = castAtTriangles(triangles, placement, from, nearest?.point ?? to);
            if (hit) {
                nearest = { node: mesh, instanceIndex, ...hit };
            }
        }
    };
    meshes.forEach((mesh) => tryNode(mesh, castAt));
    return nearest;
}

function castAtTriangles(
    triangles: TriangleTree,
    world: Matrix,
    from: Vector3,
    to: Vector3,
): Pick<IRayHit, "point" | "normal" | "faceId"> | null {
    const { positions, indices } = triangles;
    const inverse = Matrix.Invert(withThickness(world));
    const first = triangles.firstAlong(
        Vector3.TransformCoordinates(from, inverse),
        Vector3.TransformCoordinates(to, inverse),
    );
    if (!first) {
        return null;
    }
    const [a, b, c] = [0, 1, 2].map((corner) => Vector3.FromArray(positions, indices[first.corner + corner] * 3));
    const edgeTo = (corner: Vector3): Vector3 => Vector3.TransformNormal(corner.subtract(a), world);
    const normal = edgeTo(b).cross(edgeTo(c)).normalize();
    if (normal.dot(to) > normal.dot(from)) {
        normal.negateInPlace();
    }
    return { point: Vector3.Lerp(from, to, first.fraction), normal, faceId: first.corner / 3 };
}

/** A mesh flattened by a scale of 0 has a matrix with no inverse. */
function withThickness(world: Matrix): Matrix {
    if (world.determinant() !== 0) {
        return world;
    }
    const values = [...world.m];
    const axes = [0, 4, 8].map((offset) => Vector3.FromArray(values, offset));
    for (const [index, axis] of axes.entries()) {
        if (axis.lengthSquared() === 0) {
            const across = axes[(index + 1) % 3].cross(axes[(index + 2) % 3]);
            across.scaleInPlace(BOUNDS_MARGIN / across.length()).toArray(values, index * 4);
        }
    }
    return Matrix.FromArray(values);
}
