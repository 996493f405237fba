import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** Two unit vectors at right angles to each other and to the unit vector `up`. */
export function levelAxesOf(up: Vector3): [Vector3, Vector3] {
    const first = up.cross(Math.abs(up.z) < 0.9 ? Vector3.Forward() : Vector3.Right()).normalize();
    return [first, up.cross(first)];
}
