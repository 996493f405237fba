import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { STATIC } from "../../babylon/physics-enums.js";
import type { Touch } from "../../core/touch.js";
import { mayBeDecal } from "../../scene/ground-meshes.js";
import { meshIndexOf } from "../../scene/mesh-index.js";
import { castAtMeshes } from "../../scene/mesh-ray.js";
import { bodyOf, hasGeometry, isWithin } from "../../scene/nodes.js";
import { castAtBodies } from "../../scene/physics-ray.js";

/** The first point of the ground between two points. */
type GroundRay = (from: Vector3, to: Vector3) => Vector3 | undefined;

/** Casts at what was touched, and at the ground that adjoins it within `reach` scene units of `centre`. */
export function groundAround({ mover, other }: Touch, centre: Vector3, reach: number): GroundRay {
    const node = other?.node;
    if (!node) {
        return () => undefined;
    }
    const scene = node.getScene();
    if (bodyOf(node)) {
        const accepts = (body: PhysicsBody): boolean => body.transformNode === node || body.getMotionType() === STATIC;
        return (from, to) => castAtBodies(scene, from, to, reach / 100, accepts)?.point;
    }
    const meshes = meshIndexOf(scene)
        .around(centre, reach)
        .filter(
            (mesh) =>
                mesh === node ||
                ((mesh.checkCollisions || (mesh.isVisible && !mayBeDecal(mesh))) &&
                    mesh.isEnabled() &&
                    !isWithin(mesh, mover.node ?? null)),
        );
    if (hasGeometry(node) && !meshes.includes(node)) {
        meshes.push(node);
    }
    return (from, to) => castAtMeshes(meshes, from, to)?.point;
}
