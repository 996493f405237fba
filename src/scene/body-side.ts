import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { DYNAMIC } from "../babylon/physics-enums.js";
import type { ITouchOwner, ITouchSide } from "../core/touch.js";
import { bodyOf, holderOf } from "./nodes.js";
import { placementOf } from "./thin-instances.js";
import { shapeOf } from "./shape.js";

/** A node as one side of a contact, with the mass and shape of its body, or of the body that it is a part of. */
export function sideOfNode(
    node: Node | null,
    instanceIndex: number,
    owner: ITouchOwner | undefined,
    unitsPerMeter: number,
): ITouchSide {
    const holder = holderOf(node);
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

/** Metres across, by its mesh, its collider or the meshes under it. A mesh keeps its bounds when it is disposed. */
export function sizeOfNode(node: Node, instanceIndex: number, unitsPerMeter: number): number | undefined {
    const half = (node as Node & Partial<Mesh>).getRawBoundingInfo?.().boundingBox.extendSize.asArray();
    const { m } = placementOf(node, instanceIndex);
    const sides = half?.map((side, axis) => 2 * side * Math.hypot(m[4 * axis], m[4 * axis + 1], m[4 * axis + 2]));
    const body = bodyOf(node);
    const own = Math.max(0, ...(sides ?? [])) / unitsPerMeter || (body && shapeOf(body, unitsPerMeter)?.sides[0]);
    if (own) {
        return own;
    }
    const { min, max } = node.getHierarchyBoundingVectors();
    return Math.max(0, ...max.subtract(min).asArray()) / unitsPerMeter || undefined;
}
