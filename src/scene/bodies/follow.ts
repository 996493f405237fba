// Keeps a `Body` in step with Havok.
import { colliderOf } from "../../babylon/colliders.js";
import { DYNAMIC, STATIC, TELEPORT } from "../../babylon/physics-enums.js";
import { isTeleport, type ITravelLimits } from "../teleport.js";
import { type Body, isFixed, type Roundness } from "./body.js";
import type { IPlacement, Twist } from "./motion.js";
import { instancePose, unsyncedPose, worldPose } from "./poses.js";
import type { PhysicsStep } from "./step.js";

/** Sphere, capsule, cylinder and box are the first of Babylon's shape types. */
const ROUNDNESS_BY_SHAPE_TYPE: readonly Roundness[] = ["always", "upright", "upright", "never"];
/** Radians in one step beyond which two poses no longer tell which way a body turned. */
const WIDEST_TURN = 1.5;
/** Beyond these, a step's travel may be a teleport, and Havok is asked for the velocity. */
const TRAVEL: ITravelLimits = { speedFactor: 1, extraSpeed: 2, extraMeters: 0 };
/** Metres, and parts of a quaternion, by which a node may differ from its body through rounding. */
const ROUNDING = 1e-4;

/** Havok's own velocity, the game's impulses since the last step included. */
export function readVelocity({ physics, index }: Body, result: Twist): Twist {
    physics.getLinearVelocityToRef(result.linear, index);
    physics.getAngularVelocityToRef(result.angular, index);
    return result;
}

export function poseOf(body: Body): IPlacement {
    const { physics, node, index } = body;
    if (physics.disableSync && !isFixed(body) && physics.getPrestepType() !== TELEPORT) {
        return unsyncedPose(physics);
    }
    return index === undefined ? worldPose(node) : instancePose(node, index);
}

/** Reads its motion type, mass and shape. Call it when the body is new, and when the game has changed one of them. */
export function review(body: Body): void {
    const { physics, index, motion } = body;
    const motionType = physics.getMotionType(index);
    body.isDynamic = motionType === DYNAMIC;
    body.isStatic = motionType === STATIC;
    body.inverseMass = 0;
    if (isFixed(body) && !body.isDynamic) {
        return;
    }
    const { mass, centerOfMass } = physics.getMassProperties(index);
    if (centerOfMass) {
        motion.setLocalCenter(centerOfMass);
    }
    if (body.isDynamic) {
        body.gravityFactor = physics.getGravityFactor(index);
        body.inverseMass = mass ? 1 / mass : 0;
    }
    const collider = colliderOf(physics);
    if (collider) {
        const { extendSize, center } = collider.getBoundingBox();
        motion.halfSize.copyFrom(extendSize);
        body.reach = extendSize.length() + center.subtract(centerOfMass ?? center).length();
        body.roundness = ROUNDNESS_BY_SHAPE_TYPE[collider.type] ?? "unknown";
    }
}

/** Takes its pose without having travelled there, and its velocity from Havok. */
export function place(body: Body): void {
    body.motion.jumpTo(poseOf(body));
    if (!isFixed(body)) {
        readVelocity(body, body.motion.velocity);
        measurePace(body);
        body.isMoving = body.pace > 0;
    }
}

/** Before a step, if its prestep is `TELEPORT`: whether the game has moved the node, so that the body is about to jump. */
export function isAboutToJump(body: Body, { unitsPerMeter }: PhysicsStep): boolean {
    body.node.parent?.computeWorldMatrix(true);
    return !body.motion.isAt(poseOf(body), ROUNDING * unitsPerMeter, ROUNDING);
}

/** After a step: takes its velocity from its travel. */
export function follow(body: Body, { seconds, unitsPerMeter }: PhysicsStep): void {
    const { motion, isMoving: wasMoving } = body;
    const { velocity, lastVelocity } = motion;
    if (isFixed(body)) {
        if (wasMoving) {
            halt(body);
        }
        return;
    }
    const pose = poseOf(body);
    body.isMoving = !motion.isAt(pose);
    if (!body.isMoving && !wasMoving) {
        return;
    }
    motion.travelTo(pose, seconds);
    const meters = (velocity.linear.length() * seconds) / unitsPerMeter;
    if (isTeleport(meters, seconds, lastVelocity.linear.length() / unitsPerMeter, TRAVEL)) {
        readVelocity(body, velocity);
    } else if (velocity.angular.length() * seconds > WIDEST_TURN) {
        body.physics.getAngularVelocityToRef(velocity.angular, body.index);
    }
    measurePace(body);
}

function halt(body: Body): void {
    body.isMoving = false;
    body.pace = 0;
    body.motion.velocity.clear();
    body.motion.lastVelocity.clear();
}

function measurePace(body: Body): void {
    const { velocity, halfSize } = body.motion;
    // Spin counts for less than travel: it only settles which of two is the mover when neither goes far.
    body.pace = velocity.linear.length() + 0.25 * halfSize.length() * velocity.angular.length();
}
