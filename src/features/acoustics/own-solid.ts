import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { colliderOf } from "../../babylon/colliders.js";
import { CONTAINER, MESH } from "../../babylon/physics-enums.js";
import { tryNode } from "../../scene/faults.js";
import { bodyOf, hasGeometry } from "../../scene/nodes.js";
import { extentOf, type IExtent } from "./extents.js";
import { formOf } from "./mesh-form.js";
import type { Obstacles, Passes } from "./obstacles.js";

/** Metres: how far off a solid a sound is still on it, and how far it is then put from the solid's face. */
const TOUCH = 0.02;
const CLEARANCE = 0.1;
/** Metres under a face, within which a sound belongs to that face. */
const SUNK = 0.08;
/** Metres. A thicker solid has no front and back, so a sound inside it leaves towards the listener. */
const THICKEST_SLAB = 1;

/**
 * Where a sound at a bare point leaves the solid that it is on or in; null if there is none. One at a face of a wall
 * leaves by that face, so the wall still muffles it from behind. One in the middle leaves on the listener's side.
 *
 * @param lifted Where the sound's rays would otherwise end: a little above `position`.
 */
export function outletOf(
    obstacles: Obstacles,
    position: Vector3,
    lifted: Vector3,
    listener: Vector3,
    passes: Passes,
): Vector3 | null {
    const { unitsPerMeter } = obstacles.level;
    const off = (point: Vector3, normal: Vector3): Vector3 => normal.scale(CLEARANCE * unitsPerMeter).add(point);
    const lift = lifted.subtract(position);
    // It starts a little up, so that it does not meet the floor that the sound lies on.
    const start = lift.scale(0.1).add(position);
    const ceiling = obstacles.cast(start, lifted, passes);
    const point = ceiling && ceiling.normal.y < -0.5 ? start : lifted;

    const holder = (node: Node): IExtent | null | undefined =>
        tryNode(node, () => solidAround(node, point, unitsPerMeter));
    const toward = listener.subtract(point).normalize();
    const beyond = toward.scale(-2 * TOUCH * unitsPerMeter).add(point);
    const entry = obstacles.cast(listener, beyond, (node) => passes(node) || !holder(node));
    const solid = entry && holder(entry.node);
    if (entry && solid) {
        const { direction, half } = solid.axes[2];
        const offset = direction.dot(position.subtract(solid.centre));
        const isAtFace = Math.abs(offset) > half / 3 && half - Math.abs(offset) <= 2 * SUNK * unitsPerMeter;
        if (!isAtFace && 2 * half > THICKEST_SLAB * unitsPerMeter) {
            return off(entry.point, entry.normal);
        }
        const side = Math.sign(isAtFace ? offset : direction.dot(listener.subtract(solid.centre))) || 1;
        const depth = side * half - direction.dot(point.subtract(solid.centre));
        return off(direction.scale(depth).add(point), direction.scale(side));
    }

    // One mesh may be a whole level, which has no inside. Only a face just in front of the sound then tells.
    const face = obstacles.cast(toward.scale(0.5 * unitsPerMeter).add(point), point, passes);
    if (face && face.normal.y > -0.5 && face.normal.dot(face.point.subtract(position)) <= SUNK * unitsPerMeter) {
        return off(face.point, face.normal);
    }
    return point === lifted ? null : point;
}

/** The node's box, if the node is one convex solid and the point is on or in that box. */
function solidAround(node: Node, point: Vector3, unitsPerMeter: number): IExtent | null {
    const extent = extentOf(node);
    const isInside = extent?.axes.every(
        ({ direction, half }) => Math.abs(direction.dot(point.subtract(extent.centre))) <= half + TOUCH * unitsPerMeter,
    );
    if (!extent || !isInside) {
        return null;
    }
    const type = colliderOf(bodyOf(node))?.type;
    const isConvex =
        type === undefined || type === MESH ? hasGeometry(node) && formOf(node)?.isConvex : type !== CONTAINER;
    // A sheet has no inside.
    return isConvex && extent.axes[2].half > 0 ? extent : null;
}
