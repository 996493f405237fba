import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { weightOf } from "../../core/response.js";
import { shapeOf } from "../../scene/shape.js";
import type { Prop } from "./prop.js";

/** Gives the prop's side of a touch the mass, size and shape of its body. */
export function weigh({ side, isDynamic, body, tuning }: Prop, unitsPerMeter: number): void {
    const mass = isDynamic && body.inverseMass > 0 ? Math.fround(1 / body.inverseMass) : undefined;
    const size = isDynamic ? (2 * body.motion.longestHalfSide) / unitsPerMeter : undefined;
    if (mass !== side.mass || size !== side.size) {
        side.mass = mass;
        side.size = size;
        side.weight = weightOf(mass, size);
    }
    if (!body.physics.isDisposed) {
        side.shape = isDynamic || tuning?.form ? shapeOf(body.physics, unitsPerMeter) : undefined;
    }
}

/** Where a point lies on the prop, from 0 at its middle to 1 at its edge. */
export function eccentricityOf({ body: { motion } }: Prop, point: Vector3): number {
    return Vector3.Distance(point, motion.center) / motion.longestHalfSide || 0;
}
