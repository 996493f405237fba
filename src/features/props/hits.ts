import { Row } from "../../babylon/havok/body.js";
import { Motion, Triple, velocityAt } from "../../babylon/havok/motion.js";
import type { Numbers } from "../../babylon/havok/numbers.js";
import { Past } from "./history.js";
import { type Contact, type IHit, type IPropsStep, NO_HITS, type Prop } from "./prop.js";

/** Seconds for which a body that hops, as cylinders and sliders on seams do, still counts as on the ground. */
const HOP_SECONDS = 0.1;
/** One impact lasts this many seconds or steps, whichever is longer. */
const IMPACT_SECONDS = 0.05;
const IMPACT_STEPS = 2.5;
/** Within that time, a new hit is this many times as fast, plus the least hit speed, or has a cosine under this. */
const HARDER = 1.2;
const SAME_DIRECTION = 0.7;
/** Metres within which two things touch. */
const TOUCHING = 0.004;
/** Metres per second under which a body counts as at rest. */
const RESTING = 0.2;
/** Between stacked bodies, a hit takes this many times the usual speed. */
const STACK_FACTOR = 2.5;
/** A stack shivers at up to this many times the speed that gravity gives in its longest step. */
const SHIVER_FACTOR = 2.5;
/** For these seconds after a blow, a body rocks at under this share of the blow's speed. */
const ROCKING_SECONDS = 0.35;
const ROCKING_SHARE = 0.3;
/** A wheel's facets meet the ground within this tangent of straight under its centre, and throw it up for this long. */
const FACET_LEAN = 0.5;
const FACET_HOP_SECONDS = 0.2;

const scratch = /* @__PURE__ */ new Triple();

/** The Inspector sets `watch` while it plots contacts. `approach` is in metres per second. */
export const contactProbe: { watch?(props: IPropsStep, contact: Contact, approach: number, isImpact: boolean): void } =
    {};

/** Degrees, for a speed in metres per second: slow movement clonks more readily than fast. */
export function defaultSlideAngle(speed: number): number {
    return Math.min(12 + 2 * speed, 18);
}

/** False for most points, which `addImpact` would turn down whichever of the two is the mover. */
export function mayBeImpact(props: IPropsStep, first: Prop, second: Prop, approach: number, gap: number): boolean {
    const { unitsPerMeter } = props.step;
    return (
        approach / unitsPerMeter > props.minHitSpeed ||
        gap > TOUCHING * unitsPerMeter ||
        first.isInAir ||
        second.isInAir ||
        (first.tuning ?? second.tuning ?? contactProbe.watch) !== undefined
    );
}

/** Whether the point is part of an impact. If that impact is a new one, it goes into the step's `hits`. */
export function addImpact(props: IPropsStep, contact: Contact): boolean {
    const { step } = props;
    const { mover, other, gap } = contact;
    const approach = withFall(props, contact, contact.approach, gap);
    const speed = Math.max(approach, addKick(props, contact)) / step.unitsPerMeter;
    const minSpeed = mover.tuning?.minHitSpeed ?? other.tuning?.minHitSpeed ?? props.minHitSpeed;
    return (speed > minSpeed || contactProbe.watch !== undefined) && addFastPoint(props, contact, speed, minSpeed);
}

function addFastPoint(props: IPropsStep, contact: Contact, speed: number, minSpeed: number): boolean {
    const { step } = props;
    const { mover, other, position, normal } = contact;
    const isHard = speed > minSpeed && !isSettling(props, contact, speed, minSpeed) && !isGraze(props, contact, speed);
    const ongoing = isHard ? findOngoing(contact) : null;
    const isImpact = isHard && (ongoing !== null || !isRocking(props, contact, speed, minSpeed));
    contactProbe.watch?.(props, contact, speed, isImpact);
    if (!isImpact) {
        return false;
    }
    if (ongoing?.time === step.time) {
        const { x, y, z } = ongoing.position;
        const share = 1 / ++ongoing.points;
        ongoing.speed = Math.max(ongoing.speed, speed);
        ongoing.position.addInPlaceFromFloats(
            (position.x - x) * share,
            (position.y - y) * share,
            (position.z - z) * share,
        );
    } else if (!ongoing || speed > HARDER * ongoing.speed + minSpeed) {
        const hit: IHit = {
            mover,
            other,
            position: position.toVector(),
            normal: new Triple().set(normal.x, normal.y, normal.z),
            speed,
            time: step.time,
            points: 1,
        };
        props.hits.push(hit);
        props.ongoingHits.push(hit);
        noteHit(props, mover, hit);
        if (other.isDynamic) {
            noteHit(props, other, hit);
        }
    }
    return true;
}

function noteHit({ histories }: IPropsStep, prop: Prop, hit: IHit): void {
    const { past } = prop;
    prop.hits = prop.hits === NO_HITS ? [hit] : [...prop.hits, hit];
    if (hit.speed > histories[past + Past.BLOW_SPEED] || hit.time - histories[past + Past.BLOW_AT] > ROCKING_SECONDS) {
        histories[past + Past.BLOW_SPEED] = hit.speed;
        histories[past + Past.BLOW_AT] = hit.time;
    }
}

/** Forgets the impacts that are over. Call it once every body has the velocity of this step. */
export function ageHits({ step, motions, ongoingHits }: IPropsStep): void {
    const lifetime = Math.max(IMPACT_SECONDS, IMPACT_STEPS * step.seconds);
    let kept = 0;
    for (const hit of ongoingHits) {
        const { mover, other, normal, time } = hit;
        const parting =
            normal.dotAt(motions, mover.at + Motion.LINEAR) - normal.dotAt(motions, other.at + Motion.LINEAR);
        // Once the two have sprung apart, their next touch is a new hit, however soon.
        const hasParted = time < step.time && parting > 0.25 * hit.speed * step.unitsPerMeter;
        if (!hasParted && step.time + step.seconds - time <= lifetime) {
            ongoingHits[kept++] = hit;
        } else {
            forgetHit(mover, hit);
            forgetHit(other, hit);
        }
    }
    ongoingHits.length = kept;
}

function forgetHit(prop: Prop, hit: IHit): void {
    const { hits } = prop;
    if (hits.includes(hit)) {
        prop.hits = hits.length === 1 ? NO_HITS : hits.filter((one) => one !== hit);
    }
}

/** The known velocity is the mean of the step before: what falls has gained half a step on it, and the gap too. */
function withFall(props: IPropsStep, { mover, other, normal }: Contact, approach: number, gap: number): number {
    const { step } = props;
    const falling = fallFactor(props, mover) - fallFactor(props, other);
    if (falling === 0) {
        return approach;
    }
    const pull = falling * step.gravity * step.up.dot(normal);
    const atStart = approach + (pull * step.seconds) / 2;
    return atStart > 0 ? Math.sqrt(Math.max(0, atStart * atStart + 2 * pull * Math.max(0, gap))) : 0;
}

function fallFactor({ motions }: IPropsStep, prop: Prop): number {
    return prop.isInAir && prop.isDynamic && !prop.isHeld ? motions[prop.at + Row.GRAVITY_FACTOR] : 0;
}

/**
 * A script may throw a resting body at something less than a step away. Then only the impulse tells how fast: this
 * adds the point's to the step's, and returns the speed that they show.
 */
function addKick({ step, motions, histories }: IPropsStep, { mover, other, gap, impulse }: Contact): number {
    const isApart = gap > TOUCHING * step.unitsPerMeter && mover.bed !== other && other.bed !== mover;
    if (!isApart || motions[mover.at + Row.PACE] + motions[other.at + Row.PACE] > RESTING * step.unitsPerMeter) {
        return 0;
    }
    histories[mover.past + Past.SURPRISE] += impulse;
    const lost =
        histories[mover.past + Past.SURPRISE] *
        (motions[mover.at + Row.INVERSE_MASS] + motions[other.at + Row.INVERSE_MASS]);
    // What was not lost in this step closed the gap.
    return lost > RESTING * step.unitsPerMeter ? Math.max(lost, gap / step.seconds + lost / 2) : 0;
}

/** Havok's stacks are springy: under a blow, or on an uneven frame, their bodies sink into each other and jump. */
function isSettling({ step }: IPropsStep, { mover, other, gap }: Contact, speed: number, minSpeed: number): boolean {
    const metres = gap / step.unitsPerMeter;
    if (mover.isNew && metres < TOUCHING / 2) {
        // Its velocity came from Havok's getters, with whatever force the game presses it down by.
        return true;
    }
    if (mover.bed !== other && other.bed !== mover) {
        return false;
    }
    const wasTouching = metres + (speed * step.seconds) / 2 < 0;
    const shiver = (SHIVER_FACTOR * step.gravity * step.longestSeconds) / step.unitsPerMeter;
    return mover.isDynamic && other.isDynamic && (wasTouching || speed < Math.max(STACK_FACTOR * minSpeed, shiver));
}

/** Havok leaves what has landed flat rocking on its edges. In a real bounce, the centre comes down too. */
function isRocking(props: IPropsStep, contact: Contact, speed: number, minSpeed: number): boolean {
    const { step, histories } = props;
    const { past, body } = contact.mover;
    return (
        step.time - histories[past + Past.BLOW_AT] < ROCKING_SECONDS &&
        speed < ROCKING_SHARE * histories[past + Past.BLOW_SPEED] &&
        body.roundness !== "always" &&
        centreApproach(props, contact, contact.gap) < Math.min(minSpeed, 0.8 * speed)
    );
}

/** The velocity of the other's surface at the point, against the mover's centre. */
function againstCentre(motions: Numbers, { mover, other, position }: Contact): Triple {
    const { x, y, z } = velocityAt(motions, other.at, position.x, position.y, position.z, scratch);
    const at = mover.at + Motion.LINEAR;
    return scratch.set(x - motions[at], y - motions[at + 1], z - motions[at + 2]);
}

/** Metres per second at which the mover's centre nears the other's surface, having fallen through `gap`. */
function centreApproach(props: IPropsStep, contact: Contact, gap: number): number {
    return (
        withFall(props, contact, againstCentre(props.motions, contact).dot(contact.normal), gap) /
        props.step.unitsPerMeter
    );
}

/** Metres per second against what was touched: of the mover as a whole or of the point, whichever is more. */
export function contactSpeed({ step, motions }: IPropsStep, contact: Contact): number {
    const travel = againstCentre(motions, contact);
    return Math.sqrt(Math.max(travel.dot(travel), contact.velocity.dot(contact.velocity))) / step.unitsPerMeter;
}

/** Whether the mover is a wheel with corners that has rolled onto the next one. */
function isOnFacet({ step, motions, histories }: IPropsStep, { mover, position, normal, velocity }: Contact): boolean {
    const { roundness, at } = mover.body;
    if (roundness === "never" || roundness === "always" || histories[mover.past + Past.AIR_TIME] > FACET_HOP_SECONDS) {
        return false;
    }
    const height = normal.dotAt(motions, at + Motion.CENTER) - normal.dot(position);
    const heading = scratch
        .set(motions[at + Motion.ANGULAR], motions[at + Motion.ANGULAR + 1], motions[at + Motion.ANGULAR + 2])
        .cross(normal);
    const turnRate = Math.sqrt(heading.dot(heading));
    const slipSquared = velocity.dot(velocity) - velocity.dot(normal) ** 2;
    const lean = (heading.dotAt(motions, at + Motion.CENTER) - heading.dot(position)) / turnRate;
    return (
        slipSquared < (0.5 * turnRate * height) ** 2 && Math.abs(lean) < (FACET_LEAN + turnRate * step.seconds) * height
    );
}

/** Seams and facets kick what slides or rolls over them, in proportion to its speed. */
function isGraze(props: IPropsStep, contact: Contact, pointApproach: number): boolean {
    const { mover, other } = contact;
    const isFacet = isOnFacet(props, contact);
    if (props.histories[mover.past + Past.AIR_TIME] > HOP_SECONDS && !isFacet) {
        return false;
    }
    // The gap under the next corner is closed by turning, not by falling.
    const approach = isFacet ? Math.min(pointApproach, centreApproach(props, contact, 0)) : pointApproach;
    const speed = contactSpeed(props, contact);
    const angle = mover.tuning?.slideAngle ?? other.tuning?.slideAngle ?? defaultSlideAngle;
    const degrees = typeof angle === "function" ? angle(speed) : angle;
    return approach < speed * Math.sin((Math.min(degrees, 90) * Math.PI) / 180);
}

/** The latest impact of these two from this direction. All fixed things count as one, as the tiles of a floor do. */
function findOngoing({ mover, other, normal }: Contact): IHit | null {
    for (let index = mover.hits.length - 1; index >= 0; index--) {
        const hit = mover.hits[index];
        const partner = hit.mover === mover ? hit.other : hit.mover;
        const cosine = hit.normal.dot(normal) * (hit.mover === mover ? 1 : -1);
        if (cosine > SAME_DIRECTION && (partner === other || !(partner.isDynamic || other.isDynamic))) {
            return hit;
        }
    }
    return null;
}
