import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Body, Contact, IHit, IStep } from "./body.js";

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

const linear = /* @__PURE__ */ new Vector3();
const heading = /* @__PURE__ */ new Vector3();
const scratch = /* @__PURE__ */ new Vector3();

/** The Inspector sets `watch` while it plots contacts. `approach` is in metres per second. */
export const contactProbe: { watch?(step: IStep, contact: Contact, approach: number, isImpact: boolean): void } = {};

/** Degrees, for a speed in metres per second: slow movement clonks more readily than fast. */
export function defaultSlideAngle(speed: number): number {
    return Math.min(12 + 2 * speed, 18);
}

/** Whether the point is part of an impact. If that impact is a new one, it goes into `hits`. */
export function addImpact(step: IStep, contact: Contact, hits: IHit[]): boolean {
    const { mover, other, position, normal } = contact;
    const approach = withFall(step, contact, -Vector3.Dot(contact.velocity, normal), contact.gap);
    const speed = Math.max(approach, kickSpeed(step, contact)) / step.unitsPerMeter;
    const minSpeed = mover.tuning?.minHitSpeed ?? other.tuning?.minHitSpeed ?? step.minHitSpeed;
    const isHard = speed > minSpeed && !isSettling(step, contact, speed, minSpeed) && !isGraze(step, contact, speed);
    const ongoing = isHard ? findOngoing(contact) : null;
    const isImpact = isHard && (ongoing !== null || !isRocking(step, contact, speed, minSpeed));
    contactProbe.watch?.(step, contact, speed, isImpact);
    if (!isImpact) {
        return false;
    }
    if (ongoing?.time === step.time) {
        ongoing.speed = Math.max(ongoing.speed, speed);
        Vector3.LerpToRef(ongoing.position, position, 1 / ++ongoing.points, ongoing.position);
    } else if (!ongoing || speed > HARDER * ongoing.speed + minSpeed) {
        const hit: IHit = {
            mover,
            other,
            position: position.clone(),
            normal: normal.clone(),
            speed,
            time: step.time,
            points: 1,
            hasParted: false,
        };
        hits.push(hit);
        noteHit(mover, hit);
        if (other.isDynamic) {
            noteHit(other, hit);
        }
    }
    return true;
}

function noteHit(body: Body, hit: IHit): void {
    body.hits.push(hit);
    if (hit.speed > body.blowSpeed || hit.time - body.blowAt > ROCKING_SECONDS) {
        body.blowSpeed = hit.speed;
        body.blowAt = hit.time;
    }
}

/** Forgets the body's impacts that are over. Call it once every body has the velocity of this step. */
export function ageHits(step: IStep, body: Body): void {
    const { hits } = body;
    const lifetime = Math.max(IMPACT_SECONDS, IMPACT_STEPS * step.seconds);
    let kept = 0;
    for (const hit of hits) {
        if (hit.time < step.time && !hit.hasParted) {
            hit.mover.linearToRef(scratch).subtractInPlace(hit.other.linearToRef(linear));
            hit.hasParted = Vector3.Dot(scratch, hit.normal) > 0.25 * hit.speed * step.unitsPerMeter;
        }
        if (!hit.hasParted && step.time + step.seconds - hit.time <= lifetime) {
            hits[kept++] = hit;
        }
    }
    // Setting `length` is a call into the runtime, which `pop` is not.
    while (hits.length > kept) {
        hits.pop();
    }
}

/** The known velocity is the mean of the step before: what falls has gained half a step on it, and the gap too. */
function withFall(step: IStep, { mover, other, normal }: Contact, approach: number, gap: number): number {
    const falling = fallFactor(mover) - fallFactor(other);
    if (falling === 0) {
        return approach;
    }
    const pull = -falling * Vector3.Dot(step.gravity, normal);
    const atStart = approach + (pull * step.seconds) / 2;
    return atStart > 0 ? Math.sqrt(Math.max(0, atStart * atStart + 2 * pull * Math.max(0, gap))) : 0;
}

/** A script may throw a resting body at something less than a step away. Then only the impulse tells how fast. */
function kickSpeed(step: IStep, { mover, other, gap, impulse }: Contact): number {
    const isApart = gap > TOUCHING * step.unitsPerMeter && mover.bed !== other && other.bed !== mover;
    if (!isApart || mover.pace + other.pace > RESTING * step.unitsPerMeter) {
        return 0;
    }
    mover.surprise += impulse;
    const lost = mover.surprise * (mover.inverseMass + other.inverseMass);
    // What was not lost in this step closed the gap.
    return lost > RESTING * step.unitsPerMeter ? Math.max(lost, gap / step.seconds + lost / 2) : 0;
}

/** Havok's stacks are springy: under a blow, or on an uneven frame, their bodies sink into each other and jump. */
function isSettling(step: IStep, { mover, other, gap }: Contact, speed: number, minSpeed: number): boolean {
    const metres = gap / step.unitsPerMeter;
    if (mover.isNew && metres < TOUCHING / 2) {
        // Its velocity came from Havok's getters, with whatever force the game presses it down by.
        return true;
    }
    if (mover.bed !== other && other.bed !== mover) {
        return false;
    }
    const wasTouching = metres + (speed * step.seconds) / 2 < 0;
    const shiver = (SHIVER_FACTOR * step.gravity.length() * step.longestSeconds) / step.unitsPerMeter;
    return mover.isDynamic && other.isDynamic && (wasTouching || speed < Math.max(STACK_FACTOR * minSpeed, shiver));
}

/** Havok leaves what has landed flat rocking on its edges. In a real bounce, the centre comes down too. */
function isRocking(step: IStep, contact: Contact, speed: number, minSpeed: number): boolean {
    const { blowAt, blowSpeed, roundness } = contact.mover;
    const isAftermath = step.time - blowAt < ROCKING_SECONDS && speed < ROCKING_SHARE * blowSpeed;
    return (
        isAftermath &&
        roundness !== "always" &&
        centreApproach(step, contact, contact.gap) < Math.min(minSpeed, 0.8 * speed)
    );
}

/** Metres per second at which the mover's centre nears the other's surface, having fallen through `gap`. */
function centreApproach(step: IStep, contact: Contact, gap: number): number {
    contact.other.velocityAt(contact.position, scratch).subtractInPlace(contact.mover.linearToRef(linear));
    return withFall(step, contact, Vector3.Dot(scratch, contact.normal), gap) / step.unitsPerMeter;
}

/** Whether the mover is a wheel with corners that has rolled onto the next one. */
function isOnFacet(step: IStep, { mover, position, normal, velocity }: Contact): boolean {
    if (mover.roundness === "never" || mover.roundness === "always" || mover.airTime > FACET_HOP_SECONDS) {
        return false;
    }
    const height = Vector3.Dot(mover.center.subtractToRef(position, scratch), normal);
    const turnRate = Vector3.CrossToRef(mover.angular, normal, heading).length();
    const slipSquared = velocity.lengthSquared() - Vector3.Dot(velocity, normal) ** 2;
    const lean = Vector3.Dot(heading, scratch) / turnRate;
    return (
        slipSquared < (0.5 * turnRate * height) ** 2 && Math.abs(lean) < (FACET_LEAN + turnRate * step.seconds) * height
    );
}

function fallFactor(body: Body): number {
    return body.isDynamic && body.airTime > 0 && !body.isHeld ? body.gravityFactor : 0;
}

/** Metres per second against what was touched: of the mover as a whole or of the point, whichever is more. */
export function contactSpeed(step: IStep, { mover, other, position, velocity }: Contact): number {
    const travel = other.velocityAt(position, scratch).subtractInPlace(mover.linearToRef(linear)).length();
    return Math.max(travel, velocity.length()) / step.unitsPerMeter;
}

/** Seams and facets kick what slides or rolls over them, in proportion to its speed. */
function isGraze(step: IStep, contact: Contact, pointApproach: number): boolean {
    const { mover, other } = contact;
    const isFacet = isOnFacet(step, contact);
    if (mover.airTime > HOP_SECONDS && !isFacet) {
        return false;
    }
    // The gap under the next corner is closed by turning, not by falling.
    const approach = isFacet ? Math.min(pointApproach, centreApproach(step, contact, 0)) : pointApproach;
    const speed = contactSpeed(step, contact);
    const angle = mover.tuning?.slideAngle ?? other.tuning?.slideAngle ?? defaultSlideAngle;
    const degrees = typeof angle === "function" ? angle(speed) : angle;
    return approach < speed * Math.sin((Math.min(degrees, 90) * Math.PI) / 180);
}

/** The latest impact of these two from this direction. All fixed things count as one, as the tiles of a floor do. */
function findOngoing({ mover, other, normal }: Contact): IHit | null {
    for (let index = mover.hits.length - 1; index >= 0; index--) {
        const hit = mover.hits[index];
        const partner = hit.mover === mover ? hit.other : hit.mover;
        const cosine = Vector3.Dot(hit.normal, normal) * (hit.mover === mover ? 1 : -1);
        if (cosine > SAME_DIRECTION && (partner === other || !(partner.isDynamic || other.isDynamic))) {
            return hit;
        }
    }
    return null;
}
