import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { ITouchSide, Touch } from "../../core/touch.js";
import { type IWaterline, type Pools, surfaceOf } from "./pools.js";

/** A thing has left a liquid once it is this many metres clear, or has been out for this many seconds. Less is bobbing. */
const CLEAR = 0.5;
const DRYING_SECONDS = 1;

/** Whether one thing is in a liquid, judged by its lowest point. */
export class Immersion {
    /** Over its lowest point; null while that is out of the liquid. */
    waterline: IWaterline | null = null;
    /** True from its entry until it has truly left. */
    isIn = false;
    readonly lowest = new Vector3();
    private secondsOut = 0;

    constructor(private readonly pools: Pools) {}

    /** Puts it somewhere, without having travelled there. */
    place(lowest: Vector3): void {
        this.lowest.copyFrom(lowest);
        this.waterline = this.pools.at(lowest);
        this.isIn = this.waterline !== null;
        this.secondsOut = 0;
    }

    /** Returns where it entered, if this move was an entry. `height` is its own, in scene units. */
    moveTo(lowest: Vector3, height: number, seconds: number): IWaterline | null {
        const { pools, isIn: wasIn } = this;
        const near = pools.at(lowest, wasIn ? CLEAR * pools.unitsPerMeter : 0);
        const line = (this.waterline = near && near.depth > 0 ? near : null);
        // A fast thing may pass right through a shallow volume within one step.
        const crossing = wasIn ? null : pools.crossing(this.lowest, lowest);
        // With no crossing, the liquid rose or the thing came in from the side. That splashes only near the surface.
        const entry = wasIn ? null : (crossing ?? (line && line.depth < height ? line : null));
        this.secondsOut = line ? 0 : this.secondsOut + seconds;
        this.isIn = line !== null || (near !== null && this.secondsOut < DRYING_SECONDS);
        this.lowest.copyFrom(lowest);
        // Where liquids overlap, the zone that wins may not be the one whose mesh was crossed.
        return entry && { ...entry, zone: (line ?? entry).zone };
    }

    /** The liquid is what sounds, so it is the surface, and what enters is the striker. */
    splash({ zone, point }: IWaterline, mover: ITouchSide, speed: number): Touch {
        return {
            kind: "hit",
            state: "splash",
            ...surfaceOf(zone),
            mover,
            other: { node: zone.attachedNode, instanceIndex: 0 },
            position: point.clone(),
            normal: this.pools.up.clone(),
            speed,
            oneSided: true,
            // A soft body splashes as brightly as a hard one.
            strikerHardness: 1,
        };
    }
}
