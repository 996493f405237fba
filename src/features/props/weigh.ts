import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { weightOf } from "../../core/response.js";
import type { PhysicsStep } from "../../scene/bodies/step.js";
import { shapeOf } from "../../scene/shape.js";
import type { Prop } from "./prop.js";

/** Gives the prop's side of a touch the mass, size and shape of its body. */
export function weigh(prop: Prop, { drawnUnitsPerMeter }: PhysicsStep): void {
    if (prop.isWeighed) {
        return;
    }
    const { side, isDynamic, body, tuning } = prop;
    // What is not dynamic has a shape only while its behavior states a form, which may change unannounced.
    prop.isWeighed = isDynamic;
    side.mass = isDynamic && body.inverseMass > 0 ? Math.fround(1 / body.inverseMass) : undefined;
    side.size = isDynamic ? (2 * body.motion.longestHalfSide) / drawnUnitsPerMeter : undefined;
    side.shape = isDynamic || tuning?.form ? shapeOf(body.physics, drawnUnitsPerMeter) : undefined;
    side.weight = weightOf(side.mass, side.size);
}

/** Where a point lies on the prop, from 0 at its middle to 1 at its edge. */
export function eccentricityOf({ body: { motion } }: Prop, point: Vector3): number {
    return Vector3.Distance(point, motion.center) / motion.longestHalfSide || 0;
}
