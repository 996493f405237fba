import type { IWalkerContext } from "./registry.js";
import { WARNINGS } from "./thresholds.js";
import type { Walker } from "./walker.js";

/** Tells the console, once, of a walker that has never stood on anything, and so takes no steps. */
export class AirWarning {
    /** True once it has warned, or the walker has stood on something. */
    private isSettled = false;
    private seconds = 0;
    /** Metres. */
    private lastGap = 0;

    constructor(
        private readonly walker: Walker,
        private readonly context: IWalkerContext,
    ) {}

    advance(seconds: number): void {
        const { walker, context } = this;
        if (this.isSettled || !walker.isActive) {
            return;
        }
        const { ground, stance, flight } = walker.footing;
        if (!flight.isAirborne) {
            // With no ground, keep watching: the level may still be loading.
            this.isSettled = ground !== null;
            this.seconds = 0;
            return;
        }
        const gap = ground ? stance.soles.subtract(ground.point).dot(stance.up) / context.unitsPerMeter : 0;
        this.seconds += this.lastGap - gap > WARNINGS.fallSpeed * seconds ? 0 : seconds;
        this.lastGap = gap;
        if (this.seconds > WARNINGS.airSeconds) {
            this.isSettled = true;
            const cause = ground
                ? `its soles are ${gap.toFixed(2)} m above "${ground.node.name}". If its origin is not at its feet, add that to footOffset.`
                : "it finds no ground under it. Check the ground's collider, and groundFilter.";
            context.warn(
                `The FootstepBehavior on "${walker.node.name}" is always in the air, so it takes no steps: ${cause}`,
            );
        }
    }
}
