import { GetTypedArrayConstructor } from "@babylonjs/core/Buffers/bufferUtils.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

import { sourceMeshOf } from "../../scene/geometry/triangles.js";

type Attribute = (vertex: number, component: number) => number;

/** A mesh's vertices, read in place: `getVerticesData` converts a whole buffer, which takes a dense mesh a frame. */
export interface IVertices {
    readonly position: Attribute;
    /** A rigid mesh hangs wholly from bone 0. */
    readonly bone: Attribute;
    readonly weight: Attribute;
    heaviestBone(vertex: number): number;
}

/** Null for a mesh that keeps no positions. */
export function verticesOf(mesh: AbstractMesh): IVertices | null {
    const position = attributeOf(mesh, "position");
    const bone = mesh.skeleton && attributeOf(mesh, "matricesIndices");
    const weight = mesh.skeleton && attributeOf(mesh, "matricesWeights");
    if (!position || !bone || !weight) {
        return position && { position, bone: () => 0, weight: (_, slot) => Number(slot === 0), heaviestBone: () => 0 };
    }
    const heaviestBone = (vertex: number): number => {
        let heaviest = 0;
        for (let slot = 1, most = weight(vertex, 0); slot < 4 && most < 0.5; slot++) {
            if (weight(vertex, slot) > most) {
                most = weight(vertex, (heaviest = slot));
            }
        }
        return bone(vertex, heaviest);
    };
    return { position, bone, weight, heaviestBone };
}

function attributeOf(mesh: AbstractMesh, kind: string): Attribute | null {
    const buffer = sourceMeshOf(mesh).getVertexBuffer(kind);
    const data = buffer?.getData();
    if (!buffer || !data) {
        return null;
    }
    const Type = GetTypedArrayConstructor(buffer.type);
    const size = Type.BYTES_PER_ELEMENT;
    const bytes = ArrayBuffer.isView(data)
        ? data
        : { buffer: data, byteOffset: 0, byteLength: (data as ArrayBuffer).byteLength };
    const numbers: ArrayLike<number> = Array.isArray(data)
        ? data
        : new Type(bytes.buffer as ArrayBuffer, bytes.byteOffset, Math.floor(bytes.byteLength / size));
    const [first, stride] = [buffer.byteOffset / size, buffer.byteStride / size];
    const isSigned = numbers instanceof Int8Array || numbers instanceof Int16Array;
    const scale = buffer.normalized && size < 4 ? 1 / (2 ** (8 * size - Number(isSigned)) - 1) : 1;
    return (vertex, component) => numbers[first + vertex * stride + component] * scale;
}
