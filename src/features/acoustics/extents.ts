import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { colliderOf } from "../../babylon/colliders.js";
import { entryOf } from "../../core/collections.js";
import { type Boxes, emptyBoxes, growBox } from "../../scene/geometry/boxes.js";
import { boundsToRef } from "../../scene/geometry/mesh-bounds.js";
import { bodyOf, hasGeometry } from "../../scene/nodes.js";
import { placementOf } from "../../scene/thin-instances.js";

/** A box that turns with its node. World space, in scene units. */
export interface IExtent {
    readonly centre: Vector3;
    /** Unit vectors, each with half of the side along it. The longest comes first. */
    readonly axes: readonly { readonly direction: Vector3; readonly half: number }[];
}

interface ICorners {
    readonly minimum: Vector3;
    readonly maximum: Vector3;
}

const cornersOfShapes = /* @__PURE__ */ new WeakMap<PhysicsShape, ICorners>();

/** By the node's collider or else its mesh; of thin instances, that of one. Null if it has neither. */
export function extentOf(node: Node, instanceIndex = 0): IExtent | null {
    const shape = colliderOf(bodyOf(node));
    const placement = placementOf(node, instanceIndex);
    if (shape) {
        // A shape is made at its node's scale already.
        const [rotation, position] = [new Quaternion(), new Vector3()];
        placement.decompose(undefined, rotation, position);
        const corners = entryOf(cornersOfShapes, shape, () => shape.getBoundingBox());
        return place(corners, Matrix.Compose(Vector3.OneReadOnly, rotation, position));
    }
    if (!hasGeometry(node)) {
        return null;
    }
    return place(
        node.hasThinInstances ? (node as Mesh).geometry!.extend : node.getBoundingInfo().boundingBox,
        placement,
    );
}

/** The axis-aligned box around all of a node, in world space. */
export function boxOf(node: Node): Boxes | null {
    if (hasGeometry(node)) {
        return boundsToRef(node, node.getWorldMatrix(), new Float64Array(6));
    }
    const extent = extentOf(node);
    return extent && boxAround(extent);
}

export function boxAround({ centre, axes }: IExtent): Boxes {
    const reach = new Vector3();
    for (const { direction, half } of axes) {
        const { x, y, z } = direction.scale(half);
        reach.addInPlaceFromFloats(Math.abs(x), Math.abs(y), Math.abs(z));
    }
    return Float64Array.of(...centre.subtract(reach).asArray(), ...centre.add(reach).asArray());
}

/** The box around some boxes. */
export function unionOf(boxes: Iterable<Boxes>): Boxes {
    const all = emptyBoxes(1);
    for (const box of boxes) {
        growBox(all, 0, box, 0);
        growBox(all, 0, box, 3);
    }
    return all;
}

/** The sides, along x, y and z, of the box around some boxes. */
export function spanOf(boxes: Iterable<Boxes>): number[] {
    const all = unionOf(boxes);
    return [0, 1, 2].map((axis) => Math.max(0, all[axis + 3] - all[axis]));
}

/** The least and the greatest corner of a box that is grown by `margin`. */
export function cornersOf(box: Boxes, margin: number): [Vector3, Vector3] {
    const growth = new Vector3().setAll(margin);
    return [Vector3.FromArray(box).subtractInPlace(growth), Vector3.FromArray(box, 3).addInPlace(growth)];
}

function place({ minimum, maximum }: ICorners, world: Matrix): IExtent {
    const axes = maximum
        .subtract(minimum)
        .asArray()
        .map((side, axis) => {
            const direction = Vector3.FromArray(world.m, 4 * axis);
            return { half: (side * direction.length()) / 2, direction: direction.normalize() };
        });
    const centre = Vector3.TransformCoordinates(Vector3.Center(minimum, maximum), world);
    return { centre, axes: axes.sort((one, other) => other.half - one.half) };
}
