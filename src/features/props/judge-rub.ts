// Tells from one step's contacts whether a prop slides or rolls. Nothing here changes the prop.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Body } from "../../scene/bodies/body.js";
import type { PhysicsStep } from "../../scene/bodies/step.js";
import type { Prop, RubKind } from "./prop.js";

/** What tells a slide, a roll and rest apart. */
const RUB = {
    /** Metres per second that start a loop, and that keep one going. */
    startSpeed: 0.1,
    keepSpeed: 0.05,
    /** Metres per second that start one on another dynamic body: those in a stack jiggle against each other. */
    stackedStartSpeed: 0.2,
    /** A body slides when its slip is over this share of its rolling speed. */
    skidShare: 0.25,
    /** What rolls has its centre over the contact, to within this tangent. */
    upright: 0.25,
    /** Radians. Nothing that tips over an edge stays upright through so wide a turn. */
    rollingTurn: 0.6,
    /** Metres of slip in one direction before a slide is heard: what lands or shivers in a stack slips to and fro. */
    startDistance: 0.015,
    /** The same for what rolls, which slips for a moment after each seam. */
    skidDistance: 0.04,
    /** Facets and seams throw a body up for less than these seconds. */
    skimSeconds: 0.15,
    /** Radians per second, and metres per second at its rim, under which a ball that stays where it is looks at rest. */
    idleTurn: 3,
    idleRimSpeed: 0.6,
} as const;

/** What one step shows. */
export interface IRubVerdict {
    readonly seen: RubKind | null;
    /** False while a slide has not gone far enough to be heard. */
    readonly mayStart: boolean;
    /** Absent if no contact bore a load. Speeds are in metres per second; `Rub` has the other two. */
    readonly loaded?: { slip: number; travel: number; turned: number; slipped: number };
}

const scratch = /* @__PURE__ */ new Vector3();

export function judgeRub(step: PhysicsStep, prop: Prop): IRubVerdict {
    const { seconds, unitsPerMeter } = step;
    const { rub } = prop;
    const { sums, sustain } = rub;
    const { kind } = sustain;
    const sinceLoaded = step.time - rub.loadedAt;
    if (sums.impulse === 0) {
        const hops = kind === "roll" && sums.isSkimming && !prop.isTouched && sinceLoaded < RUB.skimSeconds;
        return { seen: hops && !looksAtRest(step, prop) ? "roll" : null, mayStart: true };
    }
    const slip = sums.slip / (sums.impulse * unitsPerMeter);
    const travel = sums.travel / (sums.impulse * unitsPerMeter);
    const turnRate = sums.travel / sums.height;
    // Havok loads a corner up to a step before it is under the centre.
    const isUpright = Math.abs(sums.lean) < (RUB.upright + turnRate * seconds) * sums.height;
    const turned = isUpright ? rub.turned + turnRate * Math.min(sinceLoaded, seconds + RUB.skimSeconds) : 0;

    const isStacked = rub.other!.isDynamic;
    const start = isStacked ? RUB.stackedStartSpeed : RUB.startSpeed;
    const slides = slip > (kind === "slide" ? RUB.keepSpeed : start) && slip > RUB.skidShare * travel;
    const rolls =
        travel > (kind === null ? start : RUB.keepSpeed) &&
        isRound(prop.body, isUpright, turned > RUB.rollingTurn, kind === "roll");
    const motion = slides ? "slide" : rolls ? "roll" : null;

    const slippedBefore = sustain.isIdle ? 0 : rub.slipped;
    const slipped = slides && !hasTurnedBack(step, prop.body, slip) ? slippedBefore + slip * seconds : 0;
    const shiver = isStacked ? (step.gravity * step.longestSeconds ** 2) / unitsPerMeter : 0;
    return {
        seen: motion && !looksAtRest(step, prop) ? motion : null,
        mayStart: !slides || slipped > (kind === "roll" ? RUB.skidDistance : RUB.startDistance) + shiver,
        loaded: { slip, travel, turned, slipped },
    };
}

/** Radians per second at which the prop turns against the other. */
export function spinAgainst(prop: Prop, other: Prop, result: Vector3): Vector3 {
    return prop.body.motion.velocity.angular.subtractToRef(other.body.motion.velocity.angular, result);
}

/** Uses this step's travel, which shows a halt one step sooner than the contacts' velocities do. */
function looksAtRest({ unitsPerMeter }: PhysicsStep, prop: Prop): boolean {
    const { body } = prop;
    const { center, velocity, halfSize } = body.motion;
    const other = prop.rub.other!;
    const least = RUB.keepSpeed * unitsPerMeter;
    const travel = Vector3.Distance(other.body.motion.velocityAt(center, scratch), velocity.linear);
    if (travel >= least && velocity.linear.length() >= least) {
        return false;
    }
    if (travel + spinAgainst(prop, other, scratch).length() * halfSize.length() < least) {
        return true;
    }
    return (
        isIdling(body, unitsPerMeter) &&
        isIdling(other.body, unitsPerMeter) &&
        (body.roundness === "always" || other.body.roundness === "always")
    );
}

/** Whether it stays where it is. Havok lets a ball that is wedged in a heap turn on the spot for minutes. */
function isIdling({ roundness, pace, motion }: Body, unitsPerMeter: number): boolean {
    const least = RUB.keepSpeed * unitsPerMeter;
    if (roundness !== "always") {
        return pace < least;
    }
    const turnRate = motion.velocity.angular.length();
    return (
        motion.velocity.linear.length() < least &&
        turnRate < RUB.idleTurn &&
        turnRate * motion.halfSize.x < RUB.idleRimSpeed * unitsPerMeter
    );
}

/** Tells rolling from tipping over an edge, which has no slip either but is silent. */
function isRound({ roundness }: Body, isUpright: boolean, hasTurnedFar: boolean, isRolling: boolean): boolean {
    if (roundness === "unknown") {
        return hasTurnedFar || (isUpright && isRolling);
    }
    return roundness === "always" || (roundness === "upright" && isUpright);
}

/** What spins on the spot slips far faster than its centre, whose direction then means nothing. */
function hasTurnedBack({ unitsPerMeter }: PhysicsStep, { motion }: Body, slip: number): boolean {
    const last = motion.lastVelocity.linear;
    return motion.velocity.linear.dot(last) < 0 && last.length() > (slip / 4) * unitsPerMeter;
}
