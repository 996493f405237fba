// What `builtInEffects` shows where a row names nothing. Speeds are in metres per second.
import type { Node } from "@babylonjs/core/node.js";

import { familyOf } from "../../core/names.js";
import { clamp } from "../../core/range.js";
import { REFERENCE_SIZE } from "../../core/response.js";
import { type Touch, WET_STEPS } from "../../core/touch.js";
import type { ILookup } from "../../sound/database/bank.js";
import type { IFoleyDecal, IFoleyParticle } from "../../sound/database/format.js";

/** One side of a touch, with its names folded and cut to their dotted roots. */
interface IEffectFacts {
    readonly state: string;
    readonly surface: string;
    readonly condition: string;
    readonly striker: string;
    readonly tags: readonly string[];
}

/** A decal, and how strongly it shows at first: 0 to 1, by default 1. */
export interface IPrint extends IFoleyDecal {
    opacity?: number;
}

const PRINTS = new Map([
    ["sand", ""],
    ["snow", "-snow"],
    ["mud", "-mud"],
]);
/** The surfaces whose pieces have a look of their own. */
const DEBRIS = new Map([
    ["wood", "debris-wood"],
    ["glass", "debris-glass"],
    ["ice", "debris-glass"],
    ["ceramic", "debris-ceramic"],
]);
const SHOT = new Map([...DEBRIS, ["metal", "sparks"], ["flesh", "blood"]]);

export class BuiltInEffects {
    /** How many wet prints each walker has left. */
    private readonly wetFeet = new WeakMap<Node, number>();

    /** For one side of a touch. `isTrail` is for a loop that is under way. */
    choose(
        touch: Touch,
        { query, tags }: ILookup,
        intensity: number,
        isTrail: boolean,
    ): { particle?: IFoleyParticle; decal?: IPrint } {
        const facts = {
            state: familyOf(query.state),
            surface: familyOf(query.surface),
            // Wet feet do not make the ground wet.
            condition: touch.wetSteps ? "" : familyOf(query.condition),
            striker: familyOf(query.striker),
            tags,
        };
        const print = touch.kind === "step" && !isTrail ? choosePrint(touch, facts, this.wetFeet) : undefined;
        return { particle: chooseParticle(touch, facts, intensity), decal: print ?? chooseHole(touch, facts) };
    }
}

function chooseParticle(
    { kind, speed, mover, surfaceSounder }: Touch,
    facts: IEffectFacts,
    intensity: number,
): IFoleyParticle | undefined {
    const { state, surface, striker, tags } = facts;
    const bulk = clamp(Math.sqrt(((surfaceSounder?.body ?? mover).size ?? REFERENCE_SIZE) / REFERENCE_SIZE), 0.4, 3);
    let name: string | undefined;
    if (surface === "bullet") {
        return;
    } else if (kind === "hit" && state === "break") {
        return { name: DEBRIS.get(surface) ?? "debris", scale: bulk };
    } else if (kind === "hit" && state === "splash") {
        return { name: surface === "mud" ? surface : state, scale: (0.5 + 2 * intensity) * bulk };
    } else if (kind !== "step" && speed < 1) {
        return;
    } else if (surface === "snow" || surface === "mud") {
        name = surface;
    } else if (isWet(facts)) {
        name = "splash";
    } else if (surface === "sand" || tags.includes("dusty")) {
        name = "dust";
    } else if (kind === "hit" && striker === "bullet") {
        return { name: SHOT.get(surface) ?? "debris", scale: 0.5 };
    } else if (surface === "metal" && (striker === "metal" || striker === "stone")) {
        name = (kind === "hit" && speed > 4) || (kind === "slide" && speed > 2) ? "sparks" : undefined;
    }
    return name ? { name, scale: 0.5 + intensity } : undefined;
}

/** A liquid closes over a hole, and a decal would not bend with a body's skin. */
function chooseHole({ kind }: Touch, { state, surface, striker, tags }: IEffectFacts): IPrint | undefined {
    const isHoled = state !== "break" && state !== "splash" && surface !== "flesh" && !tags.includes("wet");
    const [name, width] = DEBRIS.get(surface) === "debris-glass" ? ["bullet-hole-glass", 0.16] : ["bullet-hole", 0.07];
    return kind === "hit" && striker === "bullet" && isHoled
        ? { name, size: [width, width, 0.1], lifeSpan: 30 }
        : undefined;
}

function choosePrint(touch: Touch, facts: IEffectFacts, wetFeet: WeakMap<Node, number>): IPrint | undefined {
    const { node } = touch.mover;
    const wetness = touch.wetSteps ?? (node && wetFeet.get(node)) ?? 0;
    const isSoaking = isWet(facts);
    if (node) {
        wetFeet.set(node, isSoaking ? WET_STEPS : Math.max(0, wetness - 1));
    }
    const isAnimal = facts.striker === "paw" || facts.striker === "hoof";
    const shape = `${isAnimal ? facts.striker : "foot"}print`;
    const size = isAnimal ? ([0.12, 0.13, 0.1] as const) : undefined;
    const tint = PRINTS.get(facts.surface);
    if (tint !== undefined) {
        return { name: shape + tint, size };
    }
    return wetness && !isSoaking
        ? { name: `${shape}-wet`, size, lifeSpan: 6, opacity: wetness / WET_STEPS }
        : undefined;
}

function isWet({ state, surface, condition, tags }: IEffectFacts): boolean {
    return surface === "water" || condition === "wet" || state === "wade" || state === "swim" || tags.includes("wet");
}
