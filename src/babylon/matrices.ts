// Internal members that are only read, so there is nothing to undo. test/scene/insides.test.ts checks each.
import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

/**
 * The node's world matrix as of now. Babylon keeps a matrix until the next render even if the node has moved, and
 * forcing a new one makes all its relatives recompute theirs. Only its internal `isSynchronized` tells which is needed.
 */
export function currentWorldMatrix(node: Node): Matrix {
    if ((node as Partial<TransformNode>).isWorldMatrixFrozen || node.isSynchronized()) {
        return node.getWorldMatrix();
    }
    // A camera does not pass the forcing on to its parent.
    node.parent?.computeWorldMatrix(true);
    return node.computeWorldMatrix(true);
}

/** The thin instances' own buffer. The public `thinInstanceGetWorldMatrices` keeps copies, which miss later writes. */
export function liveMatricesOf(mesh: Mesh): Float32Array | null {
    return mesh._thinInstanceDataStorage.matrixData;
}
