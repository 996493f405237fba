import type { ITouchOwner } from "../../core/touch.js";
import type { AnimatedGait } from "../rigs/animated-gait.js";
import type { IFootstepOptions } from "./footstep-options.js";

/** What a running walker reads of its `FootstepBehavior`, which documents these members. They may change at any time. */
export interface IWalkerSettings
    extends Readonly<Required<Omit<IFootstepOptions, "animationGroups" | "feet" | keyof ITouchOwner>>>, ITouchOwner {
    readonly state: string | null;
    readonly desiredSpeed: number | null;
    readonly givenRunSpeed: number | null;
    readonly gait: AnimatedGait | null;
    readonly knownGait: AnimatedGait | null;
    /** Written by the walker, which measures itself. */
    scale: number;
}
