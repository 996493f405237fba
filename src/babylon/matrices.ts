// Internal members that are only read, so there is nothing to undo. test/scene/insides.test.ts checks each.
import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

/**
 * The node's world matrix as of now. Babylon keeps a matrix until the next render even if the node has moved, and only
 * its internal `isSynchronized` tells that it has. Forcing a new matrix would make all its relatives recompute theirs.
 */
export function currentWorldMatrix(node: Node): Matrix {
    if ((node as Partial<TransformNode>).isWorldMatrixFrozen || node.isSynchronized()) {
        return node.computeWorldMatrix();
    }
    if (node.parent) {
        currentWorldMatrix(node.parent);
    }
    if ("billboardMode" in node) {
        // The setter marks this node alone as changed. `markAsDirty` would thaw its frozen children.
        const { position } = node as TransformNode;
        (node as TransformNode).position = position;
    }
    return node.computeWorldMatrix();
}

/** The thin instances' own buffer. The public `thinInstanceGetWorldMatrices` keeps copies, which miss later writes. */
export function liveMatricesOf(mesh: Mesh): Float32Array | null {
    return mesh._thinInstanceDataStorage.matrixData;
}
