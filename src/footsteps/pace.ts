import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** Metres that a walker may sway or be shaken without going anywhere. */
const SLACK = 0.08;
/** Seconds that it still counts as moving within the slack, as when it turns back. */
const SLACK_TIME = 0.4;
/** Seconds over which speed is smoothed, for games that do not move their characters on every frame. */
const SMOOTHING = 0.07;
/** The least weight that a start is given: one frame's move may stand for several, up to a thirtieth of a second. */
const LEAST_WEIGHT = 0.4;
/** Metres per second. */
const SLOWEST = 0.1;

/** Turns a walker's movements over the ground into travel, speed and heading, leaving out jiggle. */
export class Pace {
    /** Metres covered in the last frame. */
    travel = 0;
    /** Metres per second; 0 when it stands. */
    speed = 0;
    /** The way that it last went, as a unit vector; zero until it has moved. */
    readonly heading = new Vector3();
    private readonly slack = new Vector3();
    private smoothed = 0;
    /** The share of `smoothed` that has come since the walker last stood. Without it, every run would start as a walk. */
    private weight = 0;
    private secondsStill = Infinity;

    /** False for the first moments after a stand, when `speed` is still too low. */
    get isSettled(): boolean {
        return this.weight >= LEAST_WEIGHT;
    }

    /** `move` is in metres, level with the ground. */
    advance(seconds: number, move: Vector3): void {
        const length = move.length();
        const reach = this.slack.addInPlace(move).length();
        // The margin keeps rounding from counting as travel.
        this.travel = reach > SLACK + 1e-6 ? reach - SLACK : 0;
        this.secondsStill += seconds;
        if (this.travel > 0) {
            this.slack.scaleInPlace(SLACK / reach);
            move.scaleToRef(1 / length, this.heading);
            this.secondsStill = 0;
        }
        const share = 1 - Math.exp(-seconds / SMOOTHING);
        this.smoothed += (length / seconds - this.smoothed) * share;
        this.weight = this.smoothed > SLOWEST ? this.weight + (1 - this.weight) * share : 0;
        const speed = this.smoothed / Math.max(this.weight, LEAST_WEIGHT);
        this.speed = this.secondsStill < SLACK_TIME && this.smoothed > SLOWEST ? speed : 0;
    }
}
