import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { clamp } from "../../core/range.js";
import type { Touch } from "../../core/touch.js";
import { Motion, rotationOf } from "../../babylon/havok/motion.js";
import { lengthAt, type Numbers, readVector } from "../../babylon/havok/numbers.js";
import type { PhysicsStep } from "../../babylon/havok/step.js";
import type { IFloater } from "../../scene/liquid-finder.js";
import { Immersion } from "./immersion.js";
import type { Pools } from "./pools.js";

/** A body in a liquid is looked at again when it has moved by half its depth, within these metres. That spares rays. */
const SHORTEST_LOOK = 0.05;
const LONGEST_LOOK = 1;

const turn = /* @__PURE__ */ new Quaternion();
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

    advance({ body, side, isNew }: IFloater, motions: Numbers, step: PhysicsStep, struck?: Vector3): Touch | null {
        const { immersion } = this;
        const { up, unitsPerMeter } = this.pools;
        const { at } = body;
        const { x, y, z } = up
            .applyRotationQuaternionToRef(rotationOf(motions, at, turn).conjugateInPlace(), axis)
            .multiplyInPlace(readVector(motions, at + Motion.HALF_SIZE, lowest));
        const isRound = body.roundness === "always" || body.roundness === "upright";
        const halfHeight = isRound ? Math.hypot(x, y, z) : Math.abs(x) + Math.abs(y) + Math.abs(z);
        up.scaleAndAddToRef(-halfHeight, readVector(motions, at + Motion.CENTER, lowest));
        // While it was not followed, as when asleep, the liquid may have come or gone.
        if (isNew || step.time - this.seenAt > 1.5 * step.seconds) {
            immersion.place(
                readVector(motions, at + Motion.LINEAR, axis)
                    .scaleInPlace(-step.seconds)
                    .addInPlace(lowest),
            );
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
        const speed = Math.max(
            lengthAt(motions, at + Motion.LINEAR),
            struck ? lengthAt(motions, at + Motion.LAST_LINEAR) : 0,
        );
        return entry && immersion.splash(entry, side, speed / unitsPerMeter);
    }
}
