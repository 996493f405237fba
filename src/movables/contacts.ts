import { PACE, REACH } from "../havok/body.js";
import { GAP, IMPULSE, NORMAL, POINT } from "../havok/contact-buffer.js";
import { ANGULAR, CENTER, dotAt, Triple, velocityAt } from "../havok/motion.js";
import { addImpact } from "./hits.js";
import type { Contact, IPropsStep, Prop } from "./prop.js";
import { addRub } from "./rubs.js";
import { isUnderfoot } from "./walker-bodies.js";

/** The upward part of a unit push over which it bears the body. */
const BEARS = 0.3;
/** A point may lie this many times a body's reach from its centre, as the body was before the step. */
const FARTHEST = 1.2;

const point = /* @__PURE__ */ new Triple();
const ofSecond = /* @__PURE__ */ new Triple();

/** Makes the loaded point at `at` in `points` part of a hit, or of a slide or a roll. It works in `contact`. */
export function classifyContact(
    props: IPropsStep,
    first: Prop,
    second: Prop,
    points: Float64Array,
    at: number,
    contact: Contact,
): void {
    const { motions } = props;
    const { position, normal, velocity } = contact;
    const gap = points[at + GAP];
    const rise = props.step.up.dotAt(points, at + NORMAL);
    notePush(first, second, -rise);
    notePush(second, first, rise);
    const firstPace = motions[first.at + PACE];
    const secondPace = motions[second.at + PACE];
    if (
        (firstPace + secondPace === 0 && gap <= 0) ||
        !(first.isAudible || second.isAudible) ||
        shareGroup(first, second)
    ) {
        return;
    }
    point.set(points[at + POINT], points[at + POINT + 1], points[at + POINT + 2]);
    normal.set(points[at + NORMAL], points[at + NORMAL + 1], points[at + NORMAL + 2]);
    drawOnto(motions, first, normal, gap);
    drawOnto(motions, second, normal, gap);
    if (isUnderfoot(props, first, second, point, -rise) || isUnderfoot(props, second, first, point, rise)) {
        return;
    }
    // As if the second were the mover.
    velocityAt(motions, first.at, point.x, point.y, point.z, velocity);
    velocityAt(
        motions,
        second.at,
        point.x + gap * normal.x,
        point.y + gap * normal.y,
        point.z + gap * normal.z,
        ofSecond,
    );
    velocity.set(ofSecond.x - velocity.x, ofSecond.y - velocity.y, ofSecond.z - velocity.z);
    position.set(point.x, point.y, point.z);
    contact.mover = second;
    contact.other = first;
    contact.gap = gap;
    contact.impulse = points[at + IMPULSE];
    if (first.isAudible && (!second.isAudible || firstPace >= secondPace)) {
        swapSides(contact);
    }
    if (!addImpact(props, contact)) {
        if (isRollingUnder(motions, contact.other, contact.mover)) {
            swapSides(contact);
        }
        addRub(props, contact);
    }
}

function notePush(prop: Prop, by: Prop, rise: number): void {
    prop.isTouched = true;
    if (rise > BEARS) {
        prop.isBorne = true;
        prop.support = by;
    }
}

/** Under a die, Havok also reports the far corners of the floor. Such a point is moved, in its plane, under the die. */
function drawOnto(motions: Float64Array, { at, isDynamic }: Prop, normal: Triple, gap: number): void {
    const x = point.x - motions[at + CENTER];
    const y = point.y - motions[at + CENTER + 1];
    const z = point.z - motions[at + CENTER + 2];
    const farthest = FARTHEST * motions[at + REACH] + Math.abs(gap);
    if (isDynamic && x * x + y * y + z * z > farthest * farthest) {
        const depth = Math.max(-farthest, Math.min(farthest, x * normal.x + y * normal.y + z * normal.z));
        point.set(point.x - x + depth * normal.x, point.y - y + depth * normal.y, point.z - z + depth * normal.z);
    }
}

function shareGroup(first: Prop, second: Prop): boolean {
    const group = first.tuning?.group ?? null;
    return group !== null && group === second.tuning?.group;
}

/** A roll belongs to the one that turns, even when the cart that it is in goes faster. */
function isRollingUnder(motions: Float64Array, slower: Prop, faster: Prop): boolean {
    return (
        slower.isAudible &&
        slower.body.roundness !== "never" &&
        dotAt(motions, slower.at + ANGULAR, slower.at + ANGULAR) >
            4 * dotAt(motions, faster.at + ANGULAR, faster.at + ANGULAR) + 1
    );
}

function swapSides(contact: Contact): void {
    const { mover, other, position, normal, velocity, gap } = contact;
    contact.mover = other;
    contact.other = mover;
    position.set(position.x + gap * normal.x, position.y + gap * normal.y, position.z + gap * normal.z);
    normal.set(-normal.x, -normal.y, -normal.z);
    velocity.set(-velocity.x, -velocity.y, -velocity.z);
}
