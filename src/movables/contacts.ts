import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Body, IHit, IStep } from "./body.js";
import { Contact } from "./body.js";
import { addImpact } from "./hits.js";
import type { Rub } from "./rubs.js";
import { isUnderfoot } from "./walker-bodies.js";

/** A contact point as Havok reports it: on the first body, with the normal towards the second. */
export interface IContactPoint {
    readonly point: Vector3;
    readonly normal: Vector3;
    readonly distance: number;
    readonly impulse: number;
}

type RubbingBody = Body & { readonly rub: Rub };

/** The upward part of a unit push: under the first it is a load from above, over the second it bears the body. */
const PRESSES_DOWN = -0.7;
const BEARS = 0.3;

const contact = /* @__PURE__ */ new Contact<RubbingBody>();
const onSecond = /* @__PURE__ */ new Vector3();
const scratch = /* @__PURE__ */ new Vector3();

/** Makes one loaded point part of a hit, which goes into `hits` if it is new, or of a slide or a roll. */
export function classifyContact<Side extends RubbingBody>(
    step: IStep,
    first: Side,
    second: Side,
    { point, normal, distance, impulse }: IContactPoint,
    hits: IHit<Side>[],
): void {
    const rise = Vector3.Dot(normal, step.up);
    notePush(first, second, -rise);
    notePush(second, first, rise);
    const isAtRest = first.pace + second.pace === 0 && distance <= 0;
    if (isAtRest || !(first.isAudible || second.isAudible) || shareGroup(first, second)) {
        return;
    }
    if (isUnderfoot(step, first, second, point, -rise) || isUnderfoot(step, second, first, point, rise)) {
        return;
    }
    const isFirstMover = first.isAudible && (!second.isAudible || first.pace >= second.pace);
    onSecond.copyFrom(point);
    normal.scaleAndAddToRef(distance, onSecond);
    first.velocityAt(point, contact.velocity).subtractInPlace(second.velocityAt(onSecond, scratch));
    contact.velocity.scaleInPlace(isFirstMover ? 1 : -1);
    normal.scaleToRef(isFirstMover ? -1 : 1, contact.normal);
    contact.position.copyFrom(isFirstMover ? onSecond : point);
    contact.mover = isFirstMover ? first : second;
    contact.other = isFirstMover ? second : first;
    contact.gap = distance;
    contact.impulse = impulse;
    if (!addImpact(step, contact, hits)) {
        if (isRollingUnder(contact.other, contact.mover)) {
            swapSides();
        }
        contact.mover.rub.add(contact);
    }
}

/** It would keep disposed nodes, and their scene, from being collected. */
export function forgetLastContact(): void {
    Object.assign(contact, { mover: undefined, other: undefined });
}

function notePush(body: Body, by: Body, rise: number): void {
    body.isTouched = true;
    body.isJostled ||= rise > PRESSES_DOWN;
    if (rise > BEARS) {
        body.isBorne = true;
        body.support = by;
    }
}

function shareGroup(first: Body, second: Body): boolean {
    const group = first.tuning?.group ?? null;
    return group !== null && group === second.tuning?.group;
}

/** A roll belongs to the one that turns, even when the cart that it is in goes faster. */
function isRollingUnder(slower: Body, faster: Body): boolean {
    const canRoll = slower.isAudible && slower.roundness !== "never";
    return canRoll && slower.turnRate ** 2 > 4 * faster.turnRate ** 2 + 1;
}

function swapSides(): void {
    const { mover, other } = contact;
    contact.mover = other;
    contact.other = mover;
    contact.normal.scaleAndAddToRef(contact.gap, contact.position);
    contact.normal.negateInPlace();
    contact.velocity.negateInPlace();
}
