import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { ITouchSide } from "../../core/touch.js";
import type { Body } from "../../babylon/havok/body.js";
import { keepVelocity, Triple } from "../../babylon/havok/motion.js";
import type { Numbers } from "../../babylon/havok/numbers.js";
import type { PhysicsStep } from "../../babylon/havok/step.js";
import type { IFoundSurface, ISurfaceMemo } from "../../scene/surface-finder.js";
import { HISTORY_LENGTH, Past } from "./history.js";
import type { MovableTuning } from "./movable-options.js";
import type { TouchLoop } from "./touch-loop.js";

/** Seconds on something after which a body lies on it (a bounce is shorter), and off it after which it no longer does. */
const BEDDING_SECONDS = 0.12;
const UNBEDDING_SECONDS = 0.25;

export const NO_HITS: readonly IHit[] = [];

/** All that the classifiers read and write in one step, beside the props. */
export interface IPropsStep {
    readonly step: PhysicsStep;
    /** The table of bodies, and of their props' histories. */
    readonly motions: Numbers;
    readonly histories: Numbers;
    /** Metres per second. */
    readonly minHitSpeed: number;
    /** The impacts that began in this step. */
    readonly hits: IHit[];
    /** Those that may still be going on. */
    readonly ongoingHits: IHit[];
}

/** What the classifiers keep of one body. What each step reads comes first, to be fetched from memory together. */
export class Prop implements ISurfaceMemo {
    /** The index of its first number in `motions`, and in `histories`. */
    readonly at: number;
    readonly past: number;
    /** Whether it is in the list of those that need work in this step. */
    isActive = false;
    isDynamic = false;
    /** Whether it may be an event's mover: dynamic, not muted and, where that is asked for, marked. */
    isAudible = false;
    /** Whether it moves a character, whose steps are the sound of its ground. */
    isWalker = false;
    /** Whether a joint keeps it from falling. */
    isHeld = false;
    /** True from its creation or a teleport until the end of the next step. */
    isNew = true;
    /** In this step: something pushed it; pushed it upwards. */
    isTouched = false;
    isBorne = false;
    /** Whether it has slides and rolls to judge. */
    isRubbing = false;
    /** The coming steps in which those are neither gathered nor judged. */
    unjudgedSteps = 0;
    /** Whether it moved in the last step without touching anything. */
    isInAir = false;
    tuning: MovableTuning | undefined = undefined;
    cluster: ICluster | undefined = undefined;
    /** What last pushed it upwards. */
    support: Prop | null = null;
    /** What it lies on, or lay on a moment ago. */
    bed: Prop | null = null;
    /** What it rubbed against hardest. */
    rubbed: Prop | null = null;
    /** Its impacts that may still be going on. `NO_HITS` stands for every empty list. */
    hits = NO_HITS;
    loop: TouchLoop | null = null;
    readonly side: ITouchSide;
    /** The count of its body's reviews when `side` was last weighed. */
    weighedAt = -1;
    /** Its surface in a crowd, which is forgotten at each review. */
    keptSurface: IFoundSurface | null = null;
    surfaceRevision = -1;

    constructor(readonly body: Body) {
        this.at = body.at;
        this.past = body.row * HISTORY_LENGTH;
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

/** Bodies that are heard as one thing. Times are simulated seconds. */
export interface ICluster {
    readonly endsAt: number;
    /** The last hit that was heard, with its kilogram metres per second. */
    hit: IHit | null;
    momentum: number;
    hitAt: number;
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
    readonly normal: Triple;
    /** Metres per second of approach. */
    speed: number;
    readonly time: number;
    /** How many contact points `position` is the mean of. */
    points: number;
}

/** One contact point that bore a load, as it was before the step. */
export class Contact {
    readonly position = new Triple();
    /** Out of `other`, towards `mover`. */
    readonly normal = new Triple();
    /** The mover's velocity at the point, against the other's. */
    readonly velocity = new Triple();
    mover!: Prop;
    other!: Prop;
    /** Scene units from `position`, on the other, to the mover. */
    gap = NaN;
    impulse = NaN;
    /** Scene units per second at which the two points near each other. */
    approach = NaN;
}

/** Folds what was noted of this step's contacts into the prop's history. */
export function endStep({ step, motions, histories }: IPropsStep, prop: Prop): void {
    const { past, isBorne } = prop;
    const { isMoving } = prop.body;
    const isInAir = (prop.isInAir = isMoving && !prop.isTouched);
    histories[past + Past.AIR_TIME] = isInAir
        ? prop.isNew
            ? Infinity
            : histories[past + Past.AIR_TIME] + step.seconds
        : 0;
    histories[past + Past.BORNE_SECONDS] = isBorne ? histories[past + Past.BORNE_SECONDS] + step.seconds : 0;
    histories[past + Past.UNBEDDED_SECONDS] += step.seconds;
    if (
        histories[past + Past.BORNE_SECONDS] > BEDDING_SECONDS ||
        (isBorne && (prop.isNew || prop.support === prop.bed))
    ) {
        prop.bed = prop.support;
        histories[past + Past.UNBEDDED_SECONDS] = 0;
    } else if (isMoving && histories[past + Past.UNBEDDED_SECONDS] > UNBEDDING_SECONDS) {
        prop.bed = null;
    }
    if (!isMoving) {
        keepVelocity(motions, prop.at);
    }
    histories[past + Past.SURPRISE] = 0;
    prop.isNew = prop.isTouched = prop.isBorne = false;
}
