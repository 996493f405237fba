import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { readBodyPose } from "../../babylon/havok/internals.js";
import { liveMatricesOf } from "../../babylon/matrices.js";
import type { IPlacement } from "./motion.js";

const origin = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const matrix = /* @__PURE__ */ new Matrix();
const borrowed: IPlacement = { origin, rotation };
const computed: IPlacement = { origin, rotation };

/** The node's pose against its parent. */
export function localPose(node: TransformNode): IPlacement {
    borrowed.origin = node.position;
    borrowed.rotation = node.rotationQuaternion ?? Quaternion.FromEulerVectorToRef(node.rotation, rotation);
    return borrowed;
}

/** Leaves the node's cached world matrix alone: Havok takes its targets from it. */
export function worldPose(node: TransformNode): IPlacement {
    const local = localPose(node);
    if (!node.parent) {
        return local;
    }
    Matrix.ComposeToRef(node.scaling, local.rotation, local.origin, matrix);
    matrix.multiplyToRef(node.parent.getWorldMatrix(), matrix).decompose(undefined, rotation, origin);
    return computed;
}

/** Of a body whose node Havok does not move. */
export function unsyncedPose(body: PhysicsBody): IPlacement {
    readBodyPose(body, origin, rotation);
    return computed;
}

/** No getter of a body gives an instance's rotation. */
export function instancePose(mesh: TransformNode, index: number): IPlacement {
    const matrixData = liveMatricesOf(mesh as Mesh);
    if (matrixData) {
        Matrix.FromArrayToRef(matrixData, index * 16, matrix).decompose(undefined, rotation, origin);
    }
    return computed;
}
