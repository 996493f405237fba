// What `builtInEffects` shows where a row names nothing. Speeds are in metres per second.
import type { Node } from "@babylonjs/core/node.js";

import type { Touch } from "../core/touch.js";
import type { IFoleyDecal, IFoleyParticle } from "../database/format.js";

/** One side of a touch, with its names folded and cut to their dotted roots. */
export interface IEffectFacts {
    readonly surface: string;
    readonly condition: string;
    readonly striker: string;
    readonly tags: readonly string[];
}

/** A decal, and how strongly it shows at first: 0 to 1, by default 1. */
export interface IPrint extends IFoleyDecal {
    opacity?: number;
}

const WET_PRINTS = 6;
const PRINTS = new Map([
    ["sand", ""],
    ["snow", "-snow"],
    ["mud", "-mud"],
]);

export function chooseParticle(
    { kind, speed }: Touch,
    facts: IEffectFacts,
    intensity: number,
): IFoleyParticle | undefined {
    const { surface, striker, tags } = facts;
    let name: string | undefined;
    if (kind !== "step" && speed < 1) {
        return;
    } else if (surface === "snow" || surface === "mud") {
        name = surface;
    } else if (isWet(facts)) {
        name = "splash";
    } else if (surface === "sand" || tags.includes("dusty")) {
        name = "dust";
    } else if (surface === "metal" && (striker === "metal" || striker === "stone")) {
        name = (kind === "hit" && speed > 4) || (kind === "slide" && speed > 2) ? "sparks" : undefined;
    }
    return name ? { name, scale: 0.5 + intensity } : undefined;
}

/** `wetFeet` holds how many wet prints each walker has left. */
export function choosePrint(touch: Touch, facts: IEffectFacts, wetFeet: WeakMap<Node, number>): IPrint | undefined {
    const { node } = touch.mover;
    const wetness = (node && wetFeet.get(node)) ?? 0;
    const isSoaking = isWet(facts);
    if (node) {
        wetFeet.set(node, isSoaking ? WET_PRINTS : Math.max(0, wetness - 1));
    }
    const isAnimal = facts.striker === "paw" || facts.striker === "hoof";
    const shape = `${isAnimal ? facts.striker : "foot"}print`;
    const size = isAnimal ? ([0.12, 0.13, 0.1] as const) : undefined;
    const tint = PRINTS.get(facts.surface);
    if (tint !== undefined) {
        return { name: shape + tint, size };
    }
    return wetness && !isSoaking
        ? { name: `${shape}-wet`, size, lifeSpan: 6, opacity: wetness / WET_PRINTS }
        : undefined;
}

function isWet({ surface, condition, tags }: IEffectFacts): boolean {
    return surface === "water" || condition === "wet" || tags.includes("wet");
}
