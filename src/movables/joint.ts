import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import type { Body, IStep } from "./body.js";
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
/** Havok's limits are springy: within these seconds, what is pressed on one comes back at under this share. */
const REBOUND_SECONDS = 0.3;
const REBOUND_SHARE = 0.35;
/** Radians per second under which a body does not turn. */
const STRAIGHT_RATE = 0.01;
/** A weightless body that has met a limit is on its rail while it stays within this many of its radii from there. */
const RAIL_RADII = 4;

const end = /* @__PURE__ */ new Twist();
const relative = /* @__PURE__ */ new Twist();
const carrier = /* @__PURE__ */ new Twist();
const scratch = /* @__PURE__ */ new Vector3();

/** What a joint needs of its `HavokBody`, which documents these members. */
interface IJointedBody extends Body {
    readonly physics: PhysicsBody;
    readonly index: number | undefined;
    readonly radius: number;
    readVelocity(result: Twist): void;
    review(step: IStep): void;
    listen(): boolean;
}

/** What a joint needs of the world around it. */
export interface IJointWorld {
    readonly step: IStep;
    readonly bodies: readonly IJointedBody[];
    /** Scene units per second. A body at this speed no longer falls freely. */
    readonly speedLimit: number;
}

/** Whether the last two steps were no free fall. A script may be the cause: only Havok's getters can tell. */
export function seemsHeld(step: IStep, body: IJointedBody): boolean {
    body.changeToRef(scratch);
    const isMoving = body.pace > (JOINT_SPEED / 4) * step.unitsPerMeter || (!body.isMoving && body.previousSpeed > 0);
    return isMoving && (!isFall(step, body, scratch, 1) || glides(step, body));
}

/** Without weight, a body on a rail moves just as a free one that does not spin, until it meets a limit. */
function glides(step: IStep, body: IJointedBody): boolean {
    return isWeightless(step, body) && body.angular.lengthSquared() < STRAIGHT_RATE ** 2;
}

function isWeightless(step: IStep, body: IJointedBody): boolean {
    return body.gravityFactor === 0 || step.gravity.lengthSquared() === 0;
}

/** Whether `change` is what gravity does to a velocity in this share of a step. It overwrites `change`. */
function isFall(step: IStep, body: IJointedBody, change: Vector3, share: number, drag = 0): boolean {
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
    private neighbours: IJointedBody[] = [];
    private searchAt = 0;
    /** When it last met a limit, and at how many metres per second. */
    private stoppedAt = -Infinity;
    private stopSpeed = 0;
    private limitPlace: Vector3 | null = null;

    constructor(private readonly body: IJointedBody) {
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
        if (stop > 0 && isWeightless(step, body)) {
            this.limitPlace = body.center.clone();
        }
        if (this.limitPlace && Vector3.Distance(this.limitPlace, body.center) > RAIL_RADII * body.radius) {
            this.limitPlace = null;
        }
        if (body.isHeld || (this.limitPlace && !body.isJostled && glides(step, body))) {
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
        const drag = loss > 0 ? this.dragOn(way, step.seconds) : 0;
        const stop = this.findStop(speed - drag, loss - climb - drag) / step.unitsPerMeter;
        if (stop === 0 || (step.time - this.stoppedAt < REBOUND_SECONDS && stop < REBOUND_SHARE * this.stopSpeed)) {
            return 0;
        }
        this.stoppedAt = step.time;
        this.stopSpeed = stop;
        return stop;
    }

    /** The edge speed that damping takes in a step. On a slow frame, a soft closer takes as much as a limit. */
    private dragOn({ linear, angular }: Twist, seconds: number): number {
        const { body } = this;
        const travelShare = Math.min(1, body.physics.getLinearDamping(body.index) * seconds);
        const turnShare = Math.min(1, body.physics.getAngularDamping(body.index) * seconds);
        return travelShare * linear.length() + turnShare * angular.length() * body.reachAround(angular);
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

function hasSlowed({ speed, previousSpeed }: IJointedBody): boolean {
    return speed < previousSpeed;
}

function mayCarry(other: IJointedBody, body: IJointedBody): boolean {
    const reach = Math.max(other.radius, body.radius) + Math.min(other.radius, body.radius) / 2;
    const isNear = Vector3.DistanceSquared(other.centerToRef(scratch), body.center) < reach * reach;
    return isNear && other !== body && other.radius > 0;
}

function keepSlower(slowest: Vector3, velocity: Vector3, frame: Vector3): void {
    if (velocity.subtractToRef(frame, scratch).lengthSquared() < slowest.lengthSquared()) {
        slowest.copyFrom(scratch);
    }
}
