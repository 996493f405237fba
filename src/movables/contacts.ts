import { PACE, REACH } from "../havok/body.js";
import { GAP, IMPULSE, NORMAL, POINT } from "../havok/contact-buffer.js";
import { ANGULAR, CENTER, dotAt, Triple, velocityAt } from "../havok/motion.js";
import { addImpact } from "./hits.js";
import type { Contact, IPropsStep, Prop } from "./prop.js";
import { addRub } from "./rubs.js";
import { isUnderfoot } from "./walker-bodies.js";

/** The upward part of a unit push over which it bears the body. */
const BEARS = 0.3;
/** A body's own point may lie this many times its reach, and so many metres more, from its centre. */
const FARTHEST = 1.2;
const SKIN = 0.002;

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
    point.set(points[at + POINT], points[at + POINT + 1], points[at + POINT + 2]);
    normal.set(points[at + NORMAL], points[at + NORMAL + 1], points[at + NORMAL + 2]);
    const x = point.x + gap * normal.x;
    const y = point.y + gap * normal.y;
    const z = point.z + gap * normal.z;
    if (!isOn(props, first, point.x, point.y, point.z, gap) || !isOn(props, second, x, y, z, gap)) {
        return;
    }
    const rise = props.step.up.dot(normal);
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
    if (isUnderfoot(props, first, second, point, -rise) || isUnderfoot(props, second, first, point, rise)) {
        return;
    }
    // As if the second were the mover.
    velocityAt(motions, first.at, point.x, point.y, point.z, velocity);
    velocityAt(motions, second.at, x, y, z, ofSecond);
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

/** Under a die, Havok also reports points at the far corners of the floor, with gaps of any size. */
function isOn(
    { step, motions }: IPropsStep,
    { at, isDynamic }: Prop,
    x: number,
    y: number,
    z: number,
    gap: number,
): boolean {
    const dx = x - motions[at + CENTER];
    const dy = y - motions[at + CENTER + 1];
    const dz = z - motions[at + CENTER + 2];
    const farthest = FARTHEST * motions[at + REACH] + SKIN * step.unitsPerMeter;
    return !isDynamic || (dx * dx + dy * dy + dz * dz < farthest * farthest && gap > -2 * farthest);
}

function shareGroup(first: Prop, second: Prop): boolean {
    const group = first.tuning?.group ?? null;
    return (group !== null && group === second.tuning?.group) || (!!first.cluster && first.cluster === second.cluster);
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
