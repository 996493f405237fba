import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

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

    constructor(readonly unitsPerMeter: number) {}
}
