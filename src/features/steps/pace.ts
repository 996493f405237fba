import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { MoveRhythm } from "./move-rhythm.js";

/** Metres that a person may sway or be shaken without going anywhere. */
const SLACK = 0.08;
/** Seconds that it still counts as moving within the slack, as when it turns back. */
const SLACK_TIME = 0.4;
/** Seconds over which speed is smoothed; and periods, for a walker whose updates come early and late. */
const SMOOTHING = 0.07;
const SMOOTHED_PERIODS = 3.5;
/** The least weight that a start is given, so that its first frames do not read too fast. */
const LEAST_WEIGHT = 0.4;
/** Metres per second, for a person. */
const SLOWEST = 0.1;
/** How much faster than the walker its travel is paid out after a late packet, to catch up. */
const CATCH_UP = 1.25;

/** Turns a walker's movements into travel, speed and heading, leaving out jiggle and evening out sparse updates. */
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
    /** Seconds that `smoothed` has yet to take in. */
    private unmeasured = 0;
    /** Metres moved and not yet paid out as `travel`. */
    private backlog = 0;

    constructor(private readonly rhythm: MoveRhythm) {}

    /** False for the first moments after a stand, when `speed` is still too low. */
    get isSettled(): boolean {
        return this.weight >= LEAST_WEIGHT;
    }

    /** In place of `advance`, for a frame whose move was no walking. */
    skip(): void {
        this.travel = this.unmeasured = 0;
    }

    /** `move` is in metres. `scale` is the walker's size over a person's. */
    advance(seconds: number, move: Vector3, scale: number): void {
        const { rhythm } = this;
        const length = move.length();
        const slack = SLACK * scale;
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
            this.measure(length, SLOWEST * scale);
        }
        const isGoing = this.secondsStill < SLACK_TIME + 2 * rhythm.period && this.smoothed > SLOWEST * scale;
        const isUnsure = rhythm.isWaiting && (rhythm.isOverdue || !this.isSettled);
        this.speed = isGoing && !isUnsure ? this.smoothed / Math.max(this.weight, LEAST_WEIGHT) : 0;
        this.payOut(seconds);
    }

    private measure(meters: number, slowest: number): void {
        const { rhythm, unmeasured } = this;
        const smoothing = rhythm.isWaiting ? Math.max(SMOOTHING, SMOOTHED_PERIODS * rhythm.period) : SMOOTHING;
        const share = 1 - Math.exp(-unmeasured / smoothing);
        this.smoothed += (meters / unmeasured - this.smoothed) * share;
        this.weight = this.smoothed > slowest ? this.weight + (1 - this.weight) * share : 0;
        this.unmeasured = 0;
    }

    /** Spreads an update's travel over the frames until the next, or steps would fall only as packets arrive. */
    private payOut(seconds: number): void {
        const { rhythm, speed, backlog } = this;
        const rate = backlog > 1.5 * speed * rhythm.period ? CATCH_UP * speed : speed;
        this.travel = rhythm.isWaiting ? Math.min(backlog, rate * seconds) : backlog;
        this.backlog -= this.travel;
    }
}
