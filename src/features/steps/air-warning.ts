import type { IWalkerContext } from "./registry.js";
import type { Walker } from "./walker.js";

/** Seconds in the air after which the warning is given. */
const PATIENCE = 3;
/** Metres per second towards the ground from which a walker is on its way there, as after a spawn in the sky. */
const FALLING = 0.5;

/** Tells the console, once, of a walker that has never stood on anything, and so takes no steps. */
export class AirWarning {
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
            // With no ground, its level may be yet to load.
            this.isSettled = ground !== null;
            this.seconds = 0;
            return;
        }
        const gap = ground ? stance.soles.subtract(ground.point).dot(stance.up) / context.unitsPerMeter : 0;
        this.seconds += this.lastGap - gap > FALLING * seconds ? 0 : seconds;
        this.lastGap = gap;
        if (this.seconds > PATIENCE) {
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
