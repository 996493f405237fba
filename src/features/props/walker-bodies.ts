import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { colliderOf } from "../../babylon/colliders.js";
import { CAPSULE } from "../../babylon/physics-enums.js";
import type { Stopwatch } from "../../core/stopwatch.js";
import type { Body } from "../../scene/bodies/body.js";
import { bodyOf } from "../../scene/nodes.js";
import { castAtBodies } from "../../scene/physics-ray.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import type { PhysicsStep } from "../../scene/bodies/step.js";
import type { Prop } from "./prop.js";

/** The upward component of a contact's normal above which a walker stands on a prop. Kicking a ball gives up to 0.6. */
const STANDS_ON = 0.7;
/** The same for a fixed thing: the edge of a high stair meets a capsule's round foot nearly side-on. */
const CLIMBS = 0.1;
/** The share of a walker's height that a fixed thing must reach to be a wall, and not a stair or a seam in the floor. */
const STAIR_SHARE = 0.23;
/** How far a wall is sought at that height, in multiples of the distance to the contact. */
const WALL_REACH = 1.5;
/** The share of a body's height over which a node stands on top of it. A camera at eye level is lower. */
const TOP_SHARE = 0.98;

const lever = /* @__PURE__ */ new Vector3();

export interface IMovablesContext extends IDetectorContext {
    readonly stopwatch?: Stopwatch;
    /** Whether the node makes footsteps, and may be moved by a dynamic body. */
    isWalker?(node: Node): boolean;
    /** False when no node does. */
    hasWalkers?(): boolean;
}

/** Whether the body is a walker's own, as opposed to a vehicle that it rides or a prop that it holds. */
export function movesWalker(body: Body, { isWalker, hasWalkers }: IMovablesContext): boolean {
    const { node } = body;
    const { halfSize } = body.motion;
    if (!isWalker || !hasWalkers?.() || body.index !== undefined) {
        return false;
    }
    if (isWalker(node)) {
        return true;
    }
    // The margin keeps out a cube, whose sides differ by rounding.
    const isUpright = halfSize.y > 1.1 * Math.max(halfSize.x, halfSize.z);
    if (!isUpright && (body.roundness !== "upright" || body.physics.shape?.type !== CAPSULE)) {
        return false;
    }
    const hasNoOtherBody = (relative: Node): boolean => isWalker(relative) && !bodyOf(relative);
    if (node.parent && hasNoOtherBody(node.parent)) {
        return true;
    }
    return node.getDescendants(false, hasNoOtherBody).some((model) => isInside(model, body));
}

/** Whether `other`, which pushes `prop` at `point` with the upward part `rise`, is the ground of a walker. */
export function isUnderfoot(step: PhysicsStep, prop: Prop, other: Prop, point: Vector3, rise: number): boolean {
    if (!prop.isWalker) {
        return false;
    }
    if (other.isDynamic) {
        return rise > STANDS_ON;
    }
    return rise > CLIMBS || isStair(step, prop.body, other.body, point);
}

/** A capsule meets a stair's riser and a wall at the same low point, so only a ray above that point tells them apart. */
function isStair({ up }: PhysicsStep, walker: Body, other: Body, point: Vector3): boolean {
    const { center, halfSize } = walker.motion;
    const knees = up.scale((2 * STAIR_SHARE - 1) * halfSize.y).addInPlace(center);
    const below = up.dot(knees) - up.dot(point);
    if (below <= 0) {
        return false;
    }
    const beyond = Vector3.Lerp(knees, up.scale(below).addInPlace(point), WALL_REACH);
    return !castAtBodies(walker.node.getScene(), knees, beyond, 0, (body) => body === other.physics, walker.physics);
}

function isInside(model: Node, { node, physics }: Body): boolean {
    const bounds = colliderOf(physics)?.getBoundingBox();
    if (!bounds) {
        return false;
    }
    // A shape turns with its node, but does not scale with it.
    node.computeWorldMatrix(true);
    model.computeWorldMatrix(true).getTranslationToRef(lever).subtractInPlace(node.absolutePosition);
    const height = lever.applyRotationQuaternionInPlace(node.absoluteRotationQuaternion.conjugate()).y;
    return height < bounds.minimum.y + TOP_SHARE * (bounds.maximum.y - bounds.minimum.y);
}
