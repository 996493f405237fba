import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import type { ITouchSide } from "../core/touch.js";
import type { IStep, Roundness } from "./body.js";
import { Body } from "./body.js";
import type { Joint } from "./joint.js";
import type { Twist } from "./motion.js";
import type { MovableSoundBehavior } from "./movable-sound-behavior.js";
import type { IPose } from "./poses.js";
import { instancePose, worldPose } from "./poses.js";
import type { TouchLoop } from "./touch-loop.js";

/** Values of Babylon's enums, whose module would pull physics into every bundle. */
const DYNAMIC: number = 2;
const TELEPORT: number = 1;
const ROUNDNESS_BY_SHAPE_TYPE: readonly Roundness[] = ["always", "upright", "upright", "never"];
/** The bits that `setCollisionCallbackEnabled(true)` sets, so that a game which calls it later changes nothing. */
const COLLISION_EVENTS = 0b111;
/** Radians in one step beyond which two poses no longer tell which way a body turned. */
const WIDEST_TURN = 1.5;
/** Metres per second gained in one step beyond which the travel may be a teleport. */
const SUDDEN_SPEED = 2;
/** Seconds between readings of a moving body's mass and motion type. Nothing announces a change in them. */
const REVIEW_SECONDS = 1;

/** Keeps a `Body` in step with a Havok body, or with one of its thin instances. */
export class HavokBody extends Body {
    readonly node: TransformNode;
    readonly side: ITouchSide;
    override tuning: MovableSoundBehavior | undefined = undefined;
    /** Whether it is in the list of the bodies that need work in this step. */
    isActive = false;
    isReleased = false;
    joint: Joint | null = null;
    loop: TouchLoop | null = null;
    /** Scene units from its centre to its farthest corner. */
    radius = 0;
    private shape: PhysicsShape | null = null;
    private reviewAt = 0;
    private isFrozen = false;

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
        return this.isReleased || this.physics.isDisposed || (this.index ?? -1) >= this.physics.numInstances;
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
        return this.localCenter.applyRotationQuaternionToRef(rotation, result).addInPlace(origin);
    }

    /** Reads again what the game may have changed. */
    review(step: IStep): void {
        const { physics, index, side } = this;
        this.reviewAt = step.time + REVIEW_SECONDS;
        this.isDynamic = physics.getMotionType(index) === DYNAMIC;
        side.mass = side.size = undefined;
        this.inverseMass = 0;
        if (physics.disableSync && !this.isDynamic) {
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
            this.localCenter.copyFrom(centerOfMass);
            this.place(this.origin, this.rotation);
        }
        if (this.isDynamic) {
            this.gravityFactor = physics.getGravityFactor(index);
            side.mass = mass || undefined;
            this.inverseMass = mass ? 1 / mass : 0;
            side.size = (2 * Math.max(this.halfSize.x, this.halfSize.y, this.halfSize.z)) / step.unitsPerMeter;
        }
    }

    /** Before a step: a node that the game has moved is about to be teleported, which is no velocity. */
    followTeleport(step: IStep): void {
        if (this.physics.getPrestepType() !== TELEPORT) {
            return;
        }
        this.node.parent?.computeWorldMatrix(true);
        const pose = this.readPose();
        const isSamePlace = pose.origin.equalsWithEpsilon(this.origin, 1e-4 * step.unitsPerMeter);
        if (!isSamePlace || !pose.rotation.equalsWithEpsilon(this.rotation, 1e-4)) {
            this.restart(pose);
        }
    }

    /** After a step: takes its velocity from its travel. Returns false, having done nothing, while it lies still. */
    follow(step: IStep): boolean {
        const { origin, rotation } = this.readPose();
        const hasMoved = !this.isAt(origin, rotation);
        if (!hasMoved && !this.isMoving) {
            return false;
        }
        this.isMoving = hasMoved;
        this.advance(origin, rotation, step.seconds);
        if (this.linear.length() > this.previous.linear.length() + SUDDEN_SPEED * step.unitsPerMeter) {
            this.readVelocity(this);
        } else if (this.angular.length() * step.seconds > WIDEST_TURN) {
            this.physics.getAngularVelocityToRef(this.angular, this.index);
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
            this.linear.setAll(0);
            this.angular.setAll(0);
            this.pace = 0;
            this.review(step);
        }
    }

    private restart({ origin, rotation }: IPose): void {
        this.place(origin, rotation);
        this.isNew = true;
        this.airTime = 0;
        if (!this.physics.disableSync) {
            this.readVelocity(this);
            this.measurePace();
            this.isMoving = this.pace > 0;
        }
    }

    private measurePace(): void {
        // Spin counts for less than travel: it only settles which of two is the mover when neither goes far.
        this.pace = this.linear.length() + 0.25 * this.radius * this.angular.length();
    }

    private readPose(): IPose {
        return this.index === undefined ? worldPose(this.node) : instancePose(this.node, this.index);
    }
}
