import type { BoundingBox } from "@babylonjs/core/Culling/boundingBox.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { colliderOf } from "../../babylon/colliders.js";
import { currentWorldMatrix } from "../../babylon/matrices.js";
import { worldCornersOf } from "../../scene/geometry/mesh-bounds.js";
import { bodyOf, hasGeometry, isSeen } from "../../scene/nodes.js";
import { walkers } from "./registry.js";
import type { Stance } from "./stance.js";
import { RIDING } from "./thresholds.js";

/** A thing's size along its own axes, in scene units, and the height of its lowest corner. */
interface IBulk {
    readonly height: number;
    readonly length: number;
    readonly width: number;
    readonly bottom: number;
}

/**
 * What an ancestor is to a walker. A "vehicle" carries it. A "body", such as a capsule, stands upright around it. A
 * "rig" has no mesh, or only small ones such as a gun. The moves of the last two are the walker's own.
 */
export type AncestorRole = "vehicle" | "body" | "rig";

/** @param branch The ancestor's child that holds the walker. */
export function roleOf(ancestor: Node, branch: Node, stance: Stance): AncestorRole {
    if (walkers.of(ancestor.getScene()).get(ancestor)?.enabled) {
        // An ancestor that is a walker itself is a mount, and makes the steps.
        return "vehicle";
    }
    const { unit, up, soles, legs } = stance;
    const lowest = soles.dot(up) - (legs?.folded ?? 0);
    const own = bulkOf(ancestor, ownCornersOf(ancestor, true), up);
    // If the ancestor is a player's capsule, its other children do not count towards its size.
    const isCapsule = own && isUpright(own, unit) && own.height > unit;
    const bulk = isCapsule ? own : bulkOf(ancestor, cornersUnder(ancestor, branch, true), up);
    if (!bulk) {
        return "rig";
    }
    if (isUpright(bulk, unit)) {
        // A pillar or a barrel is upright too, but ends below the knees.
        const knee = legs ? RIDING.cameraKnee * legs.length : Math.min(RIDING.knee * unit, bulk.height / 2);
        return bulk.bottom + bulk.height > lowest + knee ? "body" : "vehicle";
    }
    const waist = lowest + (legs ? legs.length - RIDING.waist * unit : RIDING.knee * unit);
    const isUnderneath = bulk.bottom < waist && bulk.height > RIDING.thinnest * unit;
    return isUnderneath || bulk.length > RIDING.longestBelonging * unit ? "vehicle" : "rig";
}

function isUpright({ height, length, width }: IBulk, unit: number): boolean {
    return (
        length < RIDING.lying * height && (width < RIDING.narrowestCabin * unit || height > RIDING.tallestCabin * width)
    );
}

/** Other walkers are left out: a squad that is moved by one parent is not riding it. */
function cornersUnder(node: Node, branch: Node, isTop: boolean): Vector3[] {
    if (node === branch || (!isTop && walkers.of(node.getScene()).has(node))) {
        return [];
    }
    return [...ownCornersOf(node, isTop), ...node.getChildren().flatMap((child) => cornersUnder(child, branch, false))];
}

/** The corners, in the world, of the node's collider or mesh. */
function ownCornersOf(node: Node, mayBeHidden: boolean): Vector3[] {
    const world = currentWorldMatrix(node);
    const shape = colliderOf(bodyOf(node));
    if (shape && !shape.isTrigger) {
        return placeUnscaled(shape.getBoundingBox(), axesOf(node), world.getTranslation());
    }
    const counts = hasGeometry(node) && (mayBeHidden || isSeen(node) || node.checkCollisions);
    return counts ? worldCornersOf(node) : [];
}

/** A physics shape follows its node's position and rotation, but not its scale. */
function placeUnscaled({ vectors }: BoundingBox, [right, top, ahead]: Vector3[], origin: Vector3): Vector3[] {
    return vectors.map(({ x, y, z }) => origin.add(right.scale(x)).add(top.scale(y)).add(ahead.scale(z)));
}

function axesOf(node: Node): Vector3[] {
    const { m } = currentWorldMatrix(node);
    return [0, 4, 8].map((offset) => Vector3.FromArray(m, offset).normalize());
}

function bulkOf(node: Node, corners: readonly Vector3[], up: Vector3): IBulk | null {
    if (corners.length === 0) {
        return null;
    }
    const least = (axis: Vector3): number => corners.reduce((low, corner) => Math.min(low, corner.dot(axis)), Infinity);
    const [height, one, other] = axesOf(node)
        .sort((a, b) => Math.abs(b.dot(up)) - Math.abs(a.dot(up)))
        .map((axis) => -least(axis.negate()) - least(axis));
    return { height, length: Math.max(one, other), width: Math.min(one, other), bottom: least(up) };
}
