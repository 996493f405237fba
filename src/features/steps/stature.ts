import type { BoundingBox } from "@babylonjs/core/Culling/boundingBox.js";
import { Quaternion, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { colliderOf } from "../../babylon/colliders.js";
import { currentWorldMatrix } from "../../babylon/matrices.js";
import { worldCornersOf } from "../../scene/geometry/mesh-bounds.js";
import { bodyOf, hasGeometry, isDynamic, isMesh, isSeen } from "../../scene/nodes.js";
import type { AnimatedGait } from "../rigs/animated-gait.js";
import { SIZE } from "./thresholds.js";

/** A walker's measures in scene units, each 0 where it is not known. */
export interface IStature {
    /** From its origin down to its soles. */
    readonly depth: number;
    readonly height: number;
    readonly radius: number;
}

/** A walker's size over a person's, from its height in metres; 1 when that is not known. */
export function scaleOf(meters: number): number {
    const isSmall = meters > SIZE.shortestFigure && meters < SIZE.shortestPerson;
    return isSmall || (meters > SIZE.tallestPerson && meters < Infinity) ? meters / SIZE.person : 1;
}

/** Measures a rounded collider by its box. `up` is in the collider's own space. */
export function measureCollider(
    { center, extendSize }: Pick<BoundingBox, "center" | "extendSize">,
    up: Vector3,
): IStature {
    const half = extendSize.multiply(up).length();
    // The middle one of the three is a capsule's radius, whichever way it stands.
    const radius = extendSize.asArray().sort((one, other) => one - other)[1];
    // A prone person's capsule is low but as wide as ever, so its radius also tells the size.
    return { depth: half - center.dot(up), height: Math.max(2 * half, 3 * radius), radius };
}

/** Measures a node by what it collides with, by its rig or, with neither, by its meshes. */
export function measureNode(node: Node, gait: AnimatedGait | null, up: Vector3): IStature {
    const world = currentWorldMatrix(node);
    const level = world.getTranslation().dot(up);
    const shape = colliderOf(bodyOf(node));
    let collider: IStature | undefined;
    if (shape && !shape.isTrigger) {
        // A shape turns with its node, but does not scale with it.
        const turn = new Quaternion();
        world.decompose(undefined, turn);
        collider = measureCollider(shape.getBoundingBox(), up.applyRotationQuaternion(turn.conjugate()));
    } else if (isMesh(node) && node.collider) {
        // Every mesh has an ellipsoid, but only `moveWithCollisions` gives it a collider.
        collider = measureCollider({ center: node.ellipsoidOffset, extendSize: node.ellipsoid }, up);
    }
    const floor = gait?.floor?.dot(up);
    const isBorne = collider && isDynamic(node);
    const levels = floor === undefined ? (isBorne ? [] : levelsOfMeshes(node, up)) : [floor, floor + gait!.height];
    // An avatar may be only a head and hands, high above its origin.
    const depth = level - levels.reduce((low, one) => Math.min(low, one), level);
    const height = levels.reduce((high, one) => Math.max(high, one), level) - level + depth;
    const legs = depth > SIZE.centred * height ? depth : 0;
    // Where no gravity acts, a game may leave a collider centred on its model's feet, half in the floor.
    const standsOnOrigin = !isBorne && height > 0 && legs === 0;
    return {
        // A capsule may float on a spring above the feet, so the lower of the two counts.
        depth: standsOnOrigin ? 0 : Math.max(collider?.depth ?? 0, legs),
        height: gait?.height || (collider?.height ?? height),
        radius: collider?.radius ?? 0,
    };
}

/** The node's own mesh counts even if it is hidden, as a player's capsule often is. */
function levelsOfMeshes(node: Node, up: Vector3): number[] {
    return [node, ...node.getChildMeshes().filter(isSeen)]
        .filter(hasGeometry)
        .flatMap(worldCornersOf)
        .map((corner) => corner.dot(up));
}
