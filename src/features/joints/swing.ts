import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { type Motion, Twist } from "../../scene/bodies/motion.js";
import { Sustain } from "../props/sustain.js";

/** Metres per second under which a joint is silent. */
const JOINT_SPEED = 0.03;
/** Metres. A part whose edge turns back within these only shivers, as a door that is driven against something does. */
const SHORTEST_STROKE = 0.012;
/** Metres. A path that bends more tightly than this is a hinge's. */
const WIDEST_HINGE = 10;
/** The share of a part's speed that a limit takes within two steps. */
const STOPPED = 0.7;
/** The share of its speed that a part may lose in a step, and still be moving freely. */
const COASTING = 0.2;

/** The speed of the part's outer edge, in scene units per second. */
export function edgeSpeed(motion: Motion, twist: Twist): number {
    return twist.linear.length() + twist.angular.length() * motion.reachAround(twist.angular);
}

/** How much of `twist`'s edge speed is in the direction of `way`; negative when it goes against it. */
export function edgeSpeedAlong(motion: Motion, twist: Twist, way: Twist): number {
    return along(twist.linear, way.linear) + along(twist.angular, way.angular) * motion.reachAround(way.angular);
}

/** Whether it is the motion of a part on a hinge. */
export function isTurn({ linear, angular }: Twist, unitsPerMeter: number): boolean {
    return angular.length() * WIDEST_HINGE * unitsPerMeter > linear.length();
}

export function along(vector: Vector3, direction: Vector3): number {
    const length = direction.length();
    return length > 0 ? Vector3.Dot(vector, direction) / length : 0;
}

/** Tells from the motion of a drawer or a door which loop it makes, and when it meets its limit. */
export class Swing {
    /** Metres per second, at the outer edge. */
    speed = 0;
    /** The kind of its latest real motion. */
    joint: "hinge" | "slider" = "slider";
    /** The way that it last moved. */
    private readonly way = new Twist();
    /** Metres that it has gone that way. */
    private stroke = 0;
    /** Whether the stroke before this one was under `SHORTEST_STROKE`. */
    private wasShort = false;
    /** What `findStop` was given in the last step, and the loss of the step before that. */
    private lastSpeed = 0;
    private lastLoss = 0;
    private earlierLoss = 0;
    private readonly sustain = new Sustain<"hinge" | "slider">();

    /** The loop that it makes, if any. */
    get kind(): "hinge" | "slider" | null {
        return this.sustain.kind;
    }

    /** True when no loop runs and none is about to. */
    get isIdle(): boolean {
        return this.sustain.isIdle;
    }

    /** Takes a step in which it did not move. */
    rest(seconds: number): void {
        this.sustain.update(null, seconds);
    }

    move(motion: Motion, twist: Twist, seconds: number, unitsPerMeter: number): void {
        this.speed = edgeSpeed(motion, twist) / unitsPerMeter;
        const isMoving = this.speed > JOINT_SPEED && this.advances(motion, twist, seconds);
        if (isMoving && !(this.lastLoss > COASTING * this.lastSpeed)) {
            this.joint = isTurn(twist, unitsPerMeter) ? "hinge" : "slider";
        }
        this.sustain.update(isMoving ? this.joint : null, seconds);
    }

    /**
     * Takes the speed at the start of a step and how much of it the step took, and returns the speed at which the
     * limit was met, or 0. Springs, brakes and easing slow a part over many steps; only a limit does it in two.
     */
    findStop(speed: number, loss: number): number {
        const { lastSpeed, lastLoss, earlierLoss } = this;
        let stop = 0;
        if (lastLoss > 0 && loss + lastLoss > STOPPED * lastSpeed && earlierLoss < COASTING * lastSpeed) {
            // What damping took in the first step is no part of the blow.
            stop = Math.max(speed, Math.min(lastSpeed, speed + lastLoss));
        } else if (loss > STOPPED * speed && lastLoss < COASTING * speed) {
            stop = speed;
        }
        // A stop counts as a total loss, so that its tail is not taken for a second one.
        this.earlierLoss = stop > 0 ? stop : lastLoss;
        this.lastLoss = stop > 0 ? stop : loss;
        this.lastSpeed = stop > 0 ? stop : speed;
        return stop;
    }

    /** Adds a step to the stroke, and returns false while the part only shivers. */
    private advances(motion: Motion, twist: Twist, seconds: number): boolean {
        if (edgeSpeedAlong(motion, twist, this.way) < 0) {
            this.wasShort = this.stroke < SHORTEST_STROKE;
            this.stroke = 0;
        }
        this.way.copyFrom(twist);
        this.stroke += this.speed * seconds;
        return !this.wasShort || this.stroke >= SHORTEST_STROKE;
    }
}
