import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { ITouchSide, Touch } from "../../core/touch.js";
import type { Body } from "../../scene/bodies/body.js";
import type { PhysicsStep } from "../../scene/bodies/step.js";
import type { MovableTuning } from "./movable-options.js";
import { Sustain } from "./sustain.js";
import type { TouchLoop } from "./touch-loop.js";

/** Seconds on a support after which it is the body's `bed` (a bounce is shorter), and off it after which it is not. */
const BEDDING_SECONDS = 0.12;
const UNBEDDING_SECONDS = 0.25;

export type RubKind = "slide" | "roll";

/** All that the classifiers read and write in one step, beside the props. */
export interface IPropsStep {
    readonly step: PhysicsStep;
    /** Metres per second. */
    readonly minHitSpeed: number;
    /** The impacts that began in this step. */
    readonly hits: IHit[];
    /** Those that may still be going on. */
    readonly ongoingHits: IHit[];
}

/** What the classifiers keep of one body. Times are simulated seconds. */
export class Prop {
    /** Whether it is in the list of those that need work in this step. */
    isActive = false;
    isDynamic = false;
    /** Whether it may be an event's mover: dynamic, not muted and, where that is asked for, marked. */
    isAudible = false;
    /** Whether it moves a character, whose steps are the sound of its ground. */
    isWalker = false;
    /** Whether a joint keeps it from falling. */
    isHeld = false;
    /** Whether it turns on an axle, and rolls or has a wheel's shape. */
    isWheel = false;
    /** True from its creation or a teleport until the end of the next step. */
    isNew = true;
    /** In this step: something pushed it; pushed it upwards. */
    isTouched = false;
    isBorne = false;
    /** Whether it has slides and rolls to judge. */
    isRubbing = false;
    /** Whether it moved in the last step without touching anything. */
    isInAir = false;
    /** Seconds since it last touched anything; for which it has been borne; and since it was last on its bed. */
    airSeconds = 0;
    borneSeconds = 0;
    unbeddedSeconds = 0;
    /** This step's impulse at points that its known velocity could not have reached. */
    unexplainedImpulse = 0;
    /** The metres per second of its hardest recent hit, and when that was. */
    blowSpeed = 0;
    blowAt = -Infinity;
    /** When, and to where, the game last set its position, and the scene units per second that this showed. */
    carry: { time: number; readonly center: Vector3; readonly velocity: Vector3 } | null = null;
    /** When something that is moved in that way last pushed it. */
    pushedAt = -Infinity;
    /** When the game last set its pose or its velocity, and since when it has done so before every step. */
    correctedAt = -Infinity;
    steeredSince = 0;
    /** Its recent hits, splashes and knocks, with when each happened, and when it or its echo was last found. */
    readonly heard: (Pick<Touch, "state" | "position" | "normal" | "speed"> & { time: number; foundAt: number })[] = [];
    tuning: MovableTuning | undefined = undefined;
    cluster: ICluster | undefined = undefined;
    /** What last pushed it upwards. */
    support: Prop | null = null;
    /** What it lies on, or lay on a moment ago. */
    bed: Prop | null = null;
    readonly rub = new Rub();
    /** Its impacts that may still be going on. */
    hits: readonly IHit[] = [];
    loop: TouchLoop | null = null;
    readonly side: ITouchSide;
    /** Whether `side` has the mass, size and shape that the body has now. */
    isWeighed = false;

    constructor(readonly body: Body) {
        this.side = {
            node: body.node,
            instanceIndex: body.index ?? 0,
            owner: undefined,
            mass: undefined,
            size: undefined,
            weight: undefined,
            shape: undefined,
            struckAt: 0.5,
            findBed: undefined,
        };
    }
}

/** One step's lasting contacts. Lengths are in scene units, and each sum is weighted by its points' impulses. */
class RubSums {
    impulse = 0;
    /** The speed at which the two surfaces slip, and that at which the prop would roll without slipping. */
    slip = 0;
    travel = 0;
    /** How far the centre is ahead of the contact, and above it. */
    lean = 0;
    height = 0;
    /** The greatest impulse times speed of a single point. */
    hardest = 0;
    /** Whether a point that bore no load was within `SKIM_HEIGHT`. */
    isSkimming = false;

    clear(): void {
        this.impulse = this.slip = this.travel = this.lean = this.height = this.hardest = 0;
        this.isSkimming = false;
    }
}

/** A prop's slide or roll. */
class Rub {
    readonly sums = new RubSums();
    /** What it has been doing for long enough to be heard. */
    readonly sustain = new Sustain<RubKind>();
    /** What it last rubbed against hardest, and where. */
    other: Prop | null = null;
    readonly position = new Vector3();
    readonly normal = new Vector3();
    /** When a contact last bore a load. */
    loadedAt = 0;
    /** Radians turned with the centre over the contact. */
    turned = 0;
    /** Metres slipped without turning back. */
    slipped = 0;
    /** Metres per second: slip for a slide, travel for a roll. */
    speed = 0;
    /** Newtons. */
    force = 0;
    /** Scene units from the contact up to the centre. */
    clearance = 0;
}

/** The last impact of a cluster that was heard, with its kilogram metres per second. It hides weaker ones. */
export interface IMask {
    impact: object | null;
    momentum: number;
    time: number;
}

/** Bodies that are heard as one thing. Times are simulated seconds. */
export interface ICluster {
    readonly endsAt: number;
    /** Kept apart, so that a thud on the bank does not hide the splash that follows. */
    readonly hits: IMask;
    readonly splashes: IMask;
    /** The member that last began to slide or roll. */
    rubber: Prop | null;
    rubAt: number;
}

/** One impact. It may grow until the end of the step that found it. */
export interface IHit {
    readonly mover: Prop;
    readonly other: Prop;
    readonly position: Vector3;
    /** Out of `other`, towards `mover`. */
    readonly normal: Vector3;
    /** Metres per second of approach. */
    speed: number;
    readonly time: number;
    /** How many contact points `position` is the mean of. */
    points: number;
}

/** One contact point that bore a load, as it was before the step. */
export class Contact {
    readonly position = new Vector3();
    /** Out of `other`, towards `mover`. */
    readonly normal = new Vector3();
    /** The mover's velocity at the point, against the other's. */
    readonly velocity = new Vector3();
    mover!: Prop;
    other!: Prop;
    /** Scene units from `position`, on the other, to the mover. */
    gap = NaN;
    impulse = NaN;
    /** Scene units per second at which the two points near each other. */
    approach = NaN;
}

/** Folds what was noted of this step's contacts into the prop's history. */
export function endStep({ seconds }: PhysicsStep, prop: Prop): void {
    const { isBorne, isNew } = prop;
    const { isMoving, motion } = prop.body;
    prop.isInAir = isMoving && !prop.isTouched;
    prop.airSeconds = prop.isInAir ? (isNew ? Infinity : prop.airSeconds + seconds) : 0;
    prop.borneSeconds = isBorne ? prop.borneSeconds + seconds : 0;
    prop.unbeddedSeconds += seconds;
    if (prop.borneSeconds > BEDDING_SECONDS || (isBorne && (isNew || prop.support === prop.bed))) {
        prop.bed = prop.support;
        prop.unbeddedSeconds = 0;
    } else if (isMoving && prop.unbeddedSeconds > UNBEDDING_SECONDS) {
        prop.bed = null;
    }
    if (!isMoving) {
        motion.lastVelocity.copyFrom(motion.velocity);
    }
    prop.unexplainedImpulse = 0;
    prop.isNew = prop.isTouched = prop.isBorne = false;
}
