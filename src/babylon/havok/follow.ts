// Keeps a body's row of the table in step with Havok.
import { colliderOf } from "../colliders.js";
import { CONTAINER, DYNAMIC, STATIC, TELEPORT } from "../physics-enums.js";
import { type Body, isFixed, type Roundness, Row } from "./body.js";
import {
    advance,
    aim,
    hasArrived,
    type IPlacement,
    jump,
    keepVelocity,
    Motion,
    setLocalCenter,
    Twist,
} from "./motion.js";
import { lengthAt, type Numbers, writeVector } from "./numbers.js";
import { instancePose, unsyncedPose, worldPose } from "./poses.js";
import type { PhysicsStep } from "./step.js";

/** Sphere, capsule, cylinder and box are the first of Babylon's shape types. */
const ROUNDNESS_BY_SHAPE_TYPE: readonly Roundness[] = ["always", "upright", "upright", "never"];
/** Radians in one step beyond which two poses no longer tell which way a body turned. */
const WIDEST_TURN = 1.5;
/** Metres per second gained in one step beyond which the travel may be a teleport. */
const SUDDEN_SPEED = 2;
/** Seconds between readings of a moving body's mass and motion type. Nothing announces a change in them. */
const REVIEW_SECONDS = 1;
const CROWD_REVIEW_SECONDS = 2;

const reported = /* @__PURE__ */ new Twist();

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

/** Reads where the body is now, as the next pose of its row. */
function locate(numbers: Numbers, body: Body): void {
    const { node, physics, index, at } = body;
    if (index === undefined && !physics.disableSync && !node.parent && node.rotationQuaternion) {
        // Nearly every body is like this.
        aim(numbers, at, node.position, node.rotationQuaternion);
    } else {
        const { origin, rotation } = poseOf(body);
        aim(numbers, at, origin, rotation);
    }
}

/** Fills the row of a new body. */
export function begin(numbers: Numbers, body: Body, step: PhysicsStep): void {
    review(numbers, body, step);
    // Bodies made together must not all come up for review in one frame.
    numbers[body.at + Row.REVIEW_AT] -= (REVIEW_SECONDS * (body.row % 61)) / 61;
    locate(numbers, body);
    restart(numbers, body);
}

/** Reads again what the game may have changed. */
export function review(numbers: Numbers, body: Body, step: PhysicsStep): void {
    const { physics, index, at } = body;
    const motionType = physics.getMotionType(index);
    body.reviews++;
    body.isDynamic = motionType === DYNAMIC;
    body.isStatic = motionType === STATIC;
    body.wasUnsynced = physics.disableSync;
    numbers[at + Row.REVIEW_AT] = step.time + (step.isCrowded ? CROWD_REVIEW_SECONDS : REVIEW_SECONDS);
    numbers[at + Row.INVERSE_MASS] = 0;
    if (isFixed(body) && !body.isDynamic) {
        return;
    }
    const { mass, centerOfMass } = physics.getMassProperties(index);
    // A container may have gained children.
    const collider = colliderOf(physics);
    if (collider && (physics.shape !== body.shape || collider.type === CONTAINER)) {
        const { extendSize, center } = collider.getBoundingBox();
        writeVector(numbers, at + Motion.HALF_SIZE, extendSize);
        numbers[at + Row.REACH] = extendSize.length() + center.subtract(centerOfMass ?? center).length();
        body.roundness = ROUNDNESS_BY_SHAPE_TYPE[collider.type] ?? "unknown";
    }
    body.shape = physics.shape;
    if (centerOfMass) {
        setLocalCenter(numbers, at, centerOfMass);
    }
    if (body.isDynamic) {
        numbers[at + Row.GRAVITY_FACTOR] = physics.getGravityFactor(index);
        numbers[at + Row.INVERSE_MASS] = mass ? 1 / mass : 0;
    }
}

/**
 * Before a step, if its prestep is `TELEPORT`: a node that the game has moved is about to be teleported, which is no
 * velocity. Returns whether it has been moved.
 */
export function followTeleport(numbers: Numbers, body: Body, step: PhysicsStep): boolean {
    body.node.parent?.computeWorldMatrix(true);
    locate(numbers, body);
    const isMoved = !hasArrived(numbers, body.at, 1e-4 * step.unitsPerMeter, 1e-4);
    if (isMoved) {
        restart(numbers, body);
    }
    return isMoved;
}

/** After a step: reads its pose, and tells whether there is anything to `follow`. */
export function hasStirred(numbers: Numbers, body: Body): boolean {
    if (isFixed(body)) {
        return !body.isFrozen;
    }
    locate(numbers, body);
    return body.isMoving || body.physics.disableSync !== body.wasUnsynced || !hasArrived(numbers, body.at);
}

/** For a body that `hasStirred`: takes its velocity from its travel. Returns false while it lies still. */
export function follow(numbers: Numbers, body: Body, step: PhysicsStep): boolean {
    const { physics, at } = body;
    if (isFixed(body)) {
        freeze(numbers, body, step);
        return false;
    }
    if (physics.disableSync !== body.wasUnsynced) {
        review(numbers, body, step);
        locate(numbers, body);
    }
    const hasMoved = !hasArrived(numbers, at);
    if (!hasMoved && !body.isMoving) {
        return false;
    }
    body.isMoving = hasMoved;
    advance(numbers, at, step.seconds);
    const speed = lengthAt(numbers, at + Motion.LINEAR);
    const sudden = SUDDEN_SPEED * step.unitsPerMeter;
    if (speed > sudden && speed > lengthAt(numbers, at + Motion.LAST_LINEAR) + sudden) {
        takeReportedVelocity(numbers, body);
    } else if (lengthAt(numbers, at + Motion.ANGULAR) * step.seconds > WIDEST_TURN) {
        writeVector(numbers, at + Motion.ANGULAR, readVelocity(body, reported).angular);
    }
    if (step.time >= numbers[at + Row.REVIEW_AT] || physics.shape !== body.shape || body.isFrozen) {
        body.isFrozen = false;
        review(numbers, body, step);
    }
    measurePace(numbers, at);
    return true;
}

function freeze(numbers: Numbers, body: Body, step: PhysicsStep): void {
    body.isFrozen = true;
    body.isMoving = false;
    numbers.fill(0, body.at + Motion.LINEAR, body.at + Motion.ANGULAR + 3);
    keepVelocity(numbers, body.at);
    numbers[body.at + Row.PACE] = 0;
    review(numbers, body, step);
}

function restart(numbers: Numbers, body: Body): void {
    jump(numbers, body.at);
    if (!isFixed(body)) {
        takeReportedVelocity(numbers, body);
        measurePace(numbers, body.at);
        body.isMoving = numbers[body.at + Row.PACE] > 0;
    }
}

function takeReportedVelocity(numbers: Numbers, body: Body): void {
    const { linear, angular } = readVelocity(body, reported);
    writeVector(numbers, body.at + Motion.LINEAR, linear);
    writeVector(numbers, body.at + Motion.ANGULAR, angular);
}

function measurePace(numbers: Numbers, at: number): void {
    // Spin counts for less than travel: it only settles which of two is the mover when neither goes far.
    const spin = 0.25 * lengthAt(numbers, at + Motion.HALF_SIZE) * lengthAt(numbers, at + Motion.ANGULAR);
    numbers[at + Row.PACE] = lengthAt(numbers, at + Motion.LINEAR) + spin;
}
