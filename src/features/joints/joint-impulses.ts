// Havok raises no event at a joint's limit, but tells the impulse of each constraint. Along the way that the joint
// moves, that impulse is its limit's, its motor's or its friction's: never a script's, a contact's or damping's.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Twist } from "../../scene/bodies/motion.js";
import type { ILink } from "./link.js";
import type { Prop } from "../props/prop.js";
import { along } from "./swing.js";

/** Under this share of the motion, roughly, an impulse is rounding error, as on a door that swings freely. */
const NEGLIGIBLE = 1e-4;

/** What a joint did to its part in one step, in world space. */
export class JointImpulses {
    readonly linear = new Vector3();
    /** About the pivot. */
    readonly angular = new Vector3();
}

const turn = /* @__PURE__ */ new Quaternion();
const axis = /* @__PURE__ */ new Vector3();
const pivot = /* @__PURE__ */ new Vector3();
const scratch = /* @__PURE__ */ new Vector3();

/**
 * The share of a motion that the impulses took from it; negative if they drove it on. `way` is the part's motion
 * against the carrier, in world space.
 */
export function shareTaken({ part, carrier }: ILink, way: Twist, impulses: JointImpulses, isTurn: boolean): number {
    const inverseMass = part.body.inverseMass + carrier.body.inverseMass;
    const speed = way.linear.length();
    if (!isTurn) {
        return speed > 0 ? (-along(impulses.linear, way.linear) * inverseMass) / speed : 0;
    }
    const rate = way.angular.length();
    const braking = -along(impulses.angular, way.angular);
    if (Math.abs(braking) * inverseMass * rate <= NEGLIGIBLE * speed * speed) {
        return 0;
    }
    way.angular.scaleToRef(1 / rate, axis);
    Vector3.CrossToRef(axis, way.linear, pivot)
        .scaleInPlace(1 / rate)
        .addInPlace(part.body.motion.center);
    return (braking * (inverseMoment(part) + inverseMoment(carrier))) / rate;
}

/** The inverse of the prop's moment of inertia about `axis` through `pivot`. */
function inverseMoment(prop: Prop): number {
    const { inverseMass, motion } = prop.body;
    if (inverseMass === 0) {
        return 0;
    }
    const arm = motion.center.subtractToRef(pivot, scratch);
    const armSquared = arm.lengthSquared() - Vector3.Dot(arm, axis) ** 2;
    const moment = armSquared + Vector3.Dot(axis, timesInertia(prop, axis, scratch));
    return moment > 0 ? inverseMass / moment : 0;
}

/** The angular momentum of a spin, per kilogram, as Havok gives its moments of inertia. */
function timesInertia({ body }: Prop, spin: Vector3, result: Vector3): Vector3 {
    const { inertia = Vector3.ZeroReadOnly, inertiaOrientation } = body.physics.getMassProperties(body.index);
    body.motion.rotation.multiplyToRef(inertiaOrientation ?? Quaternion.Identity(), turn);
    return spin
        .applyRotationQuaternionToRef(turn.conjugateInPlace(), result)
        .multiplyInPlace(inertia)
        .applyRotationQuaternionInPlace(turn.conjugateInPlace());
}
