import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** A rigid velocity. */
export class Twist {
    /** Of the centre, in scene units per second. */
    readonly linear = new Vector3();
    /** Radians per second. */
    readonly angular = new Vector3();

    copyFrom(source: Twist): void {
        this.linear.copyFrom(source.linear);
        this.angular.copyFrom(source.angular);
    }
}

const turn = /* @__PURE__ */ new Quaternion();
const scratch = /* @__PURE__ */ new Vector3();

/**
 * A pose, and the mean velocity of the step that led to it. Havok's velocity getters cost eight times as much, and
 * include the game's own impulses, so that a box pressed onto the floor would seem to strike it at every step.
 */
export class Motion extends Twist {
    readonly origin = new Vector3();
    readonly rotation = new Quaternion();
    /** The centre of mass in the body's own frame, and in the pose's. */
    readonly localCenter = new Vector3();
    readonly center = new Vector3();
    /** Half the sides of its bounding box, in its own frame. */
    readonly halfSize = new Vector3();
    /** The velocity of the step before. */
    readonly previous = new Twist();

    isAt(origin: Vector3, rotation: Quaternion): boolean {
        return this.origin.equals(origin) && this.rotation.equals(rotation);
    }

    /** Takes a pose without having travelled there. */
    place(origin: Vector3, rotation: Quaternion): void {
        this.origin.copyFrom(origin);
        this.rotation.copyFrom(rotation);
        this.localCenter.applyRotationQuaternionToRef(rotation, this.center).addInPlace(origin);
    }

    /** Travels to a pose in `seconds`. */
    advance(origin: Vector3, rotation: Quaternion, seconds: number): void {
        this.previous.copyFrom(this);
        rotation.multiplyToRef(this.rotation.conjugateToRef(turn), turn);
        const sine = Math.sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
        const angle = 2 * Math.atan2(sine, Math.abs(turn.w));
        const rate = sine > 0 ? (turn.w < 0 ? -angle : angle) / (sine * seconds) : 0;
        this.angular.set(turn.x * rate, turn.y * rate, turn.z * rate);
        this.linear.copyFrom(this.center);
        this.place(origin, rotation);
        this.linear.subtractInPlace(this.center).scaleInPlace(-1 / seconds);
    }

    velocityAt(point: Vector3, result: Vector3): Vector3 {
        const { center, linear, angular } = this;
        const x = point.x - center.x;
        const y = point.y - center.y;
        const z = point.z - center.z;
        return result.set(
            linear.x + angular.y * z - angular.z * y,
            linear.y + angular.z * x - angular.x * z,
            linear.z + angular.x * y - angular.y * x,
        );
    }

    /** How far the body reaches from an axis through its centre. The axis may have any length. */
    reachAround(axis: Vector3): number {
        const { x, y, z } = axis.applyRotationQuaternionToRef(this.rotation.conjugateToRef(turn), scratch).normalize();
        const half = this.halfSize;
        return Math.sqrt(Math.max(0, half.lengthSquared() - (half.x * x) ** 2 - (half.y * y) ** 2 - (half.z * z) ** 2));
    }
}
