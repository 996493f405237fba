import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { IStep } from "./body.js";
import type { HavokBody } from "./havok-body.js";
import { Twist } from "./motion.js";
import { along, edgeSpeed, edgeSpeedAlong, JOINT_SPEED, Swing } from "./swing.js";
import type { TouchLoop } from "./touch-loop.js";

/** The share of gravity by which a free fall may be off. */
const FALL_TOLERANCE = 0.3;
/** A held body is let go by a fall this exact for this many seconds: a pendulum all but falls at the top of its swing. */
const EXACT_TOLERANCE = 0.05;
const RELEASE_SECONDS = 0.2;
/** The share of a step's gravity by which a fall's last velocity exceeds its mean, as Havok integrates it. */
const FALL_AFTER_MEAN = 0.4;
/** Seconds on the ground after which a body no longer counts as held: its joint may be gone. */
const GROUNDED_SECONDS = 0.2;
/** Seconds after a contact before one step is proof enough of a joint. */
const CALM_SECONDS = 0.25;
/** Seconds between searches for what may carry the joint. */
const SEARCH_SECONDS = 0.25;

const end = /* @__PURE__ */ new Twist();
const relative = /* @__PURE__ */ new Twist();
const carrier = /* @__PURE__ */ new Twist();
const scratch = /* @__PURE__ */ new Vector3();

/** What a joint needs of the world around it. */
export interface IJointWorld {
    readonly step: IStep;
    readonly bodies: readonly HavokBody[];
    /** Scene units per second. A body at this speed no longer falls freely. */
    readonly speedLimit: number;
}

/** Whether the last two steps were no free fall. A script may be the cause: only Havok's getters can tell. */
export function seemsHeld(step: IStep, body: HavokBody): boolean {
    body.linear.subtractToRef(body.previous.linear, scratch);
    const isMoving =
        body.pace > (JOINT_SPEED / 4) * step.unitsPerMeter ||
        (!body.isMoving && body.previous.linear.lengthSquared() > 0);
    return isMoving && !isFall(step, body, scratch, 1);
}

/** Whether `change` is what gravity does to a velocity in this share of a step. It overwrites `change`. */
function isFall(step: IStep, body: HavokBody, change: Vector3, share: number, drag = 0): boolean {
    const seconds = share * step.seconds;
    step.gravity.scaleAndAddToRef(-seconds * body.gravityFactor, change);
    const slack = 0.002 * (step.unitsPerMeter + body.pace * step.seconds);
    const tolerance = body.isHeld ? EXACT_TOLERANCE : FALL_TOLERANCE;
    return change.length() <= tolerance * seconds * step.gravity.length() + slack + drag;
}

/**
 * Nothing lists a body's joints, and their limits raise no event. But a body that nothing bears and that does not fall
 * during a step is held by one; and a limit takes its speed within a step, where a script does so between steps.
 */
export class Joint extends Swing {
    loop: TouchLoop | null = null;
    /** Whether the coming step needs `beforeStep`. */
    isWatched = false;
    /** Havok's velocity at the start of the step. */
    readonly start = new Twist();
    private hasStart = false;
    private heldSteps = 0;
    private fallSeconds = 0;
    private groundedSeconds = 0;
    private neighbours: HavokBody[] = [];
    private searchAt = 0;

    constructor(private readonly body: HavokBody) {
        super();
    }

    beforeStep(): void {
        this.body.readVelocity(this.start);
        this.hasStart = true;
    }

    /** Returns the metres per second at which the body met a limit in this step, or 0. */
    afterStep(world: IJointWorld, isSuspect: boolean): number {
        const { body, start, hasStart } = this;
        const { step } = world;
        this.hasStart = false;
        this.groundedSeconds = body.isBorne ? this.groundedSeconds + step.seconds : 0;
        body.isHeld &&= this.groundedSeconds < GROUNDED_SECONDS;
        let stop = 0;
        if (body.isJostled) {
            this.heldSteps = 0;
            this.findStop(0, 0);
        } else if (hasStart) {
            body.readVelocity(end);
            this.judgeFall(world);
            // In a crowd, Havok now and then deflects a body without reporting the contact.
            const isOnJoint = body.isHeld || step.time - body.jostledAt > CALM_SECONDS;
            stop = this.heldSteps > 0 && isOnJoint ? this.findLimit(world) : this.findStop(0, 0);
        } else if (isSuspect && !body.isNearContact && hasSlowed(body) && !body.listen()) {
            // A portcullis falls freely all the way to its limit. After a script's change, this step would be a fall.
            body.readVelocity(end);
            start.copyFrom(body.previous);
            if (!isFall(step, body, end.linear.subtractToRef(body.linear, scratch), FALL_AFTER_MEAN)) {
                body.review(step);
                stop = body.isDynamic ? this.findLimit(world) : 0;
            }
        }
        if (body.isHeld) {
            this.move(body, this.againstCarrier(world, body), step.seconds, step.unitsPerMeter);
        } else {
            this.update(null, step.seconds);
        }
        this.isWatched = body.isMoving && (body.isHeld || isSuspect || this.heldSteps > 0);
        return stop;
    }

    private judgeFall(world: IJointWorld): void {
        const { body } = this;
        if (this.falls(world.step)) {
            this.heldSteps = 0;
            this.fallSeconds += world.step.seconds;
            body.isHeld &&= this.fallSeconds < RELEASE_SECONDS;
            return;
        }
        this.fallSeconds = 0;
        if (!body.isHeld) {
            // It may have been frozen or made weightless, or the game may have turned off the events of its contacts.
            body.review(world.step);
            if (!body.isDynamic || this.falls(world.step) || body.listen() || body.pace > 0.9 * world.speedLimit) {
                this.heldSteps = 0;
                return;
            }
        }
        body.isHeld = ++this.heldSteps >= 2 || body.isHeld;
    }

    private falls(step: IStep): boolean {
        const { body, start } = this;
        const damping = Math.min(1, body.physics.getLinearDamping(body.index) * step.seconds);
        end.linear.subtractToRef(start.linear, scratch);
        if (body.isTouched) {
            // A load from above can only hasten a fall.
            return along(scratch, step.gravity) > FALL_TOLERANCE * step.gravity.length() * step.seconds;
        }
        const drag = damping * start.linear.length();
        start.linear.scaleAndAddToRef(damping, scratch);
        return isFall(step, body, scratch, 1, drag * damping);
    }

    private findLimit(world: IJointWorld): number {
        const { body, start } = this;
        const { step } = world;
        const way = this.againstCarrier(world, start);
        const speed = edgeSpeed(body, way);
        const loss = edgeSpeedAlong(body, start, way) - edgeSpeedAlong(body, end, way);
        const climb = Math.max(0, -along(step.gravity, way.linear)) * step.seconds;
        return this.findStop(speed, loss - climb) / step.unitsPerMeter;
    }

    /**
     * The other end of the joint is unknown, and may move: a car's body rides on its wheels, a drawer in a lorry. So a
     * motion counts only as far as no neighbour shares it.
     */
    private againstCarrier({ step, bodies }: IJointWorld, twist: Twist): Twist {
        const { body } = this;
        if (step.time >= this.searchAt && body.isMoving) {
            this.searchAt = step.time + SEARCH_SECONDS;
            this.neighbours = bodies.filter((other) => mayCarry(other, body));
        }
        relative.copyFrom(twist);
        for (const neighbour of this.neighbours) {
            if (!neighbour.isHeld && neighbour.support !== body) {
                keepSlower(relative.linear, twist.linear, neighbour.linear);
                keepSlower(relative.linear, twist.linear, neighbour.velocityAt(body.center, carrier.linear));
                keepSlower(relative.angular, twist.angular, neighbour.angular);
            }
        }
        return relative;
    }
}

function hasSlowed({ linear, previous }: HavokBody): boolean {
    return linear.lengthSquared() < previous.linear.lengthSquared();
}

function mayCarry(other: HavokBody, body: HavokBody): boolean {
    const reach = Math.max(other.radius, body.radius) + Math.min(other.radius, body.radius) / 2;
    return other !== body && other.radius > 0 && Vector3.DistanceSquared(other.center, body.center) < reach * reach;
}

function keepSlower(slowest: Vector3, velocity: Vector3, frame: Vector3): void {
    if (velocity.subtractToRef(frame, scratch).lengthSquared() < slowest.lengthSquared()) {
        slowest.copyFrom(scratch);
    }
}
