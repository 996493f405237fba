import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { colliderOf } from "../../babylon/colliders.js";
import { currentWorldMatrix } from "../../babylon/matrices.js";
import { bodyOf, hasGeometry, isSeen } from "../../scene/nodes.js";
import { SIZE } from "./thresholds.js";

/** A walker's size over a person's, from its height in metres; 1 when that is not known. */
export function scaleOf(meters: number): number {
    const isSmall = meters > SIZE.shortestFigure && meters < SIZE.shortestPerson;
    return isSmall || (meters > SIZE.tallestPerson && meters < Infinity) ? meters / SIZE.person : 1;
}

/** Scene units: the height of a node's collider or, failing that, of what is seen of it. 0 for a bare node. */
export function measureHeight(node: Node, soles: Vector3, up: Vector3): number {
    const shape = colliderOf(bodyOf(node));
    if (shape && !shape.isTrigger) {
        const { x, y, z } = shape.getBoundingBox().extendSize;
        return 2 * Math.max(x, y, z);
    }
    let [low, high] = [Infinity, -Infinity];
    for (const mesh of [node, ...node.getChildMeshes()]) {
        if (hasGeometry(mesh) && isSeen(mesh)) {
            currentWorldMatrix(mesh);
            for (const corner of mesh.getBoundingInfo().boundingBox.vectorsWorld) {
                low = Math.min(low, corner.dot(up));
                high = Math.max(high, corner.dot(up));
            }
        }
    }
    // An avatar may be only a head and hands, high above its soles.
    return high > low ? high - Math.min(low, soles.dot(up)) : 0;
}
