import type { Animation } from "@babylonjs/core/Animations/animation.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { BONE_MATRIX } from "../../babylon/bone-tracks.js";

const TRANSFORM_PROPERTY = /^((position|rotation|scaling)(\.[xyz])?|rotationQuaternion)$/;

/** Whether the animation changes its target's place, turn or size. */
export function movesTarget({ targetProperty }: Animation): boolean {
    return targetProperty === BONE_MATRIX || TRANSFORM_PROPERTY.test(targetProperty);
}

/** One joint's transform against its parent, apart from the live node so that clips can be tried on it. */
export class Pose {
    readonly position = Vector3.Zero();
    readonly scaling = Vector3.One();
    readonly rotationQuaternion = Quaternion.Identity();
    /** Euler angles, which only tracks of `rotation` use. */
    readonly rotation = Vector3.Zero();
    pivot: Vector3 | null = null;

    clone(): Pose {
        const copy = new Pose();
        copy.position.copyFrom(this.position);
        copy.scaling.copyFrom(this.scaling);
        copy.rotationQuaternion.copyFrom(this.rotationQuaternion);
        copy.rotation.copyFrom(this.rotation);
        copy.pivot = this.pivot;
        return copy;
    }

    /** Takes a value as an animation of that property path would set it on a node. */
    set(path: readonly string[], value: number | Vector3 | Quaternion | Matrix): void {
        const property = path[0];
        if (property === BONE_MATRIX) {
            (value as Matrix).decompose(this.scaling, this.rotationQuaternion, this.position);
        } else if (property === "rotationQuaternion") {
            this.rotationQuaternion.copyFrom(value as Quaternion).normalize();
        } else {
            const vector = this[property as "position" | "rotation" | "scaling"];
            if (typeof value === "number") {
                vector[path[1] as "x" | "y" | "z"] = value;
            } else {
                vector.copyFrom(value as Vector3);
            }
            if (property === "rotation") {
                Quaternion.FromEulerVectorToRef(vector, this.rotationQuaternion);
            }
        }
    }

    toMatrix(result: Matrix): Matrix {
        Matrix.ComposeToRef(this.scaling, this.rotationQuaternion, this.position, result);
        if (this.pivot) {
            const shift = this.pivot.subtract(Vector3.TransformNormal(this.pivot, result));
            result.addTranslationFromFloats(shift.x, shift.y, shift.z);
        }
        return result;
    }
}

/** Parents come before their children; a parent of -1 is the rig's space. */
export interface IJoint {
    readonly parent: number;
    readonly rest: Pose;
}

/** Forward kinematics: writes the matrix of each joint in `indices` (ascending, with all ancestors) in rig space. */
export function placeJoints(
    joints: readonly IJoint[],
    indices: readonly number[],
    poses: readonly Pose[],
    matrices: readonly Matrix[],
): void {
    for (const index of indices) {
        const matrix = poses[index].toMatrix(matrices[index]);
        if (joints[index].parent >= 0) {
            matrix.multiplyToRef(matrices[joints[index].parent], matrix);
        }
    }
}

/** The joint and its ancestors, nearest first. */
export function lineageOf(joints: readonly IJoint[], joint: number): number[] {
    const lineage: number[] = [];
    for (let index = joint; index >= 0; index = joints[index].parent) {
        lineage.push(index);
    }
    return lineage;
}
