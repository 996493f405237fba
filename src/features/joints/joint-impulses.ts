// Havok raises no event at a joint's limit, but tells the impulse of each constraint. Along the way that the joint
// moves, that impulse is its limit's, its motor's or its friction's: never a script's, a contact's or damping's.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Row } from "../../babylon/havok/body.js";
import { readVelocity } from "../../babylon/havok/follow.js";
import { Motion, rotationOf, Twist } from "../../babylon/havok/motion.js";
import { type Numbers, readVector } from "../../babylon/havok/numbers.js";
import type { ILink } from "./link.js";
import type { IPropsStep, Prop } from "../props/prop.js";
import { along } from "./swing.js";

/** Under this share of the motion, roughly, an impulse is rounding error, as on a door that swings freely. */
const NEGLIGIBLE = 1e-4;

/** What a joint did to its part in one step, in world space. */
export class JointImpulses {
    readonly linear = new Vector3();
    readonly angular = new Vector3();
    /** Whether `angular` is about the part's centre of mass, and not about the pivot. */
    isAboutCentre = false;
}

const end = /* @__PURE__ */ new Twist();
const turn = /* @__PURE__ */ new Quaternion();
const axis = /* @__PURE__ */ new Vector3();
const pivot = /* @__PURE__ */ new Vector3();
const scratch = /* @__PURE__ */ new Vector3();

/**
 * The share of a motion that the impulses took from it; negative if they drove it on. `way` is the part's motion
 * against the carrier, in world space.
 */
export function shareTaken(
    motions: Numbers,
    { part, carrier }: ILink,
    way: Twist,
    impulses: JointImpulses,
    isTurn: boolean,
): number {
    const inverseMass = motions[part.at + Row.INVERSE_MASS] + motions[carrier.at + Row.INVERSE_MASS];
    const speed = way.linear.length();
    if (!isTurn) {
        return speed > 0 ? (-along(impulses.linear, way.linear) * inverseMass) / speed : 0;
    }
    const rate = way.angular.length();
    const ofPush = impulses.isAboutCentre ? Vector3.Dot(impulses.linear, way.linear) / rate : 0;
    const braking = -along(impulses.angular, way.angular) - ofPush;
    if (Math.abs(braking) * inverseMass * rate <= NEGLIGIBLE * speed * speed) {
        return 0;
    }
    way.angular.scaleToRef(1 / rate, axis);
    Vector3.CrossToRef(axis, way.linear, pivot)
        .scaleInPlace(1 / rate)
        .addInPlace(readVector(motions, part.at + Motion.CENTER, scratch));
    return (braking * (inverseMoment(motions, part) + inverseMoment(motions, carrier))) / rate;
}

/**
 * For a Havok that tells no impulses: the change from `start`, the velocity at the start of the step, that neither
 * gravity nor damping explains. A contact would be part of that, so a part that is touched has none.
 */
export function estimateImpulses({ step, motions }: IPropsStep, part: Prop, start: Twist, result: JointImpulses): void {
    const { at, body } = part;
    const inverseMass = motions[at + Row.INVERSE_MASS];
    const mass = part.isTouched || inverseMass === 0 ? 0 : 1 / inverseMass;
    const kept = (damping: number): number => Math.max(0, 1 - damping * step.seconds);
    const fall = motions[at + Row.GRAVITY_FACTOR] * step.gravity * step.seconds;
    readVelocity(body, end);
    start.linear.scaleAndAddToRef(-kept(body.physics.getLinearDamping(body.index)), end.linear);
    start.angular.scaleAndAddToRef(-kept(body.physics.getAngularDamping(body.index)), end.angular);
    end.linear
        .addInPlaceFromFloats(fall * step.up.x, fall * step.up.y, fall * step.up.z)
        .scaleToRef(mass, result.linear);
    timesInertia(motions, part, end.angular, result.angular).scaleInPlace(mass);
    result.isAboutCentre = true;
}

/** Of its inertia about `axis` through `pivot`. */
function inverseMoment(motions: Numbers, prop: Prop): number {
    const inverseMass = motions[prop.at + Row.INVERSE_MASS];
    if (inverseMass === 0) {
        return 0;
    }
    const arm = readVector(motions, prop.at + Motion.CENTER, scratch).subtractInPlace(pivot);
    const armSquared = arm.lengthSquared() - Vector3.Dot(arm, axis) ** 2;
    const moment = armSquared + Vector3.Dot(axis, timesInertia(motions, prop, axis, scratch));
    return moment > 0 ? inverseMass / moment : 0;
}

/** The angular momentum of a spin, per kilogram, as Havok gives its moments of inertia. */
function timesInertia(motions: Numbers, { at, body }: Prop, spin: Vector3, result: Vector3): Vector3 {
    const { inertia = Vector3.ZeroReadOnly, inertiaOrientation } = body.physics.getMassProperties(body.index);
    rotationOf(motions, at, turn).multiplyInPlace(inertiaOrientation ?? Quaternion.Identity());
    return spin
        .applyRotationQuaternionToRef(turn.conjugateInPlace(), result)
        .multiplyInPlace(inertia)
        .applyRotationQuaternionInPlace(turn.conjugateInPlace());
}
