import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { currentWorldMatrix, liveMatricesOf } from "../babylon/matrices.js";

/** The world matrix of a node or, if it has thin instances, of one of them. */
export function placementOf(node: Node, instanceIndex: number): Matrix {
    const world = currentWorldMatrix(node);
    const matrices = (node as Mesh).hasThinInstances && liveMatricesOf(node as Mesh);
    return matrices && instanceIndex < (node as Mesh).thinInstanceCount
        ? Matrix.FromArray(matrices, instanceIndex * 16).multiply(world)
        : world;
}

/** The thin instances that may lie between two points. A field of thousands costs no matrix for the others. */
export function instancesAlong(mesh: Mesh, from: Vector3, to: Vector3): number[] {
    const m = liveMatricesOf(mesh);
    if (!m || !mesh.geometry) {
        return [];
    }
    const { minimum, maximum } = mesh.geometry.extend;
    const { x, y, z } = Vector3.Maximize(minimum.negate(), maximum);
    const inverse = Matrix.Invert(currentWorldMatrix(mesh));
    const ends = [from, to].map((end) => Vector3.TransformCoordinates(end, inverse));
    const low = Vector3.Minimize(ends[0], ends[1]).asArray();
    const high = Vector3.Maximize(ends[0], ends[1]).asArray();
    const found: number[] = [];
    for (let index = 0; index < mesh.thinInstanceCount; index++) {
        let isNear = true;
        for (let axis = 0, at = index * 16; axis < 3 && isNear; axis++, at++) {
            const reach = Math.abs(m[at]) * x + Math.abs(m[at + 4]) * y + Math.abs(m[at + 8]) * z;
            isNear = m[at + 12] + reach >= low[axis] && m[at + 12] - reach <= high[axis];
        }
        if (isNear) {
            found.push(index);
        }
    }
    return found;
}
