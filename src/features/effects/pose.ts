import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { ITouchSide } from "../../core/touch.js";
import { placementOf } from "../../scene/thin-instances.js";

/** The side's position and rotation in the world, now. It must have a node. */
export function poseOf({ node, instanceIndex }: ITouchSide): Matrix {
    const world = placementOf(node!, instanceIndex);
    // Without its scale, which may be 0 or mirrored.
    const rotation = new Quaternion();
    world.decompose(undefined, rotation);
    return Matrix.Compose(Vector3.OneReadOnly as Vector3, rotation.normalize(), world.getTranslation());
}
