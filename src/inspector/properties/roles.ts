import { FoleyZoneBehavior } from "../../features/liquids/zone-behavior.js";
import { MovableSoundBehavior } from "../../features/movable-sound-behavior.js";
import { movers } from "../../features/props/registry.js";
import { FootstepBehavior } from "../../features/steps/footstep-behavior.js";
import { walkers } from "../../features/steps/registry.js";
import { zones } from "../../scene/zone-registry.js";
import { MOVER_LINES, type Option, WALKER_LINES, ZONE_LINES } from "./options.js";

/** A behavior that the Inspector tunes. */
export interface IRole {
    readonly role: "mover" | "walker" | "zone";
    /** The class, as code spells it. */
    readonly type: string;
    /** The behavior's own `name`. */
    readonly name: string;
    readonly options: readonly Option[];
    readonly registry: { readonly key: string };
    readonly create: () => MovableSoundBehavior | FootstepBehavior | FoleyZoneBehavior;
}

export const ROLES: readonly IRole[] = [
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
];
