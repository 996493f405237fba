import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { DYNAMIC, STATIC, TELEPORT } from "../core/physics-enums.js";
import type { ITouchSide } from "../core/touch.js";
import type { IStep, Roundness } from "./body.js";
import { Body } from "./body.js";
import type { Joint } from "./joint.js";
import { Twist } from "./motion.js";
import type { MovableTuning } from "./movable-options.js";
import type { IPose } from "./poses.js";
import { instancePose, unsyncedPose, worldPose } from "./poses.js";
import { Rub } from "./rubs.js";
import type { TouchLoop } from "./touch-loop.js";

/** Sphere, capsule, cylinder and box are the first of Babylon's shape types. */
const ROUNDNESS_BY_SHAPE_TYPE: readonly Roundness[] = ["always", "upright", "upright", "never"];
/** The bits that `setCollisionCallbackEnabled(true)` sets, so that a game which calls it later changes nothing. */
const COLLISION_EVENTS = 0b111;
/** Radians in one step beyond which two poses no longer tell which way a body turned. */
const WIDEST_TURN = 1.5;
/** Metres per second gained in one step beyond which the travel may be a teleport. */
const SUDDEN_SPEED = 2;
/** Seconds between readings of a moving body's mass and motion type. Nothing announces a change in them. */
const REVIEW_SECONDS = 1;

const REST = /* @__PURE__ */ new Twist();
const reported = /* @__PURE__ */ new Twist();

/** Keeps a `Body` in step with a Havok body, or with one of its thin instances. */
export class HavokBody extends Body {
    readonly node: TransformNode;
    readonly side: ITouchSide;
    override tuning: MovableTuning | undefined = undefined;
    /** Whether it is in the list of the bodies that need work in this step. */
    isActive = false;
    isReleased = false;
    readonly rub = new Rub();
    joint: Joint | null = null;
    loop: TouchLoop | null = null;
    /** Scene units from its centre to its farthest corner. */
    radius = 0;
    private shape: PhysicsShape | null = null;
    private reviewAt = 0;
    private isFrozen = false;
    private isStatic = false;
    /** Its `disableSync` at the last review. `setMotionType` changes that too. */
    private wasUnsynced = false;

    /** `index` is undefined for a body without thin instances. */
    constructor(
        readonly physics: PhysicsBody,
        readonly index: number | undefined,
        step: IStep,
    ) {
        super();
        this.node = physics.transformNode;
        this.side = { node: this.node, instanceIndex: index ?? 0, owner: undefined, mass: undefined, size: undefined };
        this.listen();
        this.review(step);
        // Bodies made together must not all come up for review in one frame.
        this.reviewAt -= (REVIEW_SECONDS * ((this.node.uniqueId + (index ?? 0)) % 61)) / 61;
        this.restart(this.readPose());
    }

    /** Havok's getters throw for a body that is gone. */
    get isGone(): boolean {
        const { physics, index } = this;
        return this.isReleased || physics.isDisposed || (index !== undefined && index >= physics.numInstances);
    }

    /** Havok moves no node for a static body. Nor does it for the game's own `disableSync`, but that body goes on. */
    get isFixed(): boolean {
        return this.physics.disableSync && (this.isStatic || this.index !== undefined);
    }

    /** Turns on collision events, and returns whether they were off. A change of mask disturbs the simulation. */
    listen(): boolean {
        const mask = this.physics.getEventMask(this.index);
        const wasDeaf = (mask & COLLISION_EVENTS) !== COLLISION_EVENTS;
        if (wasDeaf) {
            this.physics.setEventMask(mask | COLLISION_EVENTS, this.index);
        }
        return wasDeaf;
    }

    readVelocity(result: Twist): void {
        this.physics.getLinearVelocityToRef(result.linear, this.index);
        this.physics.getAngularVelocityToRef(result.angular, this.index);
    }

    /** Where its centre of mass is now, whether or not it has been followed there. */
    readCenter(result: Vector3): Vector3 {
        const { origin, rotation } = this.readPose();
        return this.centerAt(origin, rotation, result);
    }

    /** Reads again what the game may have changed. */
    review(step: IStep): void {
        const { physics, index, side } = this;
        this.reviewAt = step.time + REVIEW_SECONDS;
        const motionType = physics.getMotionType(index);
        this.isDynamic = motionType === DYNAMIC;
        this.isStatic = motionType === STATIC;
        this.wasUnsynced = physics.disableSync;
        side.mass = side.size = undefined;
        this.inverseMass = 0;
        if (this.isFixed && !this.isDynamic) {
            return;
        }
        if (physics.shape && physics.shape !== this.shape) {
            this.halfSize.copyFrom(physics.shape.getBoundingBox().extendSize);
            this.radius = this.halfSize.length();
            this.roundness = ROUNDNESS_BY_SHAPE_TYPE[physics.shape.type] ?? "unknown";
        }
        this.shape = physics.shape;
        const { mass, centerOfMass } = physics.getMassProperties(index);
        if (centerOfMass) {
            this.setLocalCenter(centerOfMass);
        }
        if (this.isDynamic) {
            this.gravityFactor = physics.getGravityFactor(index);
            side.mass = mass || undefined;
            this.inverseMass = mass ? 1 / mass : 0;
            side.size = (2 * Math.max(this.halfSize.x, this.halfSize.y, this.halfSize.z)) / step.unitsPerMeter;
        }
    }

    /**
     * Before a step, if its prestep is `TELEPORT`: a node that the game has moved is about to be teleported, which is
     * no velocity. Returns whether it has been moved.
     */
    followTeleport(step: IStep): boolean {
        this.node.parent?.computeWorldMatrix(true);
        const pose = this.readPose();
        const isMoved = !this.isAt(pose.origin, pose.rotation, 1e-4 * step.unitsPerMeter, 1e-4);
        if (isMoved) {
            this.restart(pose);
        }
        return isMoved;
    }

    /** After a step: takes its velocity from its travel. Returns false, having done nothing, while it lies still. */
    follow(step: IStep): boolean {
        if (this.physics.disableSync !== this.wasUnsynced) {
            this.review(step);
        }
        const { origin, rotation } = this.readPose();
        const hasMoved = !this.isAt(origin, rotation);
        if (!hasMoved && !this.isMoving) {
            return false;
        }
        this.isMoving = hasMoved;
        this.advance(origin, rotation, step.seconds);
        if (this.speed > this.previousSpeed + SUDDEN_SPEED * step.unitsPerMeter) {
            this.takeReportedVelocity();
        } else if (this.turnRate * step.seconds > WIDEST_TURN) {
            this.linearToRef(reported.linear);
            this.physics.getAngularVelocityToRef(reported.angular, this.index);
            this.copyFrom(reported);
        }
        if (step.time >= this.reviewAt || this.physics.shape !== this.shape || this.isFrozen) {
            this.isFrozen = false;
            this.review(step);
        }
        this.measurePace();
        return true;
    }

    /** After a step, in place of `follow`, for a body whose node Havok does not move: a static one. */
    freeze(step: IStep): void {
        if (!this.isFrozen && !this.isGone) {
            this.isFrozen = true;
            this.isMoving = false;
            this.copyFrom(REST);
            this.pace = 0;
            this.review(step);
        }
    }

    private restart({ origin, rotation }: IPose): void {
        this.place(origin, rotation);
        this.isNew = true;
        this.airTime = 0;
        if (!this.isFixed) {
            this.takeReportedVelocity();
            this.measurePace();
            this.isMoving = this.pace > 0;
        }
    }

    private takeReportedVelocity(): void {
        this.readVelocity(reported);
        this.copyFrom(reported);
    }

    private measurePace(): void {
        // Spin counts for less than travel: it only settles which of two is the mover when neither goes far.
        this.pace = this.speed + 0.25 * this.radius * this.turnRate;
    }

    private readPose(): IPose {
        if (this.physics.disableSync && !this.isFixed && this.physics.getPrestepType() !== TELEPORT) {
            return unsyncedPose(this.physics);
        }
        return this.index === undefined ? worldPose(this.node) : instancePose(this.node, this.index);
    }
}
