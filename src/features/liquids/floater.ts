import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { clamp } from "../../core/range.js";
import type { Touch } from "../../core/touch.js";
import type { PhysicsStep } from "../../scene/bodies/step.js";
import type { IFloater } from "../../scene/liquid-finder.js";
import { Immersion } from "./immersion.js";
import type { Pools } from "./pools.js";

/** A body in a liquid is looked at again when it has moved by half its depth, within these metres. That spares rays. */
const SHORTEST_LOOK = 0.05;
const LONGEST_LOOK = 1;

const axis = /* @__PURE__ */ new Vector3();
const lowest = /* @__PURE__ */ new Vector3();

/** Follows one rigid body, or one thin instance, into liquids. */
export class Floater {
    private readonly immersion: Immersion;
    /** Simulated seconds at the end of the last step in which it moved. */
    private seenAt = -Infinity;

    constructor(private readonly pools: Pools) {
        this.immersion = new Immersion(pools);
    }

    advance({ body, side, isNew }: IFloater, step: PhysicsStep, struck?: Vector3): Touch | null {
        const { immersion } = this;
        const { up, unitsPerMeter } = this.pools;
        const { motion } = body;
        const { x, y, z } = motion.toLocal(up, axis).multiplyInPlace(motion.halfSize);
        const isRound = body.roundness === "always" || body.roundness === "upright";
        const halfHeight = isRound ? Math.hypot(x, y, z) : Math.abs(x) + Math.abs(y) + Math.abs(z);
        up.scaleAndAddToRef(-halfHeight, lowest.copyFrom(motion.center));
        // While it was not followed, as when asleep, the liquid may have come or gone.
        if (isNew || step.time - this.seenAt > 1.5 * step.seconds) {
            immersion.place(motion.velocity.linear.scaleToRef(-step.seconds, axis).addInPlace(lowest));
        }
        this.seenAt = step.time;
        const { waterline } = immersion;
        const moved = Vector3.Distance(lowest, immersion.lowest) / unitsPerMeter;
        if (waterline && moved < clamp(waterline.depth / unitsPerMeter / 2, SHORTEST_LOOK, LONGEST_LOOK)) {
            return null;
        }
        // Within one step it may have been to the bottom of a puddle, and bounced out.
        const deepest = struck && struck.dot(up) < lowest.dot(up) ? struck : lowest;
        const entry = immersion.moveTo(deepest, 2 * halfHeight, step.seconds);
        // The bottom may have slowed it in this step.
        const speed = Math.max(motion.velocity.linear.length(), struck ? motion.lastVelocity.linear.length() : 0);
        return entry && immersion.splash(entry, side, speed / step.unitsPerMeter);
    }
}
