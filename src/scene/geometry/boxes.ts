import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** Axis-aligned boxes, six numbers each: the least x, y and z, and then the greatest. */
export type Boxes = Float64Array;

/** Whether a query reaches the box that starts at `boxes[at]`. It must hold for every box around one that it holds for. */
export type BoxTest = (boxes: Boxes, at: number) => boolean;

/** Keeps rounding from hiding a flat mesh, whose bounds have no thickness. */
export const BOUNDS_MARGIN = 1e-4;

/** Passes the boxes that meet the box around two points. */
export function meetsBoxAround(one: Vector3, other: Vector3): BoxTest {
    const low = one.clone().minimizeInPlace(other);
    const high = one.clone().maximizeInPlace(other);
    return (boxes, at) =>
        low.x <= boxes[at + 3] + BOUNDS_MARGIN &&
        high.x >= boxes[at] - BOUNDS_MARGIN &&
        low.z <= boxes[at + 5] + BOUNDS_MARGIN &&
        high.z >= boxes[at + 2] - BOUNDS_MARGIN &&
        low.y <= boxes[at + 4] + BOUNDS_MARGIN &&
        high.y >= boxes[at + 1] - BOUNDS_MARGIN;
}

/** Boxes that hold nothing yet. */
export function emptyBoxes(count: number): Boxes {
    const boxes = new Float64Array(count * 6).fill(Infinity);
    for (let at = 3; at < boxes.length; at += 6) {
        boxes[at] = boxes[at + 1] = boxes[at + 2] = -Infinity;
    }
    return boxes;
}

/** Grows the box at `boxes[at]` to hold the point at `points[from]`. A coordinate that is NaN is left out. */
export function growBox(boxes: Boxes, at: number, points: ArrayLike<number>, from: number): void {
    for (let axis = 0; axis < 3; axis++) {
        const value = points[from + axis];
        if (value < boxes[at + axis]) {
            boxes[at + axis] = value;
        }
        if (value > boxes[at + axis + 3]) {
            boxes[at + axis + 3] = value;
        }
    }
}
