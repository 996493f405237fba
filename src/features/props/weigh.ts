import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { weightOf } from "../../core/response.js";
import { shapeOf } from "../../scene/shape.js";
import { Row } from "../../babylon/havok/body.js";
import { Motion } from "../../babylon/havok/motion.js";
import type { Numbers } from "../../babylon/havok/numbers.js";
import type { IPropsStep, Prop } from "./prop.js";

/** Gives the prop's side of a touch the mass, size and shape that its body had at its last review. */
export function weigh({ step, motions }: IPropsStep, prop: Prop): void {
    const { side, at, isDynamic, body } = prop;
    if (isDynamic && prop.weighedAt === body.reviews) {
        return;
    }
    const inverseMass = motions[at + Row.INVERSE_MASS];
    prop.weighedAt = isDynamic ? body.reviews : -1;
    prop.surfaceRevision = -1;
    const mass = isDynamic && inverseMass > 0 ? Math.fround(1 / inverseMass) : undefined;
    const size = isDynamic ? (2 * longestHalfSide(motions, at)) / step.unitsPerMeter : undefined;
    if (mass !== side.mass || size !== side.size) {
        side.mass = mass;
        side.size = size;
        side.weight = weightOf(mass, size);
    }
    side.shape = isDynamic || prop.tuning?.form ? shapeOf(body.physics, step.unitsPerMeter) : undefined;
}

/** Where a point lies on the prop, from 0 at its middle to 1 at its edge. */
export function eccentricityOf({ motions }: IPropsStep, { at }: Prop, point: Vector3): number {
    const x = point.x - motions[at + Motion.CENTER];
    const y = point.y - motions[at + Motion.CENTER + 1];
    const z = point.z - motions[at + Motion.CENTER + 2];
    return Math.sqrt(x * x + y * y + z * z) / longestHalfSide(motions, at) || 0;
}

function longestHalfSide(motions: Numbers, at: number): number {
    return Math.max(
        motions[at + Motion.HALF_SIZE],
        motions[at + Motion.HALF_SIZE + 1],
        motions[at + Motion.HALF_SIZE + 2],
    );
}
