import { FoleyZoneBehavior } from "../../features/liquids/zone-behavior.js";
import { MovableSoundBehavior } from "../../features/movable-sound-behavior.js";
import { movers } from "../../features/props/registry.js";
import { FootstepBehavior } from "../../features/steps/footstep-behavior.js";
import { walkers } from "../../features/steps/registry.js";
import { zones } from "../../scene/zone-registry.js";
import { MOVER_LINES, WALKER_LINES, ZONE_LINES } from "./options.js";

/** The behaviors that the Inspector tunes. `type` is the class as code spells it, and `name` is the behavior's own. */
export const ROLES = [
    {
        role: "mover",
        type: "MovableSoundBehavior",
        name: "MovableSound",
        options: MOVER_LINES,
        registry: movers,
        create: () => new MovableSoundBehavior(),
    },
    {
        role: "walker",
        type: "FootstepBehavior",
        name: "Footstep",
        options: WALKER_LINES,
        registry: walkers,
        create: () => new FootstepBehavior(),
    },
    {
        role: "zone",
        type: "FoleyZoneBehavior",
        name: "FoleyZone",
        options: ZONE_LINES,
        registry: zones,
        create: () => new FoleyZoneBehavior({}),
    },
] as const;
