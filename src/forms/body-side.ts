import type { Node } from "@babylonjs/core/node.js";

import { DYNAMIC } from "../core/physics-enums.js";
import type { ITouchOwner, ITouchSide } from "../core/touch.js";
import { bodyOf } from "../world/nodes.js";
import { shapeOf } from "./shape.js";

/** A node as one side of a contact, with the mass and shape of its body, or of the body that it is a part of. */
export function sideOfNode(
    node: Node | null,
    instanceIndex: number,
    owner: ITouchOwner | undefined,
    unitsPerMeter: number,
): ITouchSide {
    let holder = node;
    while (holder && !bodyOf(holder)) {
        holder = holder.parent;
    }
    const body = holder && bodyOf(holder);
    const side: ITouchSide = { node, instanceIndex, owner };
    // Havok's getters throw for a body or an instance that is gone.
    if (body && !body.isDisposed && instanceIndex < Math.max(1, body.numInstances)) {
        const isDynamic = body.getMotionType(instanceIndex) === DYNAMIC;
        side.shape = isDynamic || owner?.form ? shapeOf(body, unitsPerMeter) : undefined;
        if (isDynamic) {
            side.mass = body.getMassProperties(instanceIndex).mass || undefined;
            side.size = side.shape?.sides[0];
        }
    }
    return side;
}
