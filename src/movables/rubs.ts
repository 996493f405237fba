import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Body, Contact, IStep } from "./body.js";
import { Sustain, SUSTAIN_NUMBERS } from "./sustain.js";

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
/** Facets and seams throw a body up by less than these metres, for less than these seconds. */
const SKIM_HEIGHT = 0.02;
const SKIM_SECONDS = 0.15;

/** Its packed numbers. First this step's impulse, and sums weighted by it. */
const IMPULSE = SUSTAIN_NUMBERS;
const SLIP = IMPULSE + 1;
const TRAVEL = IMPULSE + 2;
const LEAN = IMPULSE + 3;
const HEIGHT = IMPULSE + 4;
/** How hard, where and which way the hardest contact rubbed. */
const HARDEST = IMPULSE + 5;
const POSITION = IMPULSE + 6;
const NORMAL = IMPULSE + 9;
/** Scene units to `other` at this step's nearest unloaded point, and seconds since the last loaded one. */
const CLEARANCE = IMPULSE + 12;
const UNLOADED_SECONDS = IMPULSE + 13;
/** Radians turned with the centre over the contact. */
const TURNED = IMPULSE + 14;
/** Metres slipped without turning back. */
const SLIPPED = IMPULSE + 15;
const SPEED = IMPULSE + 16;
const FORCE = IMPULSE + 17;

const lever = /* @__PURE__ */ new Vector3();
const spin = /* @__PURE__ */ new Vector3();

/** Gathers one body's lasting contacts over a step, and tells from them whether it slides or rolls. */
export class Rub extends Sustain {
    /** The contact that rubbed hardest. */
    other: Body | null = null;

    constructor() {
        super(FORCE + 1 - SUSTAIN_NUMBERS);
        this.numbers[this.at + CLEARANCE] = Infinity;
    }

    /** Metres per second: slip for a slide, travel for a roll. */
    get speed(): number {
        return this.numbers[this.at + SPEED];
    }

    /** Newtons. */
    get force(): number {
        return this.numbers[this.at + FORCE];
    }

    positionToRef(result: Vector3): Vector3 {
        return this.read(POSITION, result);
    }

    normalToRef(result: Vector3): Vector3 {
        return this.read(NORMAL, result);
    }

    /** Takes a point that bore no load. */
    noteGap(other: Body, gap: number): void {
        const { numbers, at } = this;
        if (other === this.other && gap < numbers[at + CLEARANCE]) {
            numbers[at + CLEARANCE] = gap;
        }
    }

    add({ mover, other, position, normal, velocity, gap, impulse }: Contact): void {
        const { numbers, at } = this;
        if (other.tuning?.enabled === false && other.isDynamic && other.pace > mover.pace) {
            // The scraping is the muted body's, as when a player's capsule crosses a loose plank.
            return;
        }
        const along = Vector3.Dot(velocity, normal);
        const slip = Math.sqrt(Math.max(0, velocity.lengthSquared() - along * along));
        mover.angularToRef(spin).subtractInPlace(other.angularToRef(lever));
        const height = Math.abs(Vector3.Dot(mover.centerToRef(lever).subtractInPlace(position), normal) - gap);
        const turnRate = Vector3.CrossToRef(spin, normal, spin).length();
        numbers[at + IMPULSE] += impulse;
        numbers[at + SLIP] += impulse * slip;
        numbers[at + TRAVEL] += impulse * turnRate * height;
        numbers[at + HEIGHT] += impulse * height;
        numbers[at + LEAN] += turnRate > 0 ? (impulse * Vector3.Dot(lever, spin)) / turnRate : 0;
        const strength = impulse * (slip + turnRate * height);
        if (strength >= numbers[at + HARDEST]) {
            numbers[at + HARDEST] = strength;
            this.other = other;
            this.write(POSITION, position);
            this.write(NORMAL, normal);
        }
    }

    /** Ends the step. */
    judge(step: IStep, body: Body): void {
        const { numbers, at } = this;
        const force = numbers[at + IMPULSE] / (step.seconds * step.unitsPerMeter);
        numbers[at + FORCE] +=
            (force - numbers[at + FORCE]) * (this.isIdle ? 1 : Math.min(1, step.seconds / FORCE_SECONDS));
        const isSkimming = numbers[at + CLEARANCE] < SKIM_HEIGHT * step.unitsPerMeter && !body.isTouched;
        numbers[at + CLEARANCE] = Infinity;
        const hopSeconds = numbers[at + UNLOADED_SECONDS];
        numbers[at + UNLOADED_SECONDS] = numbers[at + IMPULSE] === 0 ? hopSeconds + step.seconds : 0;
        if (this.isIdle) {
            numbers[at + SLIPPED] = 0;
        }
        if (numbers[at + IMPULSE] === 0) {
            const hops = isSkimming && this.kind === "roll" && numbers[at + UNLOADED_SECONDS] < SKIM_SECONDS;
            this.update(hops && !this.hasStopped(step, body) ? this.kind : null, step.seconds);
            return;
        }
        const slip = numbers[at + SLIP] / (numbers[at + IMPULSE] * step.unitsPerMeter);
        const travel = numbers[at + TRAVEL] / (numbers[at + IMPULSE] * step.unitsPerMeter);
        const turnRate = numbers[at + TRAVEL] / numbers[at + HEIGHT];
        // Havok loads a corner up to a step before it is under the centre.
        const isUpright = Math.abs(numbers[at + LEAN]) < (UPRIGHT + turnRate * step.seconds) * numbers[at + HEIGHT];
        const turn = turnRate * (step.seconds + Math.min(hopSeconds, SKIM_SECONDS));
        numbers[at + TURNED] = isUpright ? numbers[at + TURNED] + turn : 0;
        const start = this.other?.isDynamic ? STACKED_START_SPEED : START_SPEED;
        const least = this.kind ? KEEP_SPEED : start;
        const slides = slip > Math.max(this.kind === "slide" ? least : start, SKID_SHARE * travel);
        const rolls = travel > least && this.isRound(body, isUpright);
        const seen = slides ? "slide" : rolls ? "roll" : null;
        numbers[at + SLIPPED] =
            slides && !hasTurnedBack(step, body, slip) ? numbers[at + SLIPPED] + slip * step.seconds : 0;
        const mayStart = !slides || numbers[at + SLIPPED] > this.startDistance(step);
        this.update(seen && this.hasStopped(step, body) ? null : seen, step.seconds, mayStart);
        numbers[at + SPEED] = this.kind === "roll" ? travel : slip;
        for (let slot = IMPULSE; slot <= HARDEST; slot++) {
            numbers[at + slot] = 0;
        }
    }

    private startDistance({ gravity, longestSeconds, unitsPerMeter }: IStep): number {
        const shiver = this.other?.isDynamic ? (gravity.length() * longestSeconds ** 2) / unitsPerMeter : 0;
        return (this.kind === "roll" ? SKID_DISTANCE : START_DISTANCE) + shiver;
    }

    /** The contacts' velocities are a step old. This step's travel tells of a halt a step sooner. */
    private hasStopped(step: IStep, body: Body): boolean {
        const other = this.other!;
        const least = KEEP_SPEED * step.unitsPerMeter;
        const travel = other.velocityAt(body.centerToRef(spin), lever).subtractInPlace(body.linearToRef(spin)).length();
        if (travel >= least) {
            return false;
        }
        const turnRate = Vector3.Distance(body.angularToRef(spin), other.angularToRef(lever));
        return travel + turnRate * body.halfSize.length() < least;
    }

    /** Tipping over an edge has no slip either, but is silent. */
    private isRound({ roundness }: Body, isUpright: boolean): boolean {
        if (roundness === "unknown") {
            return this.numbers[this.at + TURNED] > ROLLING_TURN || (isUpright && this.kind === "roll");
        }
        return roundness === "always" || (roundness === "upright" && isUpright);
    }
}

/** What spins on the spot slips far faster than its centre, whose direction then means nothing. */
function hasTurnedBack(step: IStep, body: Body, slip: number): boolean {
    return body.hasReversed && body.previousSpeed > (slip / 4) * step.unitsPerMeter;
}
