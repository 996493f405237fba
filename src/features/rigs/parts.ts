import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

import { type PartHint, partHintsOf } from "./name-hints.js";
import { lineageOf } from "./pose.js";
import type { IRig } from "./rig.js";
import { SKIN } from "./thresholds.js";
import { type IVertices, verticesOf } from "./vertices.js";
import { BATCH, type Work } from "./work.js";

const SLOTS = [0, 1, 2, 3];
/** A part's outline is its farthest vertices, both ways, along these: the three axes and a cube's four diagonals. */
const AXES = [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 1, -1, 2, 1, 1, 2, -1, -1, 2, -1];
const ENDS = (2 * AXES.length) / 3;

/** A point of the skin: for each joint that moves it, where it is in that joint's space. The weights add up to 1. */
export type SkinPoint = readonly Readonly<Record<"joint" | "weight" | "x" | "y" | "z", number>>[];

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
    readonly toJoint: ArrayLike<number>;
}

/** A rig with no mesh has a part of one point at each joint. Otherwise joints that carry nothing have none. */
export function* readParts(rig: IRig): Work<IPart[]> {
    const hints = partHintsOf(rig.joints.map(({ node }) => node.name));
    yield;
    const countOf = (meshes: readonly AbstractMesh[]): number =>
        meshes.reduce((sum, mesh) => sum + mesh.getTotalVertices(), 0);
    const total = countOf(rig.meshes);
    const isSkinned = countOf(rig.meshes.filter((mesh) => mesh.skeleton)) > total / 4;
    const parts: IPart[] = [];
    for (const mesh of rig.meshes) {
        const count = mesh.getTotalVertices();
        const thinning = Math.ceil(Math.min(total / SKIN.mostVertices, count / SKIN.fewestVertices));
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
    return { joint, outline: [[{ joint, weight: 1, x: 0, y: 0, z: 0 }]], hint: null, isAccessory: false };
}

/** The outline of what each joint carries of the mesh. A vertex belongs to the joint that moves it most. */
function* readOutlines(rig: IRig, mesh: AbstractMesh, thinning: number): Work<[number, SkinPoint[]][]> {
    const carriers = carriersOf(rig, mesh);
    const vertices = verticesOf(mesh);
    const count = vertices ? mesh.getTotalVertices() : 0;
    const outlines: IOutline[] = [];
    for (let first = 0; first < count; first += BATCH.vertices * thinning) {
        for (let vertex = first; vertex < Math.min(first + BATCH.vertices * thinning, count); vertex += thinning) {
            widen((outlines[vertices!.heaviestBone(vertex)] ??= emptyOutline()), vertices!, vertex);
        }
        yield;
    }
    const found: [number, SkinPoint[]][] = [];
    for (const [bone, outline] of outlines.entries()) {
        if (outline && carriers[bone]) {
            const points = [...new Set(outline.vertices)].map((vertex) => skinPointOf(vertices!, vertex, carriers));
            found.push([carriers[bone].joint, points]);
        }
    }
    return found;
}

/** For each end of each of `AXES`: how far the part reaches, and with which vertex. */
interface IOutline {
    readonly reaches: Float64Array;
    readonly vertices: number[];
}

function emptyOutline(): IOutline {
    return { reaches: new Float64Array(ENDS).fill(-Infinity), vertices: [] };
}

function widen({ reaches, vertices }: IOutline, { position }: IVertices, vertex: number): void {
    const x = position(vertex, 0);
    const y = position(vertex, 1);
    const z = position(vertex, 2);
    for (let end = 0, axis = 0; end < ENDS; end += 2, axis += 3) {
        const reach = x * AXES[axis] + y * AXES[axis + 1] + z * AXES[axis + 2];
        if (reach > reaches[end]) {
            reaches[end] = reach;
            vertices[end] = vertex;
        }
        if (-reach > reaches[end + 1]) {
            reaches[end + 1] = -reach;
            vertices[end + 1] = vertex;
        }
    }
}

/** Indexed by the bone indices of the mesh's vertices. A rigid mesh has one carrier: itself. */
function carriersOf({ indices }: IRig, mesh: AbstractMesh): ICarrier[] {
    const carriers: ICarrier[] = [];
    const add = (index: number, joint: number | undefined, toJoint: Matrix): void =>
        void (joint !== undefined && (carriers[index] = { joint, toJoint: toJoint.m }));
    if (!mesh.skeleton) {
        add(0, indices.get(mesh), Matrix.Identity());
    }
    for (const bone of mesh.skeleton?.bones ?? []) {
        add(bone.getIndex(), indices.get(bone.getTransformNode() ?? bone), bone.getAbsoluteInverseBindMatrix());
    }
    return carriers;
}

function skinPointOf({ position, bone, weight }: IVertices, vertex: number, carriers: ICarrier[]): SkinPoint {
    const slots = SLOTS.filter((slot) => weight(vertex, slot) >= SKIN.leastWeight && carriers[bone(vertex, slot)]);
    const total = slots.reduce((sum, slot) => sum + weight(vertex, slot), 0);
    const [x, y, z] = [position(vertex, 0), position(vertex, 1), position(vertex, 2)];
    return slots.map((slot) => {
        const { joint, toJoint: m } = carriers[bone(vertex, slot)];
        return {
            joint,
            weight: weight(vertex, slot) / total,
            x: x * m[0] + y * m[4] + z * m[8] + m[12],
            y: x * m[1] + y * m[5] + z * m[9] + m[13],
            z: x * m[2] + y * m[6] + z * m[10] + m[14],
        };
    });
}
