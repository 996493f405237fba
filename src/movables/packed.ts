import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** Numbers in a block. A block is freed with the last object that has a share of it. */
const BLOCK_LENGTH = 4096;

let block: Float64Array | undefined;
let used = 0;

/**
 * An object whose numbers lie side by side, next to those of the objects made with it. As fields and vectors each
 * would be a box of its own on the heap, and a crowd's time would go into fetching them from memory.
 */
export class Packed {
    protected readonly numbers: Float64Array;
    /** The index of its first number. All begin as 0. */
    protected readonly at: number;

    constructor(count: number) {
        if (!block || used + count > BLOCK_LENGTH) {
            block = new Float64Array(BLOCK_LENGTH);
            used = 0;
        }
        this.numbers = block;
        this.at = used;
        used += count;
    }

    protected read(slot: number, result: Vector3): Vector3 {
        const { numbers } = this;
        const start = this.at + slot;
        return result.copyFromFloats(numbers[start], numbers[start + 1], numbers[start + 2]);
    }

    protected write(slot: number, { x, y, z }: Vector3): void {
        const { numbers } = this;
        const start = this.at + slot;
        numbers[start] = x;
        numbers[start + 1] = y;
        numbers[start + 2] = z;
    }

    protected lengthAt(slot: number): number {
        const { numbers } = this;
        const start = this.at + slot;
        const x = numbers[start];
        const y = numbers[start + 1];
        const z = numbers[start + 2];
        return Math.sqrt(x * x + y * y + z * z);
    }
}
