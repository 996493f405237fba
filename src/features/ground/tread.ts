import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Outline } from "./outline.js";

/** Games turn wheels for show, at rates that are often wrong, so only a plain lock or spin counts as slip. */
const TREAD = {
    /** A wheel is locked while its rim moves at under this share of its travel. */
    lockedShare: 0.03,
    /** It spins when its rim is this many times faster than usual for its travel. */
    spinFactor: 1.3,
    /** The radii of travel over which the usual rate is measured. */
    stretch: 6,
    /** Radians in a frame. A turn near π cannot be told from a smaller one backwards. */
    clearestTurn: 2,
} as const;

const scratch = /* @__PURE__ */ new Vector3();

/** Tells how far a wheel slips from how it turns and where it points. */
export class Tread {
    private readonly lastSpoke = new Vector3();
    /** Radians. It stops counting at a full turn, which shows that the game turns this wheel. */
    private turned = 0;
    /** The usual rate: the rim's least movement per unit of travel, over any one `TREAD.stretch`. */
    private gearing: number | null = null;
    private stretchTravel = 0;
    private stretchRim = 0;

    constructor(private readonly outline: Outline) {}

    /** Scene units slipped since the last call, in which the wheel went by `move` along the ground. */
    slip(move: Vector3): number {
        const { axes, axle, radius } = this.outline;
        const spoke = axes[(axle + 1) % 3];
        const sine = Vector3.CrossToRef(this.lastSpoke, spoke, scratch).dot(axes[axle]);
        const turn = Math.atan2(sine, this.lastSpoke.dot(spoke));
        this.lastSpoke.copyFrom(spoke);
        const isTurnedByGame = Math.abs(this.turned) > 2 * Math.PI;
        this.turned += isTurnedByGame ? 0 : turn;

        const sideways = move.dot(axes[axle]);
        const travel = Math.sqrt(Math.max(0, move.lengthSquared() - sideways ** 2));
        const rim = Math.abs(turn) * radius;
        if (rim < TREAD.lockedShare * travel) {
            return isTurnedByGame ? move.length() : Math.abs(sideways);
        }
        const usualRim = Math.max(1, this.gearing ?? 1) * travel;
        if (travel > 0 && usualRim < TREAD.clearestTurn * radius) {
            this.learnGearing(travel, rim);
        }
        return Math.hypot(sideways, rim > TREAD.spinFactor * usualRim ? rim - usualRim : 0);
    }

    private learnGearing(travel: number, rim: number): void {
        this.stretchRim += rim;
        this.stretchTravel += travel;
        if (this.stretchTravel > TREAD.stretch * this.outline.radius) {
            this.gearing = Math.min(this.gearing ?? Infinity, this.stretchRim / this.stretchTravel);
            this.stretchRim = this.stretchTravel = 0;
        }
    }
}
