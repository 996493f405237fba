import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { Motion } from "./motion.js";

/** `always`: a sphere. `upright`: a capsule or a cylinder. `unknown`: only its motion can tell. `never`: a box. */
export type Roundness = "always" | "upright" | "unknown" | "never";

/** One rigid body, or one thin instance, as of the last step. */
export class Body {
    readonly node: TransformNode;
    readonly motion = new Motion();
    /** The speed of its fastest part, roughly, in scene units per second. */
    pace = 0;
    /** Scene units from its centre of mass, beyond which no point is on it. 0 when its shape is not known. */
    reach = 0;
    gravityFactor = 0;
    /** Per kilogram; 0 for what is not dynamic. */
    inverseMass = 0;
    roundness: Roundness = "unknown";
    isDynamic = false;
    isStatic = false;
    /** Whether it moved in the last step. */
    isMoving = false;
    isReleased = false;

    constructor(
        /** A small number that no other body has until this one is released. */
        readonly slot: number,
        readonly physics: PhysicsBody,
        /** Undefined for a body without thin instances. */
        readonly index: number | undefined,
    ) {
        this.node = physics.transformNode;
    }
}

/** Havok's getters throw for a body that is gone. */
export function isGone({ isReleased, physics, index }: Body): boolean {
    return isReleased || physics.isDisposed || (index !== undefined && index >= physics.numInstances);
}

/**
 * Whether its node shows another body. `mesh.clone()` copies a mesh's body, and a `PhysicsAggregate` that is then made
 * for the clone takes over the node: the copy goes on colliding, unseen.
 */
export function isSuperseded({ node, physics }: Body): boolean {
    return (node.physicsBody ?? physics) !== physics;
}

/** Whether Havok never updates its pose. A single body that only has `disableSync` set still moves, without its node. */
export function isFixed({ physics, isStatic, index }: Body): boolean {
    return physics.disableSync && (isStatic || index !== undefined);
}
