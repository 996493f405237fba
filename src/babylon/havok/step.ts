import { Triple } from "./motion.js";

/** What is known of one physics step. */
export class PhysicsStep {
    /** Simulated seconds at its end. */
    time = 0;
    seconds = 0;
    /** The longest of the latest steps. Havok's stacks shiver in proportion to it. */
    longestSeconds = 0;
    /** Whether so many bodies move that each gets less care. */
    isCrowded = false;
    /** Scene units per second squared. */
    gravity = 0;
    /** Unit vector against gravity; zero without gravity. */
    readonly up = new Triple();

    constructor(readonly unitsPerMeter: number) {}
}
