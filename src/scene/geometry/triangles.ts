import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { editsOf, type IVertexEdits } from "../../babylon/vertex-edits.js";
import { TriangleTree } from "./triangle-tree.js";

/** Babylon's fill modes. Those from `POINT_LIST` to before `STRIP` draw points or lines. */
const POINT_LIST = 3;
const STRIP = 7;
const FAN = 8;

interface IKnownTriangles {
    readonly tree: TriangleTree;
    readonly listed: ArrayLike<number> | undefined;
    readonly editCount: number | undefined;
    readonly mode: number;
}

/** By vertex buffer, which clones share and which is replaced when the vertices are. */
const knownTriangles = /* @__PURE__ */ new WeakMap<object, IKnownTriangles>();

/** The mesh's triangles as of now, in its own space. Null for a mesh with none, such as lines. */
export function trianglesOf(instance: AbstractMesh): TriangleTree | null {
    const mesh = sourceMeshOf(instance);
    const buffer = mesh.getVertexBuffer?.("position");
    const fillMode = mesh.overrideRenderingFillMode ?? mesh.material?.fillMode ?? 0;
    const mode = fillMode < POINT_LIST ? 0 : fillMode;
    if (!buffer || (mode > 0 && mode < STRIP) || mesh.getClassName().includes("Line")) {
        return null;
    }
    const indices = mesh.getIndices();
    const listed = indices?.length ? indices : undefined;
    const editCount = vertexEditsOf(mesh)?.count;
    let known = knownTriangles.get(buffer);
    if (!known || known.listed !== listed || known.editCount !== editCount || known.mode !== mode) {
        const positions = mesh.getVerticesData("position") ?? [];
        const corners = listed ?? new Uint32Array(positions.length / 3).map((_, index) => index);
        known = { tree: new TriangleTree(positions, mode ? unroll(corners, mode) : corners), listed, editCount, mode };
        knownTriangles.set(buffer, known);
    }
    return known.tree;
}

/** Lists the triangles of a strip or a fan, three corners each. */
function unroll(corners: ArrayLike<number>, mode: number): number[] {
    const list: number[] = [];
    for (let last = 2; last < corners.length; last++) {
        list.push(corners[mode === FAN ? 0 : last - 2], corners[last - 1], corners[last]);
    }
    return list;
}

/** Undefined unless the mesh's positions are updatable. */
export function vertexEditsOf(mesh: AbstractMesh): IVertexEdits | undefined {
    const { geometry } = sourceMeshOf(mesh);
    return geometry?.getVertexBuffer("position")?.isUpdatable() ? editsOf(geometry) : undefined;
}

/** The mesh that holds the geometry: for an instance its source, and else the mesh itself. */
export function sourceMeshOf(mesh: AbstractMesh): Mesh {
    return (mesh as InstancedMesh).sourceMesh ?? (mesh as Mesh);
}
