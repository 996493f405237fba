import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { editsOf, type IVertexEdits } from "../../babylon/vertex-edits.js";
import { TriangleTree } from "./triangle-tree.js";

interface IKnownTriangles {
    readonly tree: TriangleTree;
    readonly listed: ArrayLike<number> | undefined;
    readonly editCount: number | undefined;
}

/** By vertex buffer, which clones share and which is replaced when the vertices are. */
const knownTriangles = /* @__PURE__ */ new WeakMap<object, IKnownTriangles>();

/** The mesh's triangles as of now, in its own space. Null for a mesh with none, such as lines. */
export function trianglesOf(instance: AbstractMesh): TriangleTree | null {
    const mesh = sourceOf(instance);
    const buffer = mesh.getVertexBuffer?.("position");
    if (!buffer || mesh.getClassName().includes("Line")) {
        return null;
    }
    const indices = mesh.getIndices();
    const listed = indices?.length ? indices : undefined;
    const editCount = vertexEditsOf(mesh)?.count;
    let known = knownTriangles.get(buffer);
    if (!known || known.listed !== listed || known.editCount !== editCount) {
        const positions = mesh.getVerticesData("position") ?? [];
        const corners = listed ?? new Uint32Array(positions.length / 3).map((_, index) => index);
        known = { tree: new TriangleTree(positions, corners), listed, editCount };
        knownTriangles.set(buffer, known);
    }
    return known.tree;
}

/** Undefined unless the mesh's positions are updatable. */
export function vertexEditsOf(mesh: AbstractMesh): IVertexEdits | undefined {
    const { geometry } = sourceOf(mesh);
    return geometry?.getVertexBuffer("position")?.isUpdatable() ? editsOf(geometry) : undefined;
}

function sourceOf(mesh: AbstractMesh): Mesh {
    return (mesh as InstancedMesh).sourceMesh ?? (mesh as Mesh);
}
