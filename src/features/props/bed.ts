import type { PhysicsStep } from "../../scene/bodies/step.js";
import { surfaceAndConditionAt } from "../../scene/precedence.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import type { Prop } from "./prop.js";

/** The surface of the `bed` that a prop lies on, assuming that it lies flat. */
export function surfaceUnder(
    context: IDetectorContext,
    { up, drawnUnitsPerMeter }: PhysicsStep,
    { body, side }: Prop,
    bed: Prop,
): string | undefined {
    const normal = up.clone();
    const depth = ((side.shape?.sides[2] ?? 0) * drawnUnitsPerMeter) / 2;
    const point = body.motion.center.subtract(normal.scale(depth));
    const { node, instanceIndex } = bed.side;
    const spot = { node, instanceIndex, point, normal, isMover: bed.isDynamic };
    return bed.body.isReleased ? undefined : surfaceAndConditionAt(context, spot).surface?.name;
}
