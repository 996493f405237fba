import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

import { lineageOf } from "./pose.js";
import type { Rig } from "./rig.js";

/** A denser mesh is thinned to about this many vertices. */
const MOST_VERTICES = 12_000;

/** A point of the body at rest, in rig space, and the joint that moves it most. */
export interface IBodyPoint {
    readonly joint: number;
    readonly position: Vector3;
}

/** The rig's vertices; for a rig that has none, its joints. `matrices` places each joint at rest. */
export function readBodyPoints(rig: Rig, matrices: readonly Matrix[]): IBodyPoint[] {
    const points = ([] as IBodyPoint[]).concat(...rig.meshes.map((mesh) => readMesh(rig, mesh, matrices)));
    return points.length > 0 ? points : matrices.map((matrix, joint) => ({ joint, position: matrix.getTranslation() }));
}

function readMesh(rig: Rig, mesh: AbstractMesh, matrices: readonly Matrix[]): IBodyPoint[] {
    const positions = mesh.getVerticesData("position") ?? [];
    const boneIndices = mesh.skeleton && mesh.getVerticesData("matricesIndices");
    const weights = mesh.skeleton && mesh.getVerticesData("matricesWeights");
    const carriers = mesh.skeleton ? boneCarriers(rig, mesh, matrices) : [rigidCarrier(rig, mesh, matrices)];
    const points: IBodyPoint[] = [];
    const count = positions.length / 3;
    const stride = Math.ceil(count / MOST_VERTICES);
    for (let vertex = 0; vertex < count; vertex += stride) {
        const carrier = carriers[boneIndices && weights ? boneIndices[heaviestSlot(weights, vertex)] : 0];
        if (carrier) {
            const at = vertex * 3;
            const position = new Vector3();
            Vector3.TransformCoordinatesFromFloatsToRef(
                positions[at],
                positions[at + 1],
                positions[at + 2],
                carrier.toRest,
                position,
            );
            points.push({ joint: carrier.joint, position });
        }
    }
    return points;
}

interface ICarrier {
    readonly joint: number;
    /** From the mesh's vertices to rig space. */
    readonly toRest: Matrix;
}

function boneCarriers(rig: Rig, mesh: AbstractMesh, matrices: readonly Matrix[]): ICarrier[] {
    const carriers: ICarrier[] = [];
    for (const bone of mesh.skeleton?.bones ?? []) {
        const joint = rig.indexOf(bone.getTransformNode() ?? bone);
        if (joint >= 0 && bone.getIndex() >= 0) {
            carriers[bone.getIndex()] = {
                joint,
                toRest: bone.getAbsoluteInverseBindMatrix().multiply(matrices[joint]),
            };
        }
    }
    return carriers;
}

function rigidCarrier(rig: Rig, mesh: AbstractMesh, matrices: readonly Matrix[]): ICarrier {
    const own = rig.indexOf(mesh);
    const joint = lineageOf(rig.joints, own).find((index) => rig.joints[index].isArticulated);
    return { joint: joint ?? own, toRest: matrices[own] ?? Matrix.Identity() };
}

function heaviestSlot(weights: ArrayLike<number>, vertex: number): number {
    let heaviest = vertex * 4;
    for (let slot = heaviest + 1; slot < vertex * 4 + 4; slot++) {
        heaviest = weights[slot] > weights[heaviest] ? slot : heaviest;
    }
    return heaviest;
}
