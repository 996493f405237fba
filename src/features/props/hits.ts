import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Contact, IHit, IPropsStep, Prop } from "./prop.js";

/** What tells an impact from the other contacts. */
const HIT = {
    /** Seconds for which a body that hops, as cylinders and sliders on seams do, still counts as on the ground. */
    hopSeconds: 0.1,
    /** One impact lasts this many seconds or steps, whichever is longer. */
    impactSeconds: 0.05,
    impactSteps: 2.5,
    /** Within that time, a new hit is this many times as fast, plus the least hit speed, or has a cosine under this. */
    harder: 1.2,
    sameDirection: 0.7,
    /** Metres within which two things touch. */
    touching: 0.004,
    /** Metres per second under which a body counts as at rest. */
    resting: 0.2,
    /** Between stacked bodies, a hit takes this many times the usual speed. */
    stackFactor: 2.5,
    /** A stack shivers at up to this many times the speed that gravity gives in its longest step. */
    shiverFactor: 2.5,
    /** For these seconds after a blow, a body rocks at under this share of the blow's speed. */
    rockingSeconds: 0.35,
    rockingShare: 0.3,
    /** A wheel's facets meet the ground within this tangent of straight under its centre, and throw it up for this long. */
    facetLean: 0.5,
    facetHopSeconds: 0.2,
} as const;

const scratch = /* @__PURE__ */ new Vector3();

/** The Inspector sets `watch` while it plots contacts. `approach` is in metres per second. */
export const contactProbe: { watch?(props: IPropsStep, contact: Contact, approach: number, isImpact: boolean): void } =
    {};

/** Degrees, for a speed in metres per second: slow movement clonks more readily than fast. */
export function defaultSlideAngle(speed: number): number {
    return Math.min(12 + 2 * speed, 18);
}

/** Whether the point is part of an impact. If that impact is a new one, it goes into the step's `hits`. */
export function addImpact(props: IPropsStep, contact: Contact): boolean {
    const { step } = props;
    const { mover, other, position, normal, gap } = contact;
    const approach = withFall(props, contact, contact.approach, gap);
    const speed = Math.max(approach, addKick(props, contact)) / step.unitsPerMeter;
    const minSpeed = minHitSpeedOf(props, mover, other);
    const isHard = speed > minSpeed && !isSettling(props, contact, speed, minSpeed) && !isGraze(props, contact, speed);
    const ongoing = isHard ? findOngoing(contact) : null;
    const isImpact = isHard && (ongoing !== null || !isRocking(props, contact, speed, minSpeed));
    contactProbe.watch?.(props, contact, speed, isImpact);
    if (!isImpact) {
        return false;
    }
    if (ongoing?.time === step.time) {
        ongoing.speed = Math.max(ongoing.speed, speed);
        Vector3.LerpToRef(ongoing.position, position, 1 / ++ongoing.points, ongoing.position);
    } else if (!ongoing || speed > HIT.harder * ongoing.speed + minSpeed) {
        beginHit(props, {
            mover,
            other,
            position: position.clone(),
            normal: normal.clone(),
            speed,
            time: step.time,
            points: 1,
        });
    }
    return true;
}

export function minHitSpeedOf(props: IPropsStep, mover: Prop, other: Prop): number {
    return mover.tuning?.minHitSpeed ?? other.tuning?.minHitSpeed ?? props.minHitSpeed;
}

export function beginHit(props: IPropsStep, hit: IHit): void {
    props.hits.push(hit);
    props.ongoingHits.push(hit);
    noteHit(hit.mover, hit);
    if (hit.other.isDynamic) {
        noteHit(hit.other, hit);
    }
}

function noteHit(prop: Prop, hit: IHit): void {
    prop.hits = [...prop.hits, hit];
    if (hit.speed > prop.blowSpeed || hit.time - prop.blowAt > HIT.rockingSeconds) {
        prop.blowSpeed = hit.speed;
        prop.blowAt = hit.time;
    }
}

/** Forgets the impacts that are over. Call it once every body has the velocity of this step. */
export function ageHits({ step, ongoingHits }: IPropsStep): void {
    const lifetime = Math.max(HIT.impactSeconds, HIT.impactSteps * step.seconds);
    let kept = 0;
    for (const hit of ongoingHits) {
        const { mover, other, normal, time } = hit;
        const parting = normal.dot(mover.body.motion.velocity.linear) - normal.dot(other.body.motion.velocity.linear);
        // Once the two have sprung apart, their next touch is a new hit, however soon.
        const hasParted = time < step.time && parting > 0.25 * hit.speed * step.unitsPerMeter;
        if (!hasParted && step.time + step.seconds - time <= lifetime) {
            ongoingHits[kept++] = hit;
        } else {
            mover.hits = mover.hits.filter((one) => one !== hit);
            other.hits = other.hits.filter((one) => one !== hit);
        }
    }
    ongoingHits.length = kept;
}

/** The approach at impact. `approach` is the last step's mean, so this adds half a step's fall, and the fall over `gap`. */
function withFall({ step }: IPropsStep, { mover, other, normal }: Contact, approach: number, gap: number): number {
    const falling = fallFactor(mover) - fallFactor(other);
    if (falling === 0) {
        return approach;
    }
    const pull = falling * step.gravity * step.up.dot(normal);
    const atStart = approach + (pull * step.seconds) / 2;
    return atStart > 0 ? Math.sqrt(Math.max(0, atStart * atStart + 2 * pull * Math.max(0, gap))) : 0;
}

function fallFactor(prop: Prop): number {
    return prop.isInAir && prop.isDynamic && !prop.isHeld ? prop.body.gravityFactor : 0;
}

/**
 * A script may throw a resting body at something less than a step away. Then only the impulse tells how fast: this
 * adds the point's impulse to the step's total, and returns the speed that the total implies.
 */
function addKick({ step }: IPropsStep, { mover, other, gap, impulse }: Contact): number {
    const isApart = gap > HIT.touching * step.unitsPerMeter && mover.bed !== other && other.bed !== mover;
    if (!isApart || mover.body.pace + other.body.pace > HIT.resting * step.unitsPerMeter) {
        return 0;
    }
    mover.unexplainedImpulse += impulse;
    const lost = mover.unexplainedImpulse * (mover.body.inverseMass + other.body.inverseMass);
    // It also covered the gap in this step, before the impulse slowed it.
    return lost > HIT.resting * step.unitsPerMeter ? Math.max(lost, gap / step.seconds + lost / 2) : 0;
}

/** Havok's stacks are springy: under a blow, or on an uneven frame, their bodies sink into each other and jump. */
function isSettling({ step }: IPropsStep, { mover, other, gap }: Contact, speed: number, minSpeed: number): boolean {
    const metres = gap / step.unitsPerMeter;
    if (mover.isNew && !mover.isInAir && metres < HIT.touching / 2) {
        // Its velocity came from Havok's getters, with whatever force the game presses it down by.
        return true;
    }
    if (mover.bed !== other && other.bed !== mover) {
        return false;
    }
    const wasTouching = metres + (speed * step.seconds) / 2 < 0;
    const shiver = (HIT.shiverFactor * step.gravity * step.longestSeconds) / step.unitsPerMeter;
    return mover.isDynamic && other.isDynamic && (wasTouching || speed < Math.max(HIT.stackFactor * minSpeed, shiver));
}

/** Havok leaves what has landed flat rocking on its edges. In a real bounce, the centre comes down too. */
function isRocking(props: IPropsStep, contact: Contact, speed: number, minSpeed: number): boolean {
    const { blowAt, blowSpeed, body } = contact.mover;
    return (
        props.step.time - blowAt < HIT.rockingSeconds &&
        speed < HIT.rockingShare * blowSpeed &&
        body.roundness !== "always" &&
        centreApproach(props, contact, contact.gap) < Math.min(minSpeed, 0.8 * speed)
    );
}

/** The velocity of the other's surface at the point, against the mover's centre. */
function againstCentre({ mover, other, position }: Contact): Vector3 {
    return other.body.motion.velocityAt(position, scratch).subtractInPlace(mover.body.motion.velocity.linear);
}

/** Metres per second at which the mover's centre nears the other's surface, having fallen through `gap`. */
function centreApproach(props: IPropsStep, contact: Contact, gap: number): number {
    return withFall(props, contact, againstCentre(contact).dot(contact.normal), gap) / props.step.unitsPerMeter;
}

/** Metres per second against what was touched: of the mover as a whole or of the point, whichever is more. */
export function contactSpeed({ step }: IPropsStep, contact: Contact): number {
    return Math.max(againstCentre(contact).length(), contact.velocity.length()) / step.unitsPerMeter;
}

/** Whether the mover is a wheel with corners that has rolled onto the next one. */
function isOnFacet({ step }: IPropsStep, { mover, position, normal, velocity }: Contact): boolean {
    const { roundness, motion } = mover.body;
    if (roundness === "never" || roundness === "always" || mover.airSeconds > HIT.facetHopSeconds) {
        return false;
    }
    const height = normal.dot(motion.center) - normal.dot(position);
    const heading = Vector3.CrossToRef(motion.velocity.angular, normal, scratch);
    const turnRate = heading.length();
    const slipSquared = velocity.dot(velocity) - velocity.dot(normal) ** 2;
    const lean = (heading.dot(motion.center) - heading.dot(position)) / turnRate;
    return (
        slipSquared < (0.5 * turnRate * height) ** 2 &&
        Math.abs(lean) < (HIT.facetLean + turnRate * step.seconds) * height
    );
}

/** Seams and facets kick what slides or rolls over them, in proportion to its speed. */
function isGraze(props: IPropsStep, contact: Contact, pointApproach: number): boolean {
    const { mover, other } = contact;
    const isFacet = isOnFacet(props, contact);
    if (mover.airSeconds > HIT.hopSeconds && !isFacet) {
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
        if (cosine > HIT.sameDirection && (partner === other || !(partner.isDynamic || other.isDynamic))) {
            return hit;
        }
    }
    return null;
}
