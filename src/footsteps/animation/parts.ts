import { GetFloatData } from "@babylonjs/core/Buffers/bufferUtils.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { FloatArray } from "@babylonjs/core/types.js";

import { entryOf } from "../../core/collections.js";
import { type PartHint, partHintsOf } from "./name-hints.js";
import { lineageOf } from "./pose.js";
import type { IRig } from "./rig.js";
import type { Work } from "./work.js";

/** A denser rig is thinned to about this many vertices, and read this many at a time. */
const MOST_VERTICES = 6000;
const VERTICES_AT_ONCE = 200;
/** A joint with a smaller share of a vertex is left out. */
const LEAST_WEIGHT = 0.1;
/** A part's outline is its farthest vertices, both ways, along these: the three axes and a cube's four diagonals. */
const AXES = [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 1, -1, 2, 1, 1, 2, -1, -1, 2, -1];
const ENDS = (2 * AXES.length) / 3;

/** A point of the skin: for each joint that moves it, where it is in that joint's space. The weights add up to 1. */
export type SkinPoint = readonly { readonly joint: number; readonly weight: number; readonly offset: Vector3 }[];

/** What one joint carries of one mesh. */
export interface IPart {
    readonly joint: number;
    readonly outline: readonly SkinPoint[];
    readonly hint: PartHint;
    /** True for a rigid mesh on a rig that is mostly skin, as a weapon or a helmet is. */
    readonly isAccessory: boolean;
}

interface ICarrier {
    readonly joint: number;
    /** From the mesh's vertices to the joint's space. */
    readonly toJoint: Matrix;
}

/** A rig with no mesh has a part of one point at each joint. Otherwise joints that carry nothing have none. */
export function* readParts(rig: IRig): Work<IPart[]> {
    const hints = partHintsOf(rig.joints.map(({ node }) => node.name));
    yield 8 * hints.length;
    const verticesOf = (meshes: readonly AbstractMesh[]): number =>
        meshes.reduce((sum, mesh) => sum + mesh.getTotalVertices(), 0);
    const isSkinned = verticesOf(rig.meshes.filter((mesh) => mesh.skeleton)) > verticesOf(rig.meshes) / 4;
    const parts: IPart[] = [];
    for (const mesh of rig.meshes) {
        const count = mesh.getTotalVertices();
        // A small mesh, such as a boot, keeps its corners however dense the rest is.
        const thinning = Math.ceil(Math.min(verticesOf(rig.meshes) / MOST_VERTICES, count / VERTICES_AT_ONCE));
        for (const [carrier, outline] of yield* readOutlines(rig, mesh, thinning)) {
            const lineage = lineageOf(rig.joints, carrier);
            const joint = lineage.find((index) => rig.joints[index].isArticulated) ?? carrier;
            const isProp = lineage.slice(0, lineage.indexOf(joint) + 1).some((index) => hints[index] === "prop");
            const hint = isProp ? "prop" : (hints[joint] ?? hints[carrier]);
            parts.push({ joint, outline, hint, isAccessory: isSkinned && !mesh.skeleton });
        }
    }
    return parts.length > 0 ? parts : hints.map((hint, joint) => ({ ...barePart(joint), hint }));
}

export function barePart(joint: number): IPart {
    return { joint, outline: [[{ joint, weight: 1, offset: Vector3.Zero() }]], hint: null, isAccessory: false };
}

/** By the joint that moves each vertex most. */
function* readOutlines(rig: IRig, mesh: AbstractMesh, thinning: number): Work<[number, SkinPoint[]][]> {
    const carriers = carriersOf(rig, mesh);
    const count = Math.floor(mesh.getTotalVertices() / thinning);
    const farthest = new Map<ICarrier, { reaches: number[]; vertices: number[] }>();
    const runs: IVertices[] = [];
    for (let first = 0; first < count; first += VERTICES_AT_ONCE) {
        const run = readVertices(mesh, first, Math.min(VERTICES_AT_ONCE, count - first), thinning);
        const { positions, bones, weights } = run;
        runs.push(run);
        for (let vertex = 0; vertex < positions.length / 3; vertex++) {
            const carrier = carriers[weights ? bones[heaviestSlot(weights, vertex)] : 0];
            if (!carrier) {
                continue;
            }
            const { reaches, vertices } = entryOf(farthest, carrier, noOutline);
            const x = positions[vertex * 3];
            const y = positions[vertex * 3 + 1];
            const z = positions[vertex * 3 + 2];
            for (let end = 0, axis = 0; end < ENDS; end += 2, axis += 3) {
                const reach = x * AXES[axis] + y * AXES[axis + 1] + z * AXES[axis + 2];
                if (reach > reaches[end]) {
                    reaches[end] = reach;
                    vertices[end] = first + vertex;
                }
                if (reach < reaches[end + 1]) {
                    reaches[end + 1] = reach;
                    vertices[end + 1] = first + vertex;
                }
            }
        }
        yield positions.length / 2;
    }
    const outlines: [number, SkinPoint[]][] = [];
    for (const [{ joint }, { vertices }] of farthest) {
        const outline = [...new Set(vertices)].map((vertex) =>
            skinPointOf(runs[Math.floor(vertex / VERTICES_AT_ONCE)], vertex % VERTICES_AT_ONCE, carriers),
        );
        outlines.push([joint, outline]);
        yield 3 * outline.length;
    }
    return outlines;
}

function noOutline(): { reaches: number[]; vertices: number[] } {
    const reaches = Array.from({ length: ENDS }, (_, end) => (end % 2 ? Infinity : -Infinity));
    return { reaches, vertices: [] };
}

/** Three numbers a vertex, and four of each kind for skin. A rigid mesh has no weights. */
interface IVertices {
    readonly positions: FloatArray;
    readonly bones: FloatArray;
    readonly weights: FloatArray | null;
}

/** `getVerticesData` would convert a whole buffer at once, which takes a frame for a dense mesh. */
function readVertices(mesh: AbstractMesh, first: number, count: number, thinning: number): IVertices {
    const read = (kind: string, size: number): FloatArray | null => {
        const buffer = ((mesh as InstancedMesh).sourceMesh ?? (mesh as Mesh)).getVertexBuffer(kind);
        const data = buffer?.getData();
        if (!buffer || !data) {
            return null;
        }
        const stride = buffer.byteStride * thinning;
        return GetFloatData(
            data,
            size,
            buffer.type,
            buffer.byteOffset + first * stride,
            stride,
            buffer.normalized,
            count,
        );
    };
    const bones = mesh.skeleton && read("matricesIndices", 4);
    return { positions: read("position", 3) ?? [], bones: bones ?? [], weights: bones && read("matricesWeights", 4) };
}

/** By the index that vertices give; a rigid mesh has one. */
function carriersOf({ indices }: IRig, mesh: AbstractMesh): ICarrier[] {
    const carriers: ICarrier[] = [];
    const add = (index: number, joint: number | undefined, toJoint: Matrix): void =>
        void (joint !== undefined && (carriers[index] = { joint, toJoint }));
    if (!mesh.skeleton) {
        add(0, indices.get(mesh), Matrix.Identity());
    }
    for (const bone of mesh.skeleton?.bones ?? []) {
        add(bone.getIndex(), indices.get(bone.getTransformNode() ?? bone), bone.getAbsoluteInverseBindMatrix());
    }
    return carriers;
}

function skinPointOf({ positions, bones, weights }: IVertices, vertex: number, carriers: ICarrier[]): SkinPoint {
    const position = Vector3.FromArray(positions, vertex * 3);
    const shares = weights
        ? [0, 1, 2, 3].map((slot) => [bones[vertex * 4 + slot], weights[vertex * 4 + slot]])
        : [[0, 1]];
    const kept = shares.filter(([bone, weight]) => weight >= LEAST_WEIGHT && carriers[bone]);
    const total = kept.reduce((sum, [, weight]) => sum + weight, 0);
    return kept.map(([bone, weight]) => ({
        joint: carriers[bone].joint,
        weight: weight / total,
        offset: Vector3.TransformCoordinates(position, carriers[bone].toJoint),
    }));
}

function heaviestSlot(weights: ArrayLike<number>, vertex: number): number {
    let heaviest = vertex * 4;
    for (let slot = heaviest + 1; slot < vertex * 4 + 4; slot++) {
        heaviest = weights[slot] > weights[heaviest] ? slot : heaviest;
    }
    return heaviest;
}
