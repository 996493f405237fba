import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { Motion } from "./motion.js";

/** A row of the table is these, then a motion, from which they count back: a contact finds all it needs side by side. */
export const enum Row {
    /** The speed of its fastest part, roughly, in scene units per second. */
    PACE = -1,
    /** Scene units from its centre of mass, beyond which no point is on it. 0 when its shape is not known. */
    REACH = -2,
    GRAVITY_FACTOR = -3,
    /** Per kilogram; 0 for what is not dynamic. */
    INVERSE_MASS = -4,
    /** The simulated time at which its mass and motion type are to be read again. */
    REVIEW_AT = -5,
}
export const ROW_LENGTH = Motion.LENGTH - Row.REVIEW_AT;

/** `always`: a sphere. `upright`: a capsule or a cylinder. `unknown`: only its motion can tell. `never`: a box. */
export type Roundness = "always" | "upright" | "unknown" | "never";

/** One rigid body, or one thin instance: what is no number in its row of the table. */
export class Body {
    /** The index of its motion in the table. */
    readonly at: number;
    readonly node: TransformNode;
    shape: PhysicsShape | null = null;
    roundness: Roundness = "unknown";
    isDynamic = false;
    isStatic = false;
    /** Its `disableSync` at the last review. `setMotionType` changes that too. */
    wasUnsynced = false;
    /** True while it is known to be fixed, and so has no velocity. */
    isFrozen = false;
    /** Whether it moved in the last step. */
    isMoving = false;
    isReleased = false;
    /** How often its mass, shape and motion type have been read. */
    reviews = 0;

    constructor(
        readonly row: number,
        readonly physics: PhysicsBody,
        /** Undefined for a body without thin instances. */
        readonly index: number | undefined,
    ) {
        this.at = (row + 1) * ROW_LENGTH - Motion.LENGTH;
        this.node = physics.transformNode;
    }
}

/** Havok's getters throw for a body that is gone. */
export function isGone({ isReleased, physics, index }: Body): boolean {
    return isReleased || physics.isDisposed || (index !== undefined && index >= physics.numInstances);
}

/** Havok moves no node for a static body. Nor does it for the game's own `disableSync`, but that body goes on. */
export function isFixed({ physics, isStatic, index }: Body): boolean {
    return physics.disableSync && (isStatic || index !== undefined);
}
