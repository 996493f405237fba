import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Packed } from "./packed.js";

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

/** Where each part of a motion begins among its numbers. What a contact needs comes first. */
const CENTER = 0;
const LINEAR = 3;
const ANGULAR = 6;
const ORIGIN = 9;
const ROTATION = 12;
const LOCAL_CENTER = 16;
const LAST_LINEAR = 19;
const LAST_ANGULAR = 22;
export const MOTION_NUMBERS = 25;

const turn = /* @__PURE__ */ new Quaternion();
const before = /* @__PURE__ */ new Vector3();
const scratch = /* @__PURE__ */ new Vector3();

/**
 * A pose, and the mean velocity of the step that led to it. Havok's velocity getters cost eight times as much, and
 * include the game's own impulses, so that a box pressed onto the floor would seem to strike it at every step.
 *
 * The vectors that its getters give are copies: writing to one changes nothing.
 */
export class Motion extends Packed {
    /** Half the sides of its bounding box, in its own frame. */
    readonly halfSize = new Vector3();
    private copies: { center: Vector3; now: Twist; previous: Twist } | undefined;

    /** A subclass may ask for `extra` numbers, from `MOTION_NUMBERS` on. */
    constructor(extra = 0) {
        super(MOTION_NUMBERS + extra);
    }

    /** The centre of mass. */
    get center(): Vector3 {
        return this.read(CENTER, this.ownCopies.center);
    }

    get linear(): Vector3 {
        return this.read(LINEAR, this.ownCopies.now.linear);
    }

    get angular(): Vector3 {
        return this.read(ANGULAR, this.ownCopies.now.angular);
    }

    /** The velocity of the step before. */
    get previous(): Twist {
        const { previous } = this.ownCopies;
        this.read(LAST_LINEAR, previous.linear);
        this.read(LAST_ANGULAR, previous.angular);
        return previous;
    }

    /** The lengths of `linear`, `angular` and `previous.linear`. */
    get speed(): number {
        return this.lengthAt(LINEAR);
    }

    get turnRate(): number {
        return this.lengthAt(ANGULAR);
    }

    get previousSpeed(): number {
        return this.lengthAt(LAST_LINEAR);
    }

    private get ownCopies(): NonNullable<Motion["copies"]> {
        return (this.copies ??= { center: new Vector3(), now: new Twist(), previous: new Twist() });
    }

    centerToRef(result: Vector3): Vector3 {
        return this.read(CENTER, result);
    }

    linearToRef(result: Vector3): Vector3 {
        return this.read(LINEAR, result);
    }

    angularToRef(result: Vector3): Vector3 {
        return this.read(ANGULAR, result);
    }

    /** `linear` less `previous.linear`. */
    changeToRef(result: Vector3): Vector3 {
        return this.read(LINEAR, result).subtractInPlace(this.read(LAST_LINEAR, scratch));
    }

    /** Whether `linear` goes against `previous.linear`. */
    get hasReversed(): boolean {
        return Vector3.Dot(this.read(LINEAR, scratch), this.read(LAST_LINEAR, before)) < 0;
    }

    /** Takes a velocity. */
    copyFrom({ linear, angular }: Twist): void {
        this.write(LINEAR, linear);
        this.write(ANGULAR, angular);
    }

    /** Makes its velocity that of the step before, too. */
    keepVelocity(): void {
        const { numbers, at } = this;
        for (let index = 0; index < 6; index++) {
            numbers[at + LAST_LINEAR + index] = numbers[at + LINEAR + index];
        }
    }

    /** Moves the centre of mass, which is given in the body's own frame. */
    setLocalCenter(center: Vector3): void {
        this.write(LOCAL_CENTER, center);
        this.write(CENTER, this.centerAt(this.read(ORIGIN, new Vector3()), this.readRotation(turn), scratch));
    }

    /** Where the centre of mass would be in this pose. */
    centerAt(origin: Vector3, rotation: Quaternion, result: Vector3): Vector3 {
        return this.read(LOCAL_CENTER, result).applyRotationQuaternionInPlace(rotation).addInPlace(origin);
    }

    /** Exactly, or to within `distance` along each axis and `slack` in each part of the quaternion. */
    isAt(origin: Vector3, rotation: Quaternion, distance = 0, slack = 0): boolean {
        const { numbers, at } = this;
        return (
            Math.abs(numbers[at + ORIGIN] - origin.x) <= distance &&
            Math.abs(numbers[at + ORIGIN + 1] - origin.y) <= distance &&
            Math.abs(numbers[at + ORIGIN + 2] - origin.z) <= distance &&
            Math.abs(numbers[at + ROTATION] - rotation.x) <= slack &&
            Math.abs(numbers[at + ROTATION + 1] - rotation.y) <= slack &&
            Math.abs(numbers[at + ROTATION + 2] - rotation.z) <= slack &&
            Math.abs(numbers[at + ROTATION + 3] - rotation.w) <= slack
        );
    }

    /** Takes a pose without having travelled there. */
    place(origin: Vector3, rotation: Quaternion): void {
        const { numbers, at } = this;
        this.write(ORIGIN, origin);
        numbers[at + ROTATION] = rotation.x;
        numbers[at + ROTATION + 1] = rotation.y;
        numbers[at + ROTATION + 2] = rotation.z;
        numbers[at + ROTATION + 3] = rotation.w;
        this.write(CENTER, this.lengthAt(LOCAL_CENTER) > 0 ? this.centerAt(origin, rotation, scratch) : origin);
    }

    /** Travels to a pose in `seconds`. */
    advance(origin: Vector3, rotation: Quaternion, seconds: number): void {
        const { numbers, at } = this;
        this.keepVelocity();
        const { x, y, z, w } = rotation.multiplyToRef(this.readRotation(turn).conjugateInPlace(), turn);
        const sine = Math.sqrt(x * x + y * y + z * z);
        const angle = 2 * arcTangent(sine, Math.abs(w));
        const rate = sine > 0 ? (w < 0 ? -angle : angle) / (sine * seconds) : 0;
        numbers[at + ANGULAR] = x * rate;
        numbers[at + ANGULAR + 1] = y * rate;
        numbers[at + ANGULAR + 2] = z * rate;
        for (let axis = 0; axis < 3; axis++) {
            numbers[at + LINEAR + axis] = numbers[at + CENTER + axis];
        }
        this.place(origin, rotation);
        for (let axis = 0; axis < 3; axis++) {
            numbers[at + LINEAR + axis] = (numbers[at + LINEAR + axis] - numbers[at + CENTER + axis]) * (-1 / seconds);
        }
    }

    velocityAt(point: Vector3, result: Vector3): Vector3 {
        const { numbers, at } = this;
        const x = point.x - numbers[at + CENTER];
        const y = point.y - numbers[at + CENTER + 1];
        const z = point.z - numbers[at + CENTER + 2];
        return result.copyFromFloats(
            numbers[at + LINEAR] + numbers[at + ANGULAR + 1] * z - numbers[at + ANGULAR + 2] * y,
            numbers[at + LINEAR + 1] + numbers[at + ANGULAR + 2] * x - numbers[at + ANGULAR] * z,
            numbers[at + LINEAR + 2] + numbers[at + ANGULAR] * y - numbers[at + ANGULAR + 1] * x,
        );
    }

    /** How far the body reaches from an axis through its centre. The axis may have any length. */
    reachAround(axis: Vector3): number {
        const { x, y, z } = axis
            .applyRotationQuaternionToRef(this.readRotation(turn).conjugateInPlace(), scratch)
            .normalize();
        const half = this.halfSize;
        return Math.sqrt(Math.max(0, half.lengthSquared() - (half.x * x) ** 2 - (half.y * y) ** 2 - (half.z * z) ** 2));
    }

    private readRotation(result: Quaternion): Quaternion {
        const { numbers, at } = this;
        return result.set(
            numbers[at + ROTATION],
            numbers[at + ROTATION + 1],
            numbers[at + ROTATION + 2],
            numbers[at + ROTATION + 3],
        );
    }
}

/** Most turns of one step are small, and for those a series is right to eight digits and cheaper. */
function arcTangent(sine: number, cosine: number): number {
    const tangent = sine / cosine;
    const square = tangent * tangent;
    return tangent < 0.1 ? tangent * (1 - square * (1 / 3 - square * (1 / 5 - square / 7))) : Math.atan2(sine, cosine);
}
