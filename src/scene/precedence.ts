import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IDetectorContext, IFoundSurface, ISurfacePart } from "./surface-finder.js";

/** Where something is touched. */
interface ITouchedSpot {
    /** Null if nothing is known to be there: a zone may still name a surface. */
    readonly node: Node | null;
    readonly instanceIndex?: number;
    readonly part?: ISurfacePart;
    /** World space. Without it, no zone applies. */
    readonly point?: Vector3;
    /** Out of the node. */
    readonly normal?: Vector3;
    /** True for a prop or a moving part, which keeps its own surface inside a zone. */
    readonly isMover?: boolean;
}

/**
 * The surface and the condition at a spot. A zone's surface replaces the ground's. `ownCondition`, a walker's or a
 * trigger's, wins over a zone's condition, and that over Foley's.
 */
export function surfaceAndConditionAt(
    world: Pick<IDetectorContext, "surfaces" | "condition">,
    { node, instanceIndex = 0, part, point, normal, isMover }: ITouchedSpot,
    ownCondition?: string | null,
): { surface: IFoundSurface | null; condition: string | undefined } {
    const zones = point && world.surfaces.zonesAt(point);
    const zoneSurface = isMover ? undefined : zones?.surface;
    return {
        surface: zoneSurface ?? (node && world.surfaces.find(node, instanceIndex, point, normal, part)),
        condition: ownCondition ?? zones?.condition ?? world.condition() ?? undefined,
    };
}
