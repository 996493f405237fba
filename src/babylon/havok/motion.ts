// A rigid motion, as a run of numbers in an array: a pose, and the mean velocity of the step that led to it. Havok's
// velocity getters cost eight times as much, and include the game's own impulses, so that a box pressed onto the floor
// would seem to strike it at every step. In each function `at` is the index of the run's first number.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { lengthAt, type Numbers, readVector, writeVector } from "./numbers.js";

/** Where each part begins in the run. What a contact needs comes first. `CENTER` is the centre of mass. */
export const enum Motion {
    CENTER = 0,
    /** Scene units per second, and radians per second. */
    LINEAR = 3,
    ANGULAR = 6,
    /** The same two of the step before. */
    LAST_LINEAR = 9,
    ORIGIN = 15,
    ROTATION = 18,
    /** In the body's own frame: its centre of mass, and half the sides of its bounding box. */
    LOCAL_CENTER = 22,
    HALF_SIZE = 25,
    /** The pose that it goes to next. */
    NEXT_ORIGIN = 28,
    NEXT_ROTATION = 31,
    POSE_LENGTH = 7,
    LENGTH = 35,
}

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

    /** `at` is the index of a `LINEAR` or a `LAST_LINEAR`. */
    read(numbers: Numbers, at: number): this {
        readVector(numbers, at, this.linear);
        readVector(numbers, at + 3, this.angular);
        return this;
    }
}

const turn = /* @__PURE__ */ new Quaternion();
const scratch = /* @__PURE__ */ new Vector3();

export function rotationOf(numbers: Numbers, at: number, result: Quaternion): Quaternion {
    const from = at + Motion.ROTATION;
    return result.set(numbers[from], numbers[from + 1], numbers[from + 2], numbers[from + 3]);
}

/** Makes its velocity that of the step before, too. */
export function keepVelocity(numbers: Numbers, at: number): void {
    for (let index = 0; index < 6; index++) {
        numbers[at + Motion.LAST_LINEAR + index] = numbers[at + Motion.LINEAR + index];
    }
}

/** Moves the centre of mass, which is given in the body's own frame. */
export function setLocalCenter(numbers: Numbers, at: number, center: Vector3): void {
    writeVector(numbers, at + Motion.LOCAL_CENTER, center);
    locateCenter(numbers, at);
}

/** Sets the pose that `hasArrived`, `jump` and `advance` go by. */
export function aim(numbers: Numbers, at: number, origin: Vector3, rotation: Quaternion): void {
    numbers[at + Motion.NEXT_ORIGIN] = origin.x;
    numbers[at + Motion.NEXT_ORIGIN + 1] = origin.y;
    numbers[at + Motion.NEXT_ORIGIN + 2] = origin.z;
    numbers[at + Motion.NEXT_ROTATION] = rotation.x;
    numbers[at + Motion.NEXT_ROTATION + 1] = rotation.y;
    numbers[at + Motion.NEXT_ROTATION + 2] = rotation.z;
    numbers[at + Motion.NEXT_ROTATION + 3] = rotation.w;
}

/** Exactly, or to within `distance` along each axis and `slack` in each part of the quaternion. */
export function hasArrived(numbers: Numbers, at: number, distance = 0, slack = 0): boolean {
    let isNear = true;
    for (let index = 0; index < Motion.POSE_LENGTH && isNear; index++) {
        const offset = Math.abs(numbers[at + Motion.NEXT_ORIGIN + index] - numbers[at + Motion.ORIGIN + index]);
        isNear = offset <= (index < 3 ? distance : slack);
    }
    return isNear;
}

/** Takes the next pose without having travelled there. */
export function jump(numbers: Numbers, at: number): void {
    numbers.copyWithin(at + Motion.ORIGIN, at + Motion.NEXT_ORIGIN, at + Motion.NEXT_ORIGIN + Motion.POSE_LENGTH);
    locateCenter(numbers, at);
}

/** Travels to the next pose in `seconds`. */
export function advance(numbers: Numbers, at: number, seconds: number): void {
    keepVelocity(numbers, at);
    const lastX = numbers[at + Motion.CENTER];
    const lastY = numbers[at + Motion.CENTER + 1];
    const lastZ = numbers[at + Motion.CENTER + 2];
    const bx = -numbers[at + Motion.ROTATION];
    const by = -numbers[at + Motion.ROTATION + 1];
    const bz = -numbers[at + Motion.ROTATION + 2];
    const bw = numbers[at + Motion.ROTATION + 3];
    const ax = (numbers[at + Motion.ROTATION] = numbers[at + Motion.NEXT_ROTATION]);
    const ay = (numbers[at + Motion.ROTATION + 1] = numbers[at + Motion.NEXT_ROTATION + 1]);
    const az = (numbers[at + Motion.ROTATION + 2] = numbers[at + Motion.NEXT_ROTATION + 2]);
    const aw = (numbers[at + Motion.ROTATION + 3] = numbers[at + Motion.NEXT_ROTATION + 3]);
    numbers[at + Motion.ORIGIN] = numbers[at + Motion.NEXT_ORIGIN];
    numbers[at + Motion.ORIGIN + 1] = numbers[at + Motion.NEXT_ORIGIN + 1];
    numbers[at + Motion.ORIGIN + 2] = numbers[at + Motion.NEXT_ORIGIN + 2];
    locateCenter(numbers, at);
    numbers[at + Motion.LINEAR] = (numbers[at + Motion.CENTER] - lastX) / seconds;
    numbers[at + Motion.LINEAR + 1] = (numbers[at + Motion.CENTER + 1] - lastY) / seconds;
    numbers[at + Motion.LINEAR + 2] = (numbers[at + Motion.CENTER + 2] - lastZ) / seconds;
    // The turn from the old rotation to the new: their quotient.
    const x = ax * bw + ay * bz - az * by + aw * bx;
    const y = ay * bw - ax * bz + az * bx + aw * by;
    const z = ax * by - ay * bx + az * bw + aw * bz;
    const w = aw * bw - ax * bx - ay * by - az * bz;
    const rate = (2 * anglePerSine(x * x + y * y + z * z, w)) / seconds;
    numbers[at + Motion.ANGULAR] = x * rate;
    numbers[at + Motion.ANGULAR + 1] = y * rate;
    numbers[at + Motion.ANGULAR + 2] = z * rate;
}

/** Three numbers that are worked on in place. A `Vector3` marks itself dirty at every write, which a pile would feel. */
export class Triple {
    x = NaN;
    y = NaN;
    z = NaN;

    set(x: number, y: number, z: number): this {
        this.x = x;
        this.y = y;
        this.z = z;
        return this;
    }

    dot({ x, y, z }: Triple): number {
        return this.x * x + this.y * y + this.z * z;
    }

    /** With the three numbers from `at` on. */
    dotAt(numbers: Numbers, at: number): number {
        return this.x * numbers[at] + this.y * numbers[at + 1] + this.z * numbers[at + 2];
    }

    /** Becomes its cross product with the other. */
    cross({ x, y, z }: Triple): this {
        return this.set(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
    }

    writeTo(numbers: Numbers, at: number): void {
        numbers[at] = this.x;
        numbers[at + 1] = this.y;
        numbers[at + 2] = this.z;
    }

    toVector(): Vector3 {
        return new Vector3(this.x, this.y, this.z);
    }
}

/** The velocity of the body's point that is at x, y and z. */
export function velocityAt(numbers: Numbers, at: number, x: number, y: number, z: number, result: Triple): Triple {
    const dx = x - numbers[at + Motion.CENTER];
    const dy = y - numbers[at + Motion.CENTER + 1];
    const dz = z - numbers[at + Motion.CENTER + 2];
    return result.set(
        numbers[at + Motion.LINEAR] + numbers[at + Motion.ANGULAR + 1] * dz - numbers[at + Motion.ANGULAR + 2] * dy,
        numbers[at + Motion.LINEAR + 1] + numbers[at + Motion.ANGULAR + 2] * dx - numbers[at + Motion.ANGULAR] * dz,
        numbers[at + Motion.LINEAR + 2] + numbers[at + Motion.ANGULAR] * dy - numbers[at + Motion.ANGULAR + 1] * dx,
    );
}

/** How far the body reaches from an axis through its centre. The axis may have any length. */
export function reachAround(numbers: Numbers, at: number, axis: Vector3): number {
    const local = axis
        .applyRotationQuaternionToRef(rotationOf(numbers, at, turn).conjugateInPlace(), scratch)
        .normalize();
    const along = local.multiplyInPlace(readVector(numbers, at + Motion.HALF_SIZE));
    return Math.sqrt(Math.max(0, lengthAt(numbers, at + Motion.HALF_SIZE) ** 2 - along.lengthSquared()));
}

function locateCenter(numbers: Numbers, at: number): void {
    numbers[at + Motion.CENTER] = numbers[at + Motion.ORIGIN];
    numbers[at + Motion.CENTER + 1] = numbers[at + Motion.ORIGIN + 1];
    numbers[at + Motion.CENTER + 2] = numbers[at + Motion.ORIGIN + 2];
    if (
        numbers[at + Motion.LOCAL_CENTER] !== 0 ||
        numbers[at + Motion.LOCAL_CENTER + 1] !== 0 ||
        numbers[at + Motion.LOCAL_CENTER + 2] !== 0
    ) {
        addLocalCenter(numbers, at);
    }
}

function addLocalCenter(numbers: Numbers, at: number): void {
    readVector(numbers, at + Motion.LOCAL_CENTER, scratch).applyRotationQuaternionInPlace(
        rotationOf(numbers, at, turn),
    );
    numbers[at + Motion.CENTER] += scratch.x;
    numbers[at + Motion.CENTER + 1] += scratch.y;
    numbers[at + Motion.CENTER + 2] += scratch.z;
}

/** An angle over its sine, the short way round. For the small turns of most steps, a series gives eight digits. */
function anglePerSine(sineSquared: number, cosine: number): number {
    const secant = 1 / cosine;
    const square = sineSquared * secant * secant;
    if (square < 0.01) {
        return secant * (1 - square * (1 / 3 - square * (1 / 5 - square * (1 / 7))));
    }
    const sine = Math.sqrt(sineSquared);
    return sine > 0 ? Math.atan(sine * secant) / sine : 0;
}
