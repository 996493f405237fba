import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** Borrowed vectors: good until the next pose is read, and never to be written to. */
export interface IPlacement {
    origin: Vector3;
    rotation: Quaternion;
}

/** A rigid velocity. */
export class Twist {
    /** Of the centre, in scene units per second. */
    readonly linear = new Vector3();
    /** Radians per second. */
    readonly angular = new Vector3();

    copyFrom({ linear, angular }: Twist): this {
        this.linear.copyFrom(linear);
        this.angular.copyFrom(angular);
        return this;
    }

    clear(): void {
        this.linear.setAll(0);
        this.angular.setAll(0);
    }
}

const turn = /* @__PURE__ */ new Quaternion();
const scratch = /* @__PURE__ */ new Vector3();

/**
 * A pose, and the mean velocity of the step that led to it. Havok's velocity getters cost eight times as much, and
 * include the game's own impulses, so that a box pressed onto the floor would seem to strike it at every step.
 */
export class Motion {
    /** The centre of mass. */
    readonly center = new Vector3();
    readonly velocity = new Twist();
    /** That of the step before. */
    readonly lastVelocity = new Twist();
    readonly origin = new Vector3();
    readonly rotation = new Quaternion();
    /** Half the sides of its bounding box, in its own frame. */
    readonly halfSize = new Vector3();
    /** Null while the centre of mass is at the origin, as most are. */
    private localCenter: Vector3 | null = null;

    get longestHalfSide(): number {
        return Math.max(this.halfSize.x, this.halfSize.y, this.halfSize.z);
    }

    /** Moves the centre of mass, which is given in the body's own frame. */
    setLocalCenter(center: Vector3): void {
        this.localCenter = center.equalsToFloats(0, 0, 0) ? null : center.clone();
        this.locateCenter();
    }

    /** Exactly, or to within `distance` along each axis and `slack` in each part of the quaternion. */
    isAt({ origin, rotation }: IPlacement, distance = 0, slack = 0): boolean {
        return this.origin.equalsWithEpsilon(origin, distance) && this.rotation.equalsWithEpsilon(rotation, slack);
    }

    /** Takes the pose without having travelled there. */
    jumpTo({ origin, rotation }: IPlacement): void {
        this.origin.copyFrom(origin);
        this.rotation.copyFrom(rotation);
        this.locateCenter();
    }

    travelTo(pose: IPlacement, seconds: number): void {
        const { linear, angular } = this.velocity;
        this.lastVelocity.copyFrom(this.velocity);
        const lastCenter = scratch.copyFrom(this.center);
        const { x, y, z, w } = pose.rotation.multiplyToRef(this.rotation.conjugateToRef(turn), turn);
        this.jumpTo(pose);
        this.center.subtractToRef(lastCenter, linear).scaleInPlace(1 / seconds);
        // `atan`, not `atan2`, so that the turn goes the short way round.
        const sine = angular.set(x, y, z).length();
        angular.scaleInPlace(sine > 0 ? (2 * Math.atan(sine / w)) / (sine * seconds) : 0);
    }

    /** The velocity of the body's point that is at `point`. */
    velocityAt(point: Vector3, result: Vector3): Vector3 {
        const { linear, angular } = this.velocity;
        return Vector3.CrossToRef(angular, point.subtractToRef(this.center, result), result).addInPlace(linear);
    }

    /** A direction of the world, in the body's own frame. */
    toLocal(direction: Vector3, result: Vector3): Vector3 {
        return direction.applyRotationQuaternionToRef(this.rotation.conjugateToRef(turn), result);
    }

    /** How far the body reaches from an axis through its centre. The axis may have any length. */
    reachAround(axis: Vector3): number {
        const along = this.toLocal(axis, scratch).normalize().multiplyInPlace(this.halfSize);
        return Math.sqrt(Math.max(0, this.halfSize.lengthSquared() - along.lengthSquared()));
    }

    private locateCenter(): void {
        if (this.localCenter) {
            this.localCenter.applyRotationQuaternionToRef(this.rotation, this.center).addInPlace(this.origin);
        } else {
            this.center.copyFrom(this.origin);
        }
    }
}
