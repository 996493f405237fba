import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { motionScaleOf } from "../scale.js";

/** Seconds by which a replayed step moves the clock: steps are told apart by their times. */
const INSTANT = 1e-7;

/** What is known of one physics step. */
export class PhysicsStep {
    /** Simulated seconds at its end. */
    time = 0;
    seconds = 0;
    /** Whether it replays the past, inside `Foley.resimulate`, and the seconds of that replay so far. */
    isReplay = false;
    replaySeconds = 0;
    /** The longest of the latest steps. Havok's stacks shiver in proportion to it. */
    longestSeconds = 0;
    /** Scene units per second squared. */
    gravity = 0;
    /** Unit vector against gravity; zero without gravity. */
    readonly up = new Vector3();
    /** The scale at which bodies move. Motion is judged in these metres, so all that is seen to bounce is a hit. */
    unitsPerMeter: number;

    /** `drawnUnitsPerMeter` is the game's `unitsPerMeter`, which gives things their sizes. */
    constructor(readonly drawnUnitsPerMeter: number) {
        this.unitsPerMeter = drawnUnitsPerMeter;
    }

    /** The seconds that it adds to the present. */
    get newSeconds(): number {
        return this.isReplay ? 0 : this.seconds;
    }

    advance(seconds: number): void {
        this.seconds = seconds;
        this.time += this.newSeconds || INSTANT;
        this.replaySeconds += seconds - this.newSeconds;
        this.longestSeconds = Math.max(seconds, this.longestSeconds * (1 - seconds));
    }

    setGravity({ x, y, z }: Vector3): void {
        const gravity = (this.gravity = Math.hypot(x, y, z));
        this.up.set(-x / gravity || 0, -y / gravity || 0, -z / gravity || 0);
        this.unitsPerMeter = motionScaleOf(this.drawnUnitsPerMeter, gravity);
    }

    /** Turns metres per second as judged into those of the same motion at life size, which are what is heard. */
    toLifeSpeed(speed: number): number {
        return speed * Math.sqrt(this.unitsPerMeter / this.drawnUnitsPerMeter);
    }
}
