import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Motion } from "./motion.js";
import type { IMovableSoundOptions } from "./movable-sound-behavior.js";
import { Rub } from "./rubs.js";

/** Seconds on something after which a body lies on it (a bounce is shorter), and off it after which it no longer does. */
const BEDDING_SECONDS = 0.12;
const UNBEDDING_SECONDS = 0.25;

/** What the classifiers know of one physics step. */
export interface IStep {
    /** Simulated seconds at its end. */
    time: number;
    seconds: number;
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
    tuning: IMovableSoundOptions | undefined = undefined;
    roundness: Roundness = "unknown";
    gravityFactor = 1;
    /** Per kilogram; 0 for what is not dynamic. */
    inverseMass = 0;
    /** True from its creation or a teleport until the end of the next step. */
    isNew = true;
    /** Whether it moved in the last step, and the speed of its fastest part, roughly, in scene units per second. */
    isMoving = false;
    pace = 0;
    /** Seconds since it last touched anything. */
    airTime = 0;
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
    /** This step's impulse at points that its known velocity could not have reached. */
    surprise = 0;
    /** The impacts that may still be going on. */
    readonly hits: IHit[] = [];
    readonly rub = new Rub();
    /** Whether the step before this one was disturbed by a contact. */
    wasJostled = false;
    /** When a contact last disturbed it. */
    jostledAt = -Infinity;
    /** Whether Havok reported any point near it in this step, loaded or not. */
    isNearContact = false;
    private borneSeconds = 0;
    private unbeddedSeconds = 0;

    /** Folds what was noted of this step's contacts into its history. */
    endStep(step: IStep): void {
        const isInAir = this.isMoving && !this.isTouched;
        this.airTime = isInAir ? (this.isNew ? Infinity : this.airTime + step.seconds) : 0;
        this.borneSeconds = this.isBorne ? this.borneSeconds + step.seconds : 0;
        this.unbeddedSeconds += step.seconds;
        if (this.borneSeconds > BEDDING_SECONDS || (this.isBorne && (this.isNew || this.support === this.bed))) {
            this.bed = this.support;
            this.unbeddedSeconds = 0;
        } else if (this.isMoving && this.unbeddedSeconds > UNBEDDING_SECONDS) {
            this.bed = null;
        }
        if (!this.isMoving) {
            this.previous.copyFrom(this);
        }
        this.surprise = 0;
        this.wasJostled = this.isJostled;
        this.jostledAt = this.isJostled ? step.time : this.jostledAt;
        this.isNew = this.isTouched = this.isJostled = this.isBorne = this.isNearContact = false;
    }
}
