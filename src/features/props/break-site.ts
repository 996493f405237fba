import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { familyOf } from "../../core/names.js";
import type { Touch } from "../../core/touch.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { placementOf } from "../../scene/thin-instances.js";
import type { Prop } from "./prop.js";

/** Metres from the broken thing within which its shards appear, and within which a body counts as inside it. */
const SPAWN_MARGIN = 0.5;
const INSIDE_MARGIN = 0.05;

/** Where a broken thing was and what it was made of, kept because its node is usually disposed at once. */
export class BreakSite {
    /** Its mesh's own box, or else the box round the meshes under it. Null without any. */
    private readonly box: { min: Vector3; max: Vector3; toWorld: Matrix } | null = null;

    constructor(
        private readonly touch: Touch,
        private readonly context: IDetectorContext,
    ) {
        const { node, instanceIndex } = touch.surfaceSounder?.body ?? touch.mover;
        const bounds = (node as Partial<Mesh> | null)?.getRawBoundingInfo?.();
        if (bounds?.diagonalLength) {
            const toWorld = placementOf(node!, instanceIndex).clone();
            this.box = { min: bounds.minimum.clone(), max: bounds.maximum.clone(), toWorld };
        } else if (node?.getChildMeshes().length) {
            this.box = { ...node.getHierarchyBoundingVectors(), toWorld: Matrix.Identity() };
        }
    }

    /** Whether a new body is a piece of the thing: inside it, or close by and not stated to be of other stuff. */
    isShard({ side: { node, instanceIndex } }: Prop): boolean {
        const { position, mover, surface } = this.touch;
        const { unitsPerMeter, surfaces } = this.context;
        const place = placementOf(node!, instanceIndex).getTranslation();
        const gap = this.gapTo(place);
        if (Vector3.Distance(place, position) / unitsPerMeter > (mover.size ?? 0) + SPAWN_MARGIN) {
            return false;
        }
        if (gap !== null && (gap < INSIDE_MARGIN || gap > SPAWN_MARGIN)) {
            return gap < INSIDE_MARGIN;
        }
        const own = surfaces.find(node!, instanceIndex);
        return !own || !!own.isGuess || !surface || familyOf(own.name) === familyOf(surface);
    }

    /** Metres from a point in world space to the box. */
    private gapTo(point: Vector3): number | null {
        if (!this.box) {
            return null;
        }
        const { min, max, toWorld } = this.box;
        const nearest = Vector3.Clamp(Vector3.TransformCoordinates(point, Matrix.Invert(toWorld)), min, max);
        return Vector3.Distance(Vector3.TransformCoordinates(nearest, toWorld), point) / this.context.unitsPerMeter;
    }
}
