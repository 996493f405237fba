import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Motion } from "../../babylon/havok/motion.js";
import { type Numbers, readVector } from "../../babylon/havok/numbers.js";
import type { PhysicsStep } from "../../babylon/havok/step.js";
import { surfaceAndConditionAt } from "../../scene/precedence.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import type { Prop } from "./prop.js";

/** The surface of the `bed` that a prop lies on, taken to be on its thinnest side. */
export function surfaceUnder(
    context: IDetectorContext,
    motions: Numbers,
    { up, unitsPerMeter }: PhysicsStep,
    { at, side }: Prop,
    bed: Prop,
): string | undefined {
    const normal = new Vector3(up.x, up.y, up.z);
    const depth = ((side.shape?.sides[2] ?? 0) * unitsPerMeter) / 2;
    const point = readVector(motions, at + Motion.CENTER).subtractInPlace(normal.scale(depth));
    const { node, instanceIndex } = bed.side;
    const spot = { node, instanceIndex, point, normal, isMover: bed.isDynamic };
    return bed.body.isReleased ? undefined : surfaceAndConditionAt(context, spot).surface?.name;
}
