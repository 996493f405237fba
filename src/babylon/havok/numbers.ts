import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/**
 * Runs of numbers, side by side. A typed array is slower: once Havok's memory has grown, V8 checks its buffer at each
 * access. Never hand these to Babylon's `FromArray`, which makes V8 put each number on the heap from then on.
 */
export type Numbers = number[];

export function zeros(length: number): Numbers {
    return clear([], 0, length);
}

/** Sets `length` numbers from `at` on to 0, adding those that are not there yet. */
export function clear(numbers: Numbers, at: number, length: number): Numbers {
    while (numbers.length < at + length) {
        // Not 0, or V8 would begin with an array of integers.
        numbers.push(NaN);
    }
    return numbers.fill(0, at, at + length);
}

export function readVector(numbers: Numbers, at: number, result = new Vector3()): Vector3 {
    return result.copyFromFloats(numbers[at], numbers[at + 1], numbers[at + 2]);
}

export function writeVector(numbers: Numbers, at: number, { x, y, z }: Vector3): void {
    numbers[at] = x;
    numbers[at + 1] = y;
    numbers[at + 2] = z;
}

/** Of the three numbers from `at` on. */
export function lengthAt(numbers: Numbers, at: number): number {
    return Math.sqrt(numbers[at] * numbers[at] + numbers[at + 1] * numbers[at + 1] + numbers[at + 2] * numbers[at + 2]);
}

/** Of the three numbers from `first` on with those from `second` on. */
export function dotAt(numbers: Numbers, first: number, second: number): number {
    return (
        numbers[first] * numbers[second] +
        numbers[first + 1] * numbers[second + 1] +
        numbers[first + 2] * numbers[second + 2]
    );
}
