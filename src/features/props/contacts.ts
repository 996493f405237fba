import { Row } from "../../babylon/havok/body.js";
import { Point } from "../../babylon/havok/contact-buffer.js";
import { Motion } from "../../babylon/havok/motion.js";
import type { Numbers } from "../../babylon/havok/numbers.js";
import { addImpact, mayBeImpact } from "./hits.js";
import type { Contact, IPropsStep, Prop } from "./prop.js";
import { addRub } from "./rubs.js";
import { isUnderfoot } from "./walker-bodies.js";

/** The upward part of a unit push over which it bears the body. */
const BEARS = 0.3;
/** A body's own point may lie this many times its reach, and so many metres more, from its centre. */
const FARTHEST = 1.2;
const SKIN = 0.002;

/**
 * Makes the loaded point at `at` in `points` part of a hit, or of a slide or a roll. It works in `contact`. A pile has
 * thousands in a step, so vectors are spelled out: a fraction that is passed to a function is first put on the heap.
 */
export function classifyContact(
    props: IPropsStep,
    first: Prop,
    second: Prop,
    points: Numbers,
    at: number,
    contact: Contact,
): void {
    const { motions, step } = props;
    const one = first.at;
    const two = second.at;
    const gap = points[at + Point.GAP];
    const normalX = points[at + Point.NORMAL];
    const normalY = points[at + Point.NORMAL + 1];
    const normalZ = points[at + Point.NORMAL + 2];
    const x = points[at + Point.PLACE];
    const y = points[at + Point.PLACE + 1];
    const z = points[at + Point.PLACE + 2];
    // From each one's centre to its own point.
    const x1 = x - motions[one + Motion.CENTER];
    const y1 = y - motions[one + Motion.CENTER + 1];
    const z1 = z - motions[one + Motion.CENTER + 2];
    const x2 = x + gap * normalX - motions[two + Motion.CENTER];
    const y2 = y + gap * normalY - motions[two + Motion.CENTER + 1];
    const z2 = z + gap * normalZ - motions[two + Motion.CENTER + 2];
    // Under a die, Havok also reports points at the far corners of the floor, with gaps of any size.
    const farthest1 = FARTHEST * motions[one + Row.REACH] + SKIN * step.unitsPerMeter;
    const farthest2 = FARTHEST * motions[two + Row.REACH] + SKIN * step.unitsPerMeter;
    if (
        (first.isDynamic && !(x1 * x1 + y1 * y1 + z1 * z1 < farthest1 * farthest1 && gap > -2 * farthest1)) ||
        (second.isDynamic && !(x2 * x2 + y2 * y2 + z2 * z2 < farthest2 * farthest2 && gap > -2 * farthest2))
    ) {
        return;
    }
    const rise = step.up.x * normalX + step.up.y * normalY + step.up.z * normalZ;
    first.isTouched = second.isTouched = true;
    if (rise > BEARS) {
        noteSupport(second, first);
    } else if (rise < -BEARS) {
        noteSupport(first, second);
    }
    const firstPace = motions[one + Row.PACE];
    const secondPace = motions[two + Row.PACE];
    if (
        (firstPace + secondPace === 0 && gap <= 0) ||
        !(first.isAudible || second.isAudible) ||
        shareGroup(first, second)
    ) {
        return;
    }
    if (first.isWalker || second.isWalker) {
        const point = contact.position.set(x, y, z);
        if (isUnderfoot(props, first, second, point, -rise) || isUnderfoot(props, second, first, point, rise)) {
            return;
        }
    }
    const spinX1 = motions[one + Motion.ANGULAR];
    const spinY1 = motions[one + Motion.ANGULAR + 1];
    const spinZ1 = motions[one + Motion.ANGULAR + 2];
    const spinX2 = motions[two + Motion.ANGULAR];
    const spinY2 = motions[two + Motion.ANGULAR + 1];
    const spinZ2 = motions[two + Motion.ANGULAR + 2];
    const velocityX =
        motions[two + Motion.LINEAR] +
        spinY2 * z2 -
        spinZ2 * y2 -
        (motions[one + Motion.LINEAR] + spinY1 * z1 - spinZ1 * y1);
    const velocityY =
        motions[two + Motion.LINEAR + 1] +
        spinZ2 * x2 -
        spinX2 * z2 -
        (motions[one + Motion.LINEAR + 1] + spinZ1 * x1 - spinX1 * z1);
    const velocityZ =
        motions[two + Motion.LINEAR + 2] +
        spinX2 * y2 -
        spinY2 * x2 -
        (motions[one + Motion.LINEAR + 2] + spinX1 * y1 - spinY1 * x1);
    const approach = -(velocityX * normalX + velocityY * normalY + velocityZ * normalZ);
    const isFirstMover = first.isAudible && (!second.isAudible || firstPace >= secondPace);
    // A roll belongs to the one that turns, even when the cart that it is in goes faster.
    const spin1 = spinX1 * spinX1 + spinY1 * spinY1 + spinZ1 * spinZ1;
    const spin2 = spinX2 * spinX2 + spinY2 * spinY2 + spinZ2 * spinZ2;
    const isFirstRubber = isFirstMover
        ? !(spin2 > 4 * spin1 + 1 && mayRoll(second))
        : spin1 > 4 * spin2 + 1 && mayRoll(first);
    const isRubJudged = (isFirstRubber ? first : second).unjudgedSteps === 0;
    const mayHit = mayBeImpact(props, first, second, approach, gap);
    if (!isRubJudged && !mayHit) {
        return;
    }
    // As if the second were the mover.
    contact.mover = second;
    contact.other = first;
    contact.position.set(x, y, z);
    contact.normal.set(normalX, normalY, normalZ);
    contact.velocity.set(velocityX, velocityY, velocityZ);
    contact.gap = gap;
    contact.impulse = points[at + Point.IMPULSE];
    contact.approach = approach;
    if (isFirstMover) {
        swapSides(contact);
    }
    if (!(mayHit && addImpact(props, contact)) && isRubJudged) {
        if (isFirstRubber !== isFirstMover) {
            swapSides(contact);
        }
        addRub(props, contact);
    }
}

function mayRoll({ isAudible, body }: Prop): boolean {
    return isAudible && body.roundness !== "never";
}

function noteSupport(prop: Prop, by: Prop): void {
    prop.isBorne = true;
    prop.support = by;
}

function shareGroup(first: Prop, second: Prop): boolean {
    const group = first.tuning?.group ?? null;
    return (group !== null && group === second.tuning?.group) || (!!first.cluster && first.cluster === second.cluster);
}

function swapSides(contact: Contact): void {
    const { mover, other, position, normal, velocity, gap } = contact;
    contact.mover = other;
    contact.other = mover;
    position.set(position.x + gap * normal.x, position.y + gap * normal.y, position.z + gap * normal.z);
    normal.set(-normal.x, -normal.y, -normal.z);
    velocity.set(-velocity.x, -velocity.y, -velocity.z);
}
