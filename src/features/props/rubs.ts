// Gathers a prop's lasting contacts over a step, and tells from them whether it slides or rolls.
import { Row } from "../../babylon/havok/body.js";
import { Motion, Triple, velocityAt } from "../../babylon/havok/motion.js";
import { dotAt, lengthAt, type Numbers, readVector } from "../../babylon/havok/numbers.js";
import { Rub } from "./history.js";
import type { Contact, IPropsStep, Prop } from "./prop.js";
import { isIdle, isSteady, NOTHING, release, sustain, Sustain } from "./sustain.js";
import type { IMeeting } from "./touches.js";

/** Metres per second that start a loop, and that keep one going. */
const START_SPEED = 0.1;
const KEEP_SPEED = 0.05;
/** Bodies in a stack jiggle against each other. */
const STACKED_START_SPEED = 0.2;
/** A body slides when its slip is over this share of its rolling speed. */
const SKID_SHARE = 0.25;
/** What rolls has its centre over the contact, to within this tangent. */
const UPRIGHT = 0.25;
/** Radians. Nothing that tips over an edge stays upright through so wide a turn. */
const ROLLING_TURN = 0.6;
/** Seconds over which the pressing force is averaged: the impulses of single steps vary wildly. */
const FORCE_SECONDS = 0.1;
/** Metres of slip in one direction before a slide is heard: what lands or shivers in a stack slips to and fro. */
const START_DISTANCE = 0.015;
/** The same for what rolls, which slips for a moment after each seam. */
const SKID_DISTANCE = 0.04;
/** Facets and seams throw a body up for less than these seconds. */
const SKIM_SECONDS = 0.15;
/** Radians per second, and metres per second at its rim, under which a ball that stays where it is looks at rest. */
const IDLE_TURN = 3;
const IDLE_RIM_SPEED = 0.6;
/** Seconds for which a prop in a crowd may go unjudged while it slides, rolls or rests as it did. */
const SPARED_SECONDS = 0.055;
/** Metres per second squared. */
const EARTH_GRAVITY = 9.81;

/** The kinds of motion that are sustained. */
const SLIDING = 1;
const ROLLING = 2;

const scratch = /* @__PURE__ */ new Triple();

/** Where and how hard the prop slides or rolls now. `load` is the pressing force over its weight on Earth. */
export function readRub(props: IPropsStep, prop: Prop, kind: IMeeting["kind"]): IMeeting {
    const { motions, histories } = props;
    const { at, past } = prop;
    const inverseMass = motions[at + Row.INVERSE_MASS];
    return {
        kind,
        mover: prop,
        other: prop.rubbed,
        position: readVector(histories, past + Rub.POSITION),
        normal: readVector(histories, past + Rub.NORMAL),
        speed: histories[past + Rub.SPEED],
        load: inverseMass > 0 ? (histories[past + Rub.FORCE] * inverseMass) / EARTH_GRAVITY : 1,
        turnRate: kind === "roll" ? turnRateOf(props, prop) : 0,
        isCrowded: props.step.isCrowded,
    };
}

/** Hertz, of a roll. The lower a disc leans, the faster the contact runs round its rim. */
function turnRateOf({ step, histories }: IPropsStep, { past, side }: Prop): number {
    const clearance = histories[past + Rub.CLEARANCE] / step.unitsPerMeter;
    const radius = Math.max(clearance, (side.shape?.sides[1] ?? 0) / 2);
    return (histories[past + Rub.SPEED] * radius) / (2 * Math.PI * clearance ** 2);
}

/** Takes a point that bore no load, and is within `SKIM_HEIGHT`. */
export function noteSkim({ histories }: IPropsStep, prop: Prop, other: Prop): void {
    if (prop.isRubbing && prop.unjudgedSteps === 0 && other === prop.rubbed) {
        histories[prop.past + Rub.IS_SKIMMING] = 1;
    }
}

export function addRub({ motions, histories }: IPropsStep, contact: Contact): void {
    const { mover, other, position, normal, velocity, approach, gap, impulse } = contact;
    const { at, past } = mover;
    if (other.tuning?.enabled === false && other.isDynamic && motions[other.at + Row.PACE] > motions[at + Row.PACE]) {
        // The scraping is the muted body's, as when a player's capsule crosses a loose plank.
        return;
    }
    const slip = Math.sqrt(Math.max(0, velocity.dot(velocity) - approach * approach));
    const height = Math.abs(normal.dotAt(motions, at + Motion.CENTER) - normal.dot(position) - gap);
    const heading = spinAgainst(motions, mover, other).cross(normal);
    const turnRate = Math.sqrt(heading.dot(heading));
    mover.isRubbing = true;
    histories[past + Rub.IMPULSE] += impulse;
    histories[past + Rub.SLIP] += impulse * slip;
    histories[past + Rub.TRAVEL] += impulse * turnRate * height;
    histories[past + Rub.HEIGHT] += impulse * height;
    if (turnRate > 0) {
        histories[past + Rub.LEAN] +=
            (impulse * (heading.dotAt(motions, at + Motion.CENTER) - heading.dot(position))) / turnRate;
    }
    const strength = impulse * (slip + turnRate * height);
    if (strength >= histories[past + Rub.HARDEST]) {
        mover.rubbed = other;
        histories[past + Rub.HARDEST] = strength;
        position.writeTo(histories, past + Rub.POSITION);
        normal.writeTo(histories, past + Rub.NORMAL);
    }
}

/** What the prop has been doing for long enough to be heard. */
export function rubOf({ histories }: IPropsStep, { past }: Prop): "slide" | "roll" | null {
    const kind = histories[past + Rub.SUSTAIN + Sustain.SUSTAINED];
    return kind === NOTHING ? null : kind === SLIDING ? "slide" : "roll";
}

export function endRub({ histories }: IPropsStep, { past }: Prop): void {
    release(histories, past + Rub.SUSTAIN);
}

/** Whether it neither slides nor rolls, and is not about to. */
export function isRubOver({ histories }: IPropsStep, { past }: Prop): boolean {
    return isIdle(histories, past + Rub.SUSTAIN);
}

/** After `judgeRub`: the steps that may go unjudged. Most of a pile's contacts only confirm what their props were doing. */
export function stepsToSpare({ step, histories }: IPropsStep, { past }: Prop): number {
    return step.isCrowded && isSteady(histories, past + Rub.SUSTAIN) ? Math.floor(SPARED_SECONDS / step.seconds) : 0;
}

/** Ends the step, and brings `rubOf` up to date. */
export function judgeRub(props: IPropsStep, prop: Prop): void {
    const { step, histories } = props;
    const { seconds, unitsPerMeter } = step;
    const { past } = prop;
    const kind = histories[past + Rub.SUSTAIN + Sustain.SUSTAINED];
    const wasIdle = isIdle(histories, past + Rub.SUSTAIN);
    const impulse = histories[past + Rub.IMPULSE];
    const force = impulse / (seconds * unitsPerMeter);
    histories[past + Rub.FORCE] +=
        (force - histories[past + Rub.FORCE]) * (wasIdle ? 1 : Math.min(1, seconds / FORCE_SECONDS));
    const isSkimming = histories[past + Rub.IS_SKIMMING] > 0 && !prop.isTouched;
    const sinceLoaded = step.time - histories[past + Rub.LOADED_AT];
    histories[past + Rub.IS_SKIMMING] = 0;
    if (wasIdle) {
        histories[past + Rub.SLIPPED] = 0;
    }
    if (impulse === 0) {
        const hops = isSkimming && kind === ROLLING && sinceLoaded < SKIM_SECONDS;
        sustain(histories, past + Rub.SUSTAIN, hops && !looksAtRest(props, prop) ? ROLLING : NOTHING, seconds);
        return;
    }
    const height = histories[past + Rub.HEIGHT];
    const slip = histories[past + Rub.SLIP] / (impulse * unitsPerMeter);
    const travel = histories[past + Rub.TRAVEL] / (impulse * unitsPerMeter);
    const turnRate = histories[past + Rub.TRAVEL] / height;
    // Havok loads a corner up to a step before it is under the centre.
    const isUpright = Math.abs(histories[past + Rub.LEAN]) < (UPRIGHT + turnRate * seconds) * height;
    const turned = isUpright
        ? histories[past + Rub.TURNED] + turnRate * Math.min(sinceLoaded, seconds + SKIM_SECONDS)
        : 0;
    const isStacked = prop.rubbed!.isDynamic;
    const start = isStacked ? STACKED_START_SPEED : START_SPEED;
    const slides = slip > (kind === SLIDING ? KEEP_SPEED : start) && slip > SKID_SHARE * travel;
    const rolls =
        !slides &&
        travel > (kind === NOTHING ? start : KEEP_SPEED) &&
        isRound(prop, isUpright, turned > ROLLING_TURN, kind === ROLLING);
    const slipped = slides && !hasTurnedBack(props, prop, slip) ? histories[past + Rub.SLIPPED] + slip * seconds : 0;
    const shiver = isStacked ? (step.gravity * step.longestSeconds * step.longestSeconds) / unitsPerMeter : 0;
    const mayStart = !slides || slipped > (kind === ROLLING ? SKID_DISTANCE : START_DISTANCE) + shiver;
    const isSeen = (slides || rolls) && !looksAtRest(props, prop);
    sustain(histories, past + Rub.SUSTAIN, isSeen ? (slides ? SLIDING : ROLLING) : NOTHING, seconds, mayStart);
    histories[past + Rub.LOADED_AT] = step.time;
    histories[past + Rub.TURNED] = turned;
    histories[past + Rub.SLIPPED] = slipped;
    histories[past + Rub.SPEED] = histories[past + Rub.SUSTAIN + Sustain.SUSTAINED] === ROLLING ? travel : slip;
    histories[past + Rub.CLEARANCE] = height / impulse;
    for (let slot = Rub.IMPULSE; slot <= Rub.HARDEST; slot++) {
        histories[past + slot] = 0;
    }
}

function spinAgainst(motions: Numbers, prop: Prop, other: Prop): Triple {
    const [own, others] = [prop.at + Motion.ANGULAR, other.at + Motion.ANGULAR];
    return scratch.set(
        motions[own] - motions[others],
        motions[own + 1] - motions[others + 1],
        motions[own + 2] - motions[others + 2],
    );
}

/** The contacts' velocities are a step old. This step's travel tells of a halt a step sooner. */
function looksAtRest({ step, motions }: IPropsStep, prop: Prop): boolean {
    const { at, body } = prop;
    const other = prop.rubbed!;
    const least = KEEP_SPEED * step.unitsPerMeter;
    const { x, y, z } = velocityAt(
        motions,
        other.at,
        motions[at + Motion.CENTER],
        motions[at + Motion.CENTER + 1],
        motions[at + Motion.CENTER + 2],
        scratch,
    );
    const slip = scratch.set(
        x - motions[at + Motion.LINEAR],
        y - motions[at + Motion.LINEAR + 1],
        z - motions[at + Motion.LINEAR + 2],
    );
    const travel = Math.sqrt(slip.dot(slip));
    const speed = lengthAt(motions, at + Motion.LINEAR);
    if (travel >= least && speed >= least) {
        return false;
    }
    const spin = spinAgainst(motions, prop, other);
    const turnRate = Math.sqrt(spin.dot(spin));
    if (travel + turnRate * lengthAt(motions, at + Motion.HALF_SIZE) < least) {
        return true;
    }
    return (
        isIdling(motions, prop, step.unitsPerMeter) &&
        isIdling(motions, other, step.unitsPerMeter) &&
        (body.roundness === "always" || other.body.roundness === "always")
    );
}

/** Whether it stays where it is. Havok lets a ball that is wedged in a heap turn on the spot for minutes. */
function isIdling(motions: Numbers, { at, body }: Prop, unitsPerMeter: number): boolean {
    const least = KEEP_SPEED * unitsPerMeter;
    if (body.roundness !== "always") {
        return motions[at + Row.PACE] < least;
    }
    const turnRate = lengthAt(motions, at + Motion.ANGULAR);
    return (
        lengthAt(motions, at + Motion.LINEAR) < least &&
        turnRate < IDLE_TURN &&
        turnRate * motions[at + Motion.HALF_SIZE] < IDLE_RIM_SPEED * unitsPerMeter
    );
}

/** Tipping over an edge has no slip either, but is silent. */
function isRound({ body }: Prop, isUpright: boolean, hasTurnedFar: boolean, isRolling: boolean): boolean {
    if (body.roundness === "unknown") {
        return hasTurnedFar || (isUpright && isRolling);
    }
    return body.roundness === "always" || (body.roundness === "upright" && isUpright);
}

/** What spins on the spot slips far faster than its centre, whose direction then means nothing. */
function hasTurnedBack({ step, motions }: IPropsStep, { at }: Prop, slip: number): boolean {
    return (
        dotAt(motions, at + Motion.LINEAR, at + Motion.LAST_LINEAR) < 0 &&
        lengthAt(motions, at + Motion.LAST_LINEAR) > (slip / 4) * step.unitsPerMeter
    );
}
