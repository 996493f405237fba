import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { motionScaleOf } from "../scale.js";

/** What is known of one physics step. */
export class PhysicsStep {
    /** Simulated seconds at its end. */
    time = 0;
    seconds = 0;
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
