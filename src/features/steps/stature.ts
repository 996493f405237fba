import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { colliderOf } from "../../babylon/colliders.js";
import { bodyOf, currentWorldMatrix, hasGeometry, isSeen } from "../../scene/nodes.js";

/** Metres: the person that every length and speed in this folder is given for. */
const PERSON = 1.75;
/** Metres. Games use models between these heights as ordinary people, among ordinary stairs and at ordinary speeds. */
const SHORTEST_PERSON = 0.5;
const TALLEST_PERSON = 4;
/** Metres. Anything lower is no figure: a blob shadow, or a model that is about to pop in from a scale of 0. */
const SHORTEST_FIGURE = 0.005;

/** A walker's size over a person's, from its height in metres; 1 when that is not known. */
export function scaleOf(meters: number): number {
    const isSmall = meters > SHORTEST_FIGURE && meters < SHORTEST_PERSON;
    return isSmall || (meters > TALLEST_PERSON && meters < Infinity) ? meters / PERSON : 1;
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
