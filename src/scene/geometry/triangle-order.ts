import type { FloatArray } from "@babylonjs/core/types.js";

/**
 * The triangles' numbers, ordered so that each aligned run of `leafSize`, of twice that, and so on, lies close together.
 * Each run is halved across the axis along which it is most spread out.
 */
export function orderByPlace(positions: FloatArray, indices: ArrayLike<number>, leafSize: number): Uint32Array {
    const order = new Uint32Array(indices.length / 3).map((_, triangle) => triangle);
    const centres = [0, 1, 2].map((axis) => {
        const at = (corner: number): number => positions[3 * indices[corner] + axis] || 0;
        return new Float32Array(order.length).map((_, index) => at(3 * index) + at(3 * index + 1) + at(3 * index + 2));
    });
    const halve = (run: Uint32Array): void => {
        if (run.length > leafSize) {
            const half = leafSize * 2 ** (Math.ceil(Math.log2(run.length / leafSize)) - 1);
            const spreads = centres.map((values) => spreadOf(run, values));
            partition(run, half, centres[Math.max(0, spreads.indexOf(Math.max(...spreads)))]);
            halve(run.subarray(0, half));
            halve(run.subarray(half));
        }
    };
    halve(order);
    return order;
}

/** The variance of the run's values, times its length. */
function spreadOf(run: Uint32Array, values: Float32Array): number {
    let sum = 0;
    let squares = 0;
    for (let index = 0; index < run.length; index++) {
        const value = values[run[index]];
        sum += value;
        squares += value * value;
    }
    return squares - (sum * sum) / run.length;
}

/** Moves the `count` items with the least values to the front, by Hoare's selection. */
function partition(run: Uint32Array, count: number, values: Float32Array): void {
    for (let low = 0, high = run.length - 1; low < high;) {
        const pivot = values[run[count]];
        let left = low;
        let right = high;
        while (left <= right) {
            if (values[run[left]] < pivot) {
                left++;
            } else if (values[run[right]] > pivot) {
                right--;
            } else {
                const item = run[left];
                run[left++] = run[right];
                run[right--] = item;
            }
        }
        low = right < count ? left : low;
        high = count < left ? right : high;
    }
}
