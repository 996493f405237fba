import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** Metres that a walker may sway or be shaken without going anywhere. */
const SLACK = 0.08;
/** Seconds that it still counts as moving within the slack, as when it turns back. */
const SLACK_TIME = 0.4;
/** Seconds over which speed is smoothed, for games that do not move their characters on every frame. */
const SMOOTHING = 0.07;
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
    private secondsStill = Infinity;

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
        this.smoothed += (length / seconds - this.smoothed) * (1 - Math.exp(-seconds / SMOOTHING));
        this.speed = this.secondsStill < SLACK_TIME && this.smoothed > SLOWEST ? this.smoothed : 0;
    }
}
