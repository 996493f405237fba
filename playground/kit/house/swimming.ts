import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { POOL, roomAt } from "./plan.js";

/** The height of a floating swimmer's soles, which keeps the eyes out of the water. */
const AFLOAT = POOL.level - 1.3;
/** Metres above that at which the water still carries. */
const MARGIN = 0.1;
/** Metres per second. */
const SPEED = { dive: 2, rise: 1 };
/** The sine of the angle below level from which a swimmer dives. */
const DIVING_SLOPE = 0.3;

/** Metres per second upwards, for one who swims along the unit vector `way`, or rests. Undefined out of deep water. */
export function findLift(soles: Vector3, way: Vector3 | null): number | undefined {
    if (soles.y > AFLOAT + MARGIN || roomAt(soles)?.name !== "cellar") {
        return undefined;
    }
    return way && way.y < -DIVING_SLOPE ? SPEED.dive * way.y : SPEED.rise * Clamp(3 * (AFLOAT - soles.y), -1, 1);
}
