import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Motion, MOTION_NUMBERS } from "./motion.js";
import type { IMovableSoundOptions } from "./movable-options.js";

/** Seconds on something after which a body lies on it (a bounce is shorter), and off it after which it no longer does. */
const BEDDING_SECONDS = 0.12;
const UNBEDDING_SECONDS = 0.25;

/** The packed numbers that every step or contact needs. */
const PACE = MOTION_NUMBERS;
const AIR_TIME = MOTION_NUMBERS + 1;
const BORNE_SECONDS = MOTION_NUMBERS + 2;
const UNBEDDED_SECONDS = MOTION_NUMBERS + 3;
const SURPRISE = MOTION_NUMBERS + 4;
const JOSTLED_AT = MOTION_NUMBERS + 5;

/** What the classifiers know of one physics step. */
export interface IStep {
    /** Simulated seconds at its end. */
    time: number;
    seconds: number;
    /** The longest of the latest steps. Havok's stacks shiver in proportion to it. */
    longestSeconds: number;
    /** Scene units per second squared. */
    readonly gravity: Vector3;
    /** Unit vector against gravity; zero without gravity. */
    readonly up: Vector3;
    readonly unitsPerMeter: number;
    /** Metres per second. */
    readonly minHitSpeed: number;
}

/** One impact. It may grow until the end of the step that found it. */
export interface IHit<Side extends Body = Body> {
    readonly mover: Side;
    readonly other: Side;
    readonly position: Vector3;
    /** Out of `other`, towards `mover`. */
    readonly normal: Vector3;
    /** Metres per second of approach. */
    speed: number;
    readonly time: number;
    /** How many contact points `position` is the mean of. */
    points: number;
    /** True once the two have sprung apart: their next touch is a new hit, however soon. */
    hasParted: boolean;
}

/** One contact point that bore a load, as it was before the step. */
export class Contact<Side extends Body = Body> {
    readonly position = new Vector3();
    /** Out of `other`, towards `mover`. */
    readonly normal = new Vector3();
    /** The mover's velocity at the point, against the other's. */
    readonly velocity = new Vector3();
    mover!: Side;
    other!: Side;
    /** Scene units from `position`, on the other, to the mover. */
    gap = 0;
    impulse = 0;
}

/** `always`: a sphere. `upright`: a capsule or a cylinder. `unknown`: only its motion can tell. `never`: a box. */
export type Roundness = "always" | "upright" | "unknown" | "never";

/** One rigid body, or one thin instance, as plain data for the classifiers. */
export class Body extends Motion {
    isDynamic = false;
    /** Whether it may be an event's mover: dynamic, not muted and, where that is asked for, marked. */
    isAudible = false;
    /** Whether it moves a character, whose steps are the sound of its ground. */
    isWalker = false;
    tuning: IMovableSoundOptions | undefined = undefined;
    roundness: Roundness = "unknown";
    gravityFactor = 1;
    /** Per kilogram; 0 for what is not dynamic. */
    inverseMass = 0;
    /** True from its creation or a teleport until the end of the next step. */
    isNew = true;
    /** Whether it moved in the last step. */
    isMoving = false;
    /** Whether a joint keeps it from falling. */
    isHeld = false;
    /** In this step: something pushed it; pushed it other than downwards; pushed it upwards. */
    isTouched = false;
    isJostled = false;
    isBorne = false;
    /** What last pushed it upwards. */
    support: Body | null = null;
    /** What it lies on, or lay on a moment ago. */
    bed: Body | null = null;
    /** The impacts that may still be going on. */
    readonly hits: IHit[] = [];
    /** The metres per second of its hardest recent hit, and when that was. */
    blowSpeed = 0;
    blowAt = -Infinity;
    /** Whether the step before this one was disturbed by a contact. */
    wasJostled = false;
    /** Whether Havok reported any point near it in this step, loaded or not. */
    isNearContact = false;

    constructor() {
        super(JOSTLED_AT + 1 - MOTION_NUMBERS);
        this.numbers[this.at + JOSTLED_AT] = -Infinity;
    }

    /** The speed of its fastest part, roughly, in scene units per second. */
    get pace(): number {
        return this.numbers[this.at + PACE];
    }

    set pace(value: number) {
        this.numbers[this.at + PACE] = value;
    }

    /** Seconds since it last touched anything. */
    get airTime(): number {
        return this.numbers[this.at + AIR_TIME];
    }

    set airTime(value: number) {
        this.numbers[this.at + AIR_TIME] = value;
    }

    /** This step's impulse at points that its known velocity could not have reached. */
    get surprise(): number {
        return this.numbers[this.at + SURPRISE];
    }

    set surprise(value: number) {
        this.numbers[this.at + SURPRISE] = value;
    }

    /** When a contact last disturbed it. */
    get jostledAt(): number {
        return this.numbers[this.at + JOSTLED_AT];
    }

    /** Folds what was noted of this step's contacts into its history. */
    endStep(step: IStep): void {
        const { numbers, at } = this;
        const isInAir = this.isMoving && !this.isTouched;
        this.airTime = isInAir ? (this.isNew ? Infinity : this.airTime + step.seconds) : 0;
        numbers[at + BORNE_SECONDS] = this.isBorne ? numbers[at + BORNE_SECONDS] + step.seconds : 0;
        numbers[at + UNBEDDED_SECONDS] += step.seconds;
        if (
            numbers[at + BORNE_SECONDS] > BEDDING_SECONDS ||
            (this.isBorne && (this.isNew || this.support === this.bed))
        ) {
            this.bed = this.support;
            numbers[at + UNBEDDED_SECONDS] = 0;
        } else if (this.isMoving && numbers[at + UNBEDDED_SECONDS] > UNBEDDING_SECONDS) {
            this.bed = null;
        }
        if (!this.isMoving) {
            this.keepVelocity();
        }
        this.surprise = 0;
        this.wasJostled = this.isJostled;
        numbers[at + JOSTLED_AT] = this.isJostled ? step.time : this.jostledAt;
        this.isNew = this.isTouched = this.isJostled = this.isBorne = this.isNearContact = false;
    }
}
