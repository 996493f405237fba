// Tells which of a rig's limbs bear its body.
import { clamp } from "../../core/range.js";
import { best, mean, quantile } from "../../core/statistics.js";
import type { ILimb, ILimbs } from "./limbs.js";
import { strideOn } from "./part-motion.js";
import { FEET } from "./thresholds.js";

type FlatAxis = "x" | "z";

export interface IFeet {
    readonly feet: readonly ILimb[];
    /** The axis that runs from side to side. */
    readonly across: FlatAxis;
    /** The height at which the feet come down. */
    readonly floor: number;
}

/**
 * A foot goes one way along the ground and comes back through the air, has a twin on the other side, and comes down
 * to the same level as the other feet. Few rigs show all of that, so the signs are added up and compared with those
 * of the surest limb.
 */
export function findFeet({ limbs: all, top, height }: ILimbs): IFeet | null {
    const bottom = top - height;
    // Leave out high limbs, such as arms that swing while the feet stand still.
    const limbs = all.filter(({ level }) => level < bottom + FEET.highest * height);
    if (limbs.length === 0) {
        return null;
    }
    const hasTwin = (limb: ILimb): boolean => limbs.some((other) => areTwins(limb, other, height));
    const signs = new Map(
        limbs.map((limb) => [limb, treading(limb, height) + (hasTwin(limb) ? FEET.twinEvidence : 0)]),
    );
    const evidenceOf = (limb: ILimb): number => signs.get(limb)! + nameScore(limb);
    const surest = best(
        limbs,
        (limb) =>
            evidenceOf(limb) +
            Math.min(limb.swing / (FEET.clearStride * height), 1) / 2 -
            clamp((limb.level - bottom) / (FEET.highest * height), 0, 1) * 1.5,
    );
    const along = strideOn(surest, "x") > strideOn(surest, "z") ? "x" : "z";
    const strideOf = (limb: ILimb): number => Math.hypot(strideOn(limb, along), strideOn(limb, "y"));
    const isDown = (limb: ILimb): boolean =>
        Math.abs(limb.level - surest.level) <=
        (nameScore(limb) > 0 ? FEET.namedFloorTolerance : FEET.floorTolerance) * height;
    const plain = limbs.filter(
        (limb) =>
            isDown(limb) &&
            strideOf(limb) >= FEET.leastStride * strideOf(surest) &&
            evidenceOf(limb) >=
                (hasTwin(surest) && !hasTwin(limb) ? FEET.leastLoneEvidence : FEET.leastEvidence) * signs.get(surest)!,
    );
    // A foot that drags, or dips through the floor, has little evidence of its own, so accept the twin of a foot too.
    const feet = limbs.filter((limb) => plain.some((foot) => foot === limb || areTwins(limb, foot, height)));
    if (feet.length === 0) {
        return null;
    }
    const spreadOn = (axis: FlatAxis): number =>
        Math.max(...feet.map(({ home }) => home[axis])) - Math.min(...feet.map(({ home }) => home[axis]));
    // A biped that goes along X may only be stepping sideways: its feet stand side by side whichever way it goes.
    const facesX =
        feet.length === 2 ? spreadOn("z") > 2 * spreadOn("x") && (along === "x" || !surest.swing) : along === "x";
    return {
        feet: feet.sort((one, other) => one.joint - other.joint),
        across: facesX ? "z" : "x",
        floor: quantile(
            feet.map(({ level }) => level),
            0.4,
        ),
    };
}

function nameScore({ parts }: ILimb): number {
    if (parts.some(({ hint }) => hint === "foot" || hint === "leg")) {
        return FEET.legNameEvidence;
    }
    return parts.some(({ hint }) => hint === "prop")
        ? FEET.propNameEvidence
        : parts.every(({ isAccessory }) => isAccessory)
          ? FEET.accessoryEvidence
          : 0;
}

/** From 0 for a pendulum, which goes forth as it goes back, to nearly 2 for a limb that goes one way flat and returns lifted. */
function treading(limb: ILimb, height: number): number {
    const { heights, level, sway } = limb;
    const first = strideOn(limb, "x") > strideOn(limb, "z") ? 0 : 2;
    const lift = Math.max(quantile(heights, 1) - quantile(heights, 0), FEET.flat * height);
    let distance = 0;
    let flatTravel = 0;
    let area = 0;
    for (let sample = 1; sample < heights.length; sample++) {
        const move = sway[sample * 3 + first] - sway[sample * 3 - 3 + first];
        const y = (heights[sample] + heights[sample - 1]) / 2 - level;
        distance += Math.abs(move) / 2;
        flatTravel += Math.abs(y) < Math.min(FEET.flat * height, lift / 4) ? move : 0;
        area += y * move;
    }
    const strides = distance > FEET.flat * height ? (Math.abs(flatTravel) + Math.abs(area) / lift) / distance : 0;
    // On the spot a foot only rests and rises.
    const rests = mean(heights.map((y) => Number(Math.abs(y - level) < lift / 20))) > 0.3;
    return Math.max(strides, rests && lift > 2 * FEET.flat * height && strideOn(limb, "y") > limb.swing * 0.8 ? 1 : 0);
}

/** Whether two limbs are built and move alike, side by side. */
function areTwins(one: ILimb, other: ILimb, height: number): boolean {
    const { x, z } = one.home.subtract(other.home);
    const [near, far] = [Math.abs(x), Math.abs(z)].sort((a, b) => a - b);
    return (
        one !== other &&
        Math.sign(nameScore(one)) === Math.sign(nameScore(other)) &&
        Math.abs(one.level - other.level) <= FEET.floorTolerance * height &&
        Math.min(one.swing, other.swing) >= 0.6 * Math.max(one.swing, other.swing) &&
        Math.min(one.size, other.size) >= 0.7 * Math.max(one.size, other.size) &&
        Math.abs(one.depth - other.depth) <= 1 &&
        near <= far / 2 + one.swing
    );
}
