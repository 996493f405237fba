import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";

import { currentWorldMatrix } from "../babylon/matrices.js";
import { entryOf } from "../core/collections.js";

/** A whole mesh, or the triangles that have one of its materials. */
export type MeshPart = AbstractMesh | SubMesh;

/** A part's area in its own space, shared out by the axes that its triangles face. Instances share their source's. */
const localAreas = new WeakMap<MeshPart, Vector3>();

export function meshOf(part: MeshPart): AbstractMesh {
    return part instanceof SubMesh ? part.getMesh() : part;
}

export function trianglesOf(part: MeshPart): { positions: FloatArray; indices: IndicesArray } {
    const mesh = meshOf(part);
    const positions = mesh.getVerticesData("position") ?? [];
    const written = mesh.getIndices();
    if (!written?.length) {
        return { positions, indices: Array.from({ length: positions.length / 3 }, (_, index) => index) };
    }
    const isWhole = !(part instanceof SubMesh);
    return {
        positions,
        indices: isWhole ? written : written.slice(part.indexStart, part.indexStart + part.indexCount),
    };
}

/** In square scene units. Exact for a box and for an even scaling; thin instances count at their mesh's size. */
export function areaOf(part: MeshPart): number {
    const mesh = meshOf(part);
    const source = part === mesh && mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : part;
    const local = entryOf(localAreas, source, () => localAreaOf(source));
    const scale = new Vector3();
    currentWorldMatrix(mesh).decompose(scale);
    const [x, y, z] = scale.asArray().map(Math.abs);
    const count = mesh.hasThinInstances ? (mesh as Mesh).thinInstanceCount : 1;
    return count * (local.x * y * z + local.y * x * z + local.z * x * y) || 0;
}

function localAreaOf(part: MeshPart): Vector3 {
    const { positions, indices } = trianglesOf(part);
    const [a, b, c, normal, sum] = Array.from({ length: 5 }, () => new Vector3());
    for (let corner = 0; corner + 2 < indices.length; corner += 3) {
        a.fromArray(positions, 3 * indices[corner]);
        b.fromArray(positions, 3 * indices[corner + 1]).subtractInPlace(a);
        c.fromArray(positions, 3 * indices[corner + 2]).subtractInPlace(a);
        const twiceArea = Vector3.CrossToRef(b, c, normal).length();
        if (twiceArea > 0) {
            sum.addInPlace(normal.multiplyInPlace(normal).scaleInPlace(0.5 / twiceArea));
        }
    }
    return sum;
}
