import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { MoveRhythm } from "./move-rhythm.js";
import { TRAVEL } from "./thresholds.js";

/** Turns a walker's movements into travel, speed and heading, leaving out jiggle and evening out sparse updates. */
export class Pace {
    /** Metres covered in the last frame. */
    travel = 0;
    /** Metres per second; 0 when it stands. */
    speed = 0;
    /** The way that it last went, as a unit vector; zero until it has moved. */
    readonly heading = new Vector3();
    /** Metres moved that are still within the sway, and so are not yet travel. */
    private readonly slack = new Vector3();
    /** Metres per second. */
    private smoothed = 0;
    /** The share of `smoothed` that has come since the walker last stood. Without it, every run would start as a walk. */
    private weight = 0;
    private secondsStill = Infinity;
    /** Seconds since `smoothed` was last updated. */
    private unmeasured = 0;
    /** Metres moved and not yet paid out as `travel`. */
    private backlog = 0;

    constructor(private readonly rhythm: MoveRhythm) {}

    /** False for the first moments after a stand, when `speed` is still too low. */
    get isSettled(): boolean {
        return this.weight >= TRAVEL.settledWeight;
    }

    /** In place of `advance`, for a frame whose move was no walking. */
    skip(): void {
        this.travel = this.unmeasured = 0;
    }

    /** `move` is in metres. `scale` is the walker's size over a person's. */
    advance(seconds: number, move: Vector3, scale: number): void {
        const { rhythm } = this;
        const length = move.length();
        const slack = TRAVEL.sway * scale;
        const reach = this.slack.addInPlace(move).length();
        this.secondsStill += seconds;
        // The margin keeps rounding from counting as travel.
        if (reach > slack + 1e-6 && length > 0) {
            this.backlog += reach - slack;
            this.slack.scaleInPlace(slack / reach);
            move.scaleToRef(1 / length, this.heading);
            this.secondsStill = 0;
        }
        this.unmeasured = rhythm.hasMoved && rhythm.isOpening ? 0 : this.unmeasured + seconds;
        if (this.unmeasured > 0 && (rhythm.hasMoved || !rhythm.isWaiting)) {
            this.measure(length, TRAVEL.slowest * scale);
        }
        const isGoing =
            this.secondsStill < TRAVEL.swaySeconds + 2 * rhythm.period && this.smoothed > TRAVEL.slowest * scale;
        const isUnsure = rhythm.isWaiting && (rhythm.isOverdue || !this.isSettled);
        this.speed = isGoing && !isUnsure ? this.smoothed / Math.max(this.weight, TRAVEL.settledWeight) : 0;
        this.payOut(seconds);
    }

    private measure(meters: number, slowest: number): void {
        const { rhythm, unmeasured } = this;
        const smoothing = rhythm.isWaiting
            ? Math.max(TRAVEL.smoothingSeconds, TRAVEL.smoothingPeriods * rhythm.period)
            : TRAVEL.smoothingSeconds;
        const share = 1 - Math.exp(-unmeasured / smoothing);
        this.smoothed += (meters / unmeasured - this.smoothed) * share;
        this.weight = this.smoothed > slowest ? this.weight + (1 - this.weight) * share : 0;
        this.unmeasured = 0;
    }

    /** Spreads an update's travel over the frames until the next, or steps would fall only as packets arrive. */
    private payOut(seconds: number): void {
        const { rhythm, speed, backlog } = this;
        const rate = backlog > 1.5 * speed * rhythm.period ? TRAVEL.catchUp * speed : speed;
        this.travel = rhythm.isWaiting ? Math.min(backlog, rate * seconds) : backlog;
        this.backlog -= this.travel;
    }
}
