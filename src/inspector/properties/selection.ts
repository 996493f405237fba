import type { Material } from "@babylonjs/core/Materials/material.js";
import { Node } from "@babylonjs/core/node.js";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { FootstepBehavior } from "../../features/steps/footstep-behavior.js";
import { walkers } from "../../features/steps/registry.js";
import { MovableSoundBehavior } from "../../features/movable-sound-behavior.js";
import { movers } from "../../features/props/registry.js";
import { extraOf, tagOf } from "../../scene/set-surface.js";
import type { IFoundSurface } from "../../scene/surface-finder.js";
import type { FoleyZoneBehavior } from "../../features/liquids/zone-behavior.js";
import { zones } from "../../scene/zone-registry.js";

interface IBehaviors {
    readonly mover?: MovableSoundBehavior;
    readonly walker?: FootstepBehavior;
    readonly zone?: FoleyZoneBehavior;
}

export function behaviorsOf(node: Node): IBehaviors {
    const scene = node.getScene();
    const [mover, walker] = [movers.of(scene).get(node), walkers.of(scene).get(node)];
    return {
        mover: mover instanceof MovableSoundBehavior ? mover : undefined,
        walker: walker instanceof FootstepBehavior ? walker : undefined,
        zone: zones.of(scene).get(node) as FoleyZoneBehavior | undefined,
    };
}

/** The nearest ancestor with a behavior, as a character is to its mesh. */
export function ownerOf({ parent }: Node): Node | null {
    return parent && (Object.values(behaviorsOf(parent)).some(Boolean) ? parent : ownerOf(parent));
}

export function surfaceOf(diagnostics: Diagnostics, target: Node | Material): IFoundSurface | null {
    if (target instanceof Node) {
        return diagnostics.surfaceOf(target);
    }
    const tag = tagOf(target);
    if (tag) {
        return typeof tag === "string"
            ? { name: tag, origin: "SetSurface on this material" }
            : { name: "Varies by place", origin: "the SetSurface function on this material" };
    }
    const extra = extraOf(target);
    if (extra) {
        return { name: extra, origin: "the glTF extra on this material" };
    }
    const listed = diagnostics.listedSurface("materials", target.name);
    if (listed) {
        return { name: listed, origin: "the database's entry on this material" };
    }
    const match = target.name ? diagnostics.matchSurface(target.name) : null;
    return match && { name: match.surface, origin: `this material's name, which fits "${match.pattern}"` };
}
