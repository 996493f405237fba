import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Body, Contact, IStep } from "./body.js";
import { Sustain } from "./sustain.js";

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

const lever = /* @__PURE__ */ new Vector3();
const spin = /* @__PURE__ */ new Vector3();

/** Gathers one body's lasting contacts over a step, and tells from them whether it slides or rolls. */
export class Rub extends Sustain {
    /** The contact that rubbed hardest. */
    other: Body | null = null;
    readonly position = new Vector3();
    readonly normal = new Vector3();
    /** Metres per second: slip for a slide, travel for a roll. */
    speed = 0;
    /** Newtons. */
    force = 0;
    /** This step's impulse, and sums weighted by it. */
    private impulse = 0;
    private slip = 0;
    private travel = 0;
    private lean = 0;
    private height = 0;
    private hardest = 0;
    /** Radians turned with the centre over the contact. */
    private turned = 0;

    add({ mover, other, position, normal, velocity, gap, impulse }: Contact): void {
        const along = Vector3.Dot(velocity, normal);
        const slip = Math.sqrt(Math.max(0, velocity.lengthSquared() - along * along));
        const height = Math.abs(Vector3.Dot(mover.center.subtractToRef(position, lever), normal) - gap);
        const turnRate = Vector3.CrossToRef(mover.angular.subtractToRef(other.angular, spin), normal, spin).length();
        this.impulse += impulse;
        this.slip += impulse * slip;
        this.travel += impulse * turnRate * height;
        this.height += impulse * height;
        this.lean += turnRate > 0 ? (impulse * Vector3.Dot(lever, spin)) / turnRate : 0;
        const strength = impulse * (slip + turnRate * height);
        if (strength >= this.hardest) {
            this.hardest = strength;
            this.other = other;
            this.position.copyFrom(position);
            this.normal.copyFrom(normal);
        }
    }

    /** Ends the step. */
    judge(step: IStep, body: Body): void {
        const force = this.impulse / (step.seconds * step.unitsPerMeter);
        this.force += (force - this.force) * (this.isIdle ? 1 : Math.min(1, step.seconds / FORCE_SECONDS));
        if (this.impulse === 0) {
            this.update(null, step.seconds);
            return;
        }
        const slip = this.slip / (this.impulse * step.unitsPerMeter);
        const travel = this.travel / (this.impulse * step.unitsPerMeter);
        const isUpright = Math.abs(this.lean) < UPRIGHT * this.height;
        this.turned = isUpright ? this.turned + (this.travel / this.height) * step.seconds : 0;
        const start = this.other?.isDynamic ? STACKED_START_SPEED : START_SPEED;
        const least = this.kind ? KEEP_SPEED : start;
        const slides = slip > Math.max(this.kind === "slide" ? least : start, SKID_SHARE * travel);
        const rolls = travel > least && this.isRound(body, isUpright);
        this.update(slides ? "slide" : rolls ? "roll" : null, step.seconds);
        this.speed = this.kind === "roll" ? travel : slip;
        this.impulse = this.slip = this.travel = this.lean = this.height = this.hardest = 0;
    }

    /** Tipping over an edge has no slip either, but is silent. */
    private isRound({ roundness }: Body, isUpright: boolean): boolean {
        if (roundness === "unknown") {
            return this.turned > ROLLING_TURN || (isUpright && this.kind === "roll");
        }
        return roundness === "always" || (roundness === "upright" && isUpright);
    }
}
