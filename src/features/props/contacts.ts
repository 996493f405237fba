import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { ContactPoint } from "../../scene/bodies/contact-buffer.js";
import { addImpact } from "./hits.js";
import type { Contact, IPropsStep, Prop } from "./prop.js";
import { addRub } from "./rubs.js";
import { isUnderfoot } from "./walker-bodies.js";

/** A contact supports a body if the upward component of its normal is above this. */
const BEARS = 0.3;
/** A body's own point may lie this many times its reach, and so many metres more, from its centre. */
const FARTHEST = 1.2;
const SKIN = 0.002;

const onSecond = /* @__PURE__ */ new Vector3();
const scratch = /* @__PURE__ */ new Vector3();

/** Adds a point that bore a load to a hit, or to a slide or a roll. It overwrites `contact`. */
export function classifyContact(
    props: IPropsStep,
    first: Prop,
    second: Prop,
    { position, normal, gap, impulse }: ContactPoint,
    contact: Contact,
): void {
    const { step } = props;
    normal.scaleToRef(gap, onSecond).addInPlace(position);
    if (isStray(first, position, gap, step.unitsPerMeter) || isStray(second, onSecond, gap, step.unitsPerMeter)) {
        return;
    }
    const rise = step.up.dot(normal);
    first.isTouched = second.isTouched = true;
    if (rise > BEARS) {
        noteSupport(second, first);
    } else if (rise < -BEARS) {
        noteSupport(first, second);
    }
    if (
        (first.body.pace + second.body.pace === 0 && gap <= 0) ||
        !(first.isAudible || second.isAudible) ||
        shareGroup(first, second) ||
        isUnderfoot(step, first, second, position, -rise) ||
        isUnderfoot(step, second, first, position, rise)
    ) {
        return;
    }
    contact.mover = second;
    contact.other = first;
    contact.position.copyFrom(position);
    contact.normal.copyFrom(normal);
    second.body.motion
        .velocityAt(onSecond, contact.velocity)
        .subtractInPlace(first.body.motion.velocityAt(position, scratch));
    contact.gap = gap;
    contact.impulse = impulse;
    contact.approach = -contact.velocity.dot(normal);
    if (first.isAudible && (!second.isAudible || first.body.pace >= second.body.pace)) {
        swapSides(contact);
    }
    if (!addImpact(props, contact)) {
        // A roll belongs to the one that turns, even when the cart that it is in goes faster.
        if (outspins(contact.other, contact.mover)) {
            swapSides(contact);
        }
        addRub(contact);
    }
}

/** Under a die, Havok also reports points at the far corners of the floor, with gaps of any size. */
function isStray({ isDynamic, body }: Prop, point: Vector3, gap: number, unitsPerMeter: number): boolean {
    const farthest = FARTHEST * body.reach + SKIN * unitsPerMeter;
    return isDynamic && !(Vector3.DistanceSquared(point, body.motion.center) < farthest ** 2 && gap > -2 * farthest);
}

/** Whether the first may roll, and turns more than twice as fast as the second. */
function outspins({ isAudible, body }: Prop, second: Prop): boolean {
    return (
        isAudible &&
        body.roundness !== "never" &&
        body.motion.velocity.angular.lengthSquared() > 4 * second.body.motion.velocity.angular.lengthSquared() + 1
    );
}

function noteSupport(prop: Prop, by: Prop): void {
    prop.isBorne = true;
    prop.support = by;
}

export function shareGroup(first: Prop, second: Prop): boolean {
    const group = first.tuning?.group ?? null;
    return (group !== null && group === second.tuning?.group) || (!!first.cluster && first.cluster === second.cluster);
}

function swapSides(contact: Contact): void {
    const { mover, other, position, normal, velocity, gap } = contact;
    contact.mover = other;
    contact.other = mover;
    normal.scaleAndAddToRef(gap, position);
    normal.negateInPlace();
    velocity.negateInPlace();
}
