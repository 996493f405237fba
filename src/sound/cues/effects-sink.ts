import type { Touch } from "../../core/touch.js";
import type { ISide } from "./cue.js";

/** Shows the particles and decals of the touches that cues have looked up. */
export interface IEffectsSink {
    /** False if these sides can show nothing, so that their intensity need not be worked out. */
    mayShow(sides: readonly ISide[]): boolean;
    /** `intensity` is from 0 to 1. `isTrail` is for a loop that is under way. */
    show(touch: Touch, sides: readonly ISide[], intensity: number, isTrail?: boolean): void;
}
