// Sorts a rig's parts into limbs by how they move in one clip.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { best, quantile } from "../../core/statistics.js";
import {
    correlation,
    type IMotion,
    type IMovingPart,
    motionOf,
    moveAsOne,
    movingPartOf,
    strideOn,
} from "./part-motion.js";
import { barePart, type IPart, type SkinPoint } from "./parts.js";
import { lineageOf } from "./pose.js";
import { type ISurvey, survey } from "./survey.js";
import { LIMBS } from "./thresholds.js";
import type { Path, Tracer } from "./trace.js";
import type { Work } from "./work.js";

/** The end of a leg, an arm, a tail or a prop, with the motion of its lowest part. */
export interface ILimb extends IMotion {
    /** The ankle, if it has one. */
    readonly joint: number;
    readonly parts: readonly IPart[];
    /** The points that come nearest the ground. */
    readonly sole: readonly SkinPoint[];
    readonly heights: Float32Array;
    readonly level: number;
    /** How many joints there are from the root down to `joint`. */
    readonly depth: number;
    /** The diagonal of its lowest part. */
    readonly size: number;
    /** From the ankle to the middle of the sole. */
    readonly pointing: Vector3;
}

export interface ILimbs extends ISurvey {
    readonly limbs: readonly ILimb[];
}

/** With one frame nothing moves: limbs are then told apart by the skeleton and by what touches. */
export function* findLimbs(tracer: Tracer, parts: readonly IPart[], frames: readonly number[]): Work<ILimbs> {
    const { rig } = tracer;
    const body = yield* survey(tracer, parts, frames);
    yield;
    const { low, travel, height } = body;
    const joints = [...new Set(low.flatMap(({ joint }) => lineageOf(rig.joints, joint)))];
    const origins = joints.map((joint) => barePart(joint).outline[0]);
    const points = [...origins, ...low.flatMap(({ outline }) => outline)];
    const paths = yield* tracer.trace(points, frames);
    const originPaths = paths.splice(0, origins.length);
    const originOf = (joint: number): IMotion => motionOf(originPaths[joints.indexOf(joint)], travel);

    const isStill = frames.length === 1;
    const moving: IMovingPart[] = [];
    for (const part of low) {
        const one = movingPartOf(part, paths.splice(0, part.outline.length), travel);
        if (isStill || one.swing > LIMBS.leastSwing * height) {
            moving.push(one);
        }
    }
    yield;
    const lineages = new Map(joints.map((joint) => [joint, lineageOf(rig.joints, joint)]));
    const carries = (upper: IPart, lower: IPart): boolean => lineages.get(lower.joint)!.includes(upper.joint);
    const ancestorOf = (some: readonly IPart[]): number | undefined =>
        lineages.get(some[0].joint)!.find((joint) => some.every((part) => lineages.get(part.joint)!.includes(joint)));
    const isAnkle = (joint: number | undefined, toes: readonly IMovingPart[]): joint is number => {
        const ankle = joint === undefined ? undefined : originOf(joint);
        const isNear = (toe: IMotion): boolean => Vector3.Distance(ankle!.home, toe.home) < LIMBS.ankleReach * height;
        return !!ankle && toes.every((toe) => isNear(toe) && moveAsOne(ankle, toe));
    };
    const areJointed = (one: IMovingPart, other: IMovingPart): boolean =>
        carries(one, other) || carries(other, one) || isAnkle(ancestorOf([one, other]), [one, other]);

    // Only the ends of limbs are clustered, or a belly would merge all the legs under it.
    const isEnd = (part: IMovingPart): boolean =>
        !moving.some(
            (other) =>
                other.joint !== part.joint &&
                other.level < part.level + LIMBS.sameLevel * height &&
                other.hint !== "prop" &&
                carries(part, other),
        );
    let clusters: IMovingPart[][] = [];
    // Lowest first, so that each part chooses among those under it.
    for (const part of [...moving].sort((one, other) => one.level - other.level)) {
        if (isEnd(part)) {
            const inStep = clusters
                .flat()
                .filter(
                    (lower) =>
                        (part.hint === "prop") === (lower.hint === "prop") && correlation(part, lower) > LIMBS.inStep,
                );
            // Join a shin to one foot only. Joining all that it touches would merge that foot with a cape's hem.
            const [foot] = inStep
                .filter((lower) => shareTrack(part, lower, height))
                .sort((one, other) => correlation(part, other) - correlation(part, one));
            const own = inStep.filter((lower) => lower === foot || areJointed(part, lower));
            const joined = clusters.filter((cluster) => cluster.some((lower) => own.includes(lower)));
            clusters = [...clusters.filter((cluster) => !joined.includes(cluster)), [...joined.flat(), part]];
        }
    }

    const limbs: ILimb[] = [];
    for (const ends of clusters) {
        const lowest = best(ends, (part) => -part.level);
        const isShared = (part: IMovingPart): boolean =>
            clusters.some(
                ([end]) =>
                    !ends.includes(end) && carries(part, end) && end.level < part.level + LIMBS.sameLevel * height,
            );
        const isHeel = (part: IMovingPart): boolean =>
            ends.some((end) => carries(part, end) && part.swing >= LIMBS.leastHeelSwing * end.swing) && !isShared(part);
        const own = moving.filter((part) => ends.includes(part) || isHeel(part));
        const heights = lowest.heights.map((_, sample) => Math.min(...own.map((part) => part.heights[sample])));
        const level = quantile(heights, 0.25);
        // The parts that the limb stands on at some time.
        const bearing = own.filter((part) =>
            part.heights.some(
                (y, sample) => y < heights[sample] + height / 1000 && y < level + LIMBS.sameLevel * height,
            ),
        );
        const named = own.filter(({ hint, level: y }) => hint === "foot" && y < level + LIMBS.ankleReach * height);
        const toes = named.length > 0 ? named : bearing;
        const shared = ancestorOf(toes);
        const end = toes.some((toe) => toe.joint === shared) || isAnkle(shared, toes) ? shared! : toes[0].joint;
        // A toe that no clip moves is part of its foot.
        const joint = lineages.get(end)!.find((index) => rig.joints[index].isArticulated) ?? end;
        const middleOfSole = bearing.reduce((sum, part) => sum.add(part.min).add(part.max), Vector3.Zero());
        const centre = middleOfSole.scale(0.5 / bearing.length);
        const sole = soleOf(
            own,
            heights.map((y) => Math.min(y, level + LIMBS.sameLevel * height)),
            height,
        );
        limbs.push({
            ...lowest,
            home: centre,
            joint,
            parts: own,
            sole,
            depth: lineages.get(joint)!.length,
            size: Vector3.Distance(lowest.min, lowest.max),
            heights,
            level,
            pointing: centre.subtract(originOf(joint).home),
        });
    }
    yield;
    return { ...body, limbs };
}

/** The points that come down to `heights`, or nearly, at some time. */
function soleOf(parts: readonly IMovingPart[], heights: Float32Array, height: number): SkinPoint[] {
    const isLow = (path: Path): boolean => heights.some((y, sample) => path[sample * 3 + 1] < y + LIMBS.sole * height);
    return parts.flatMap(({ outline, paths }) => outline.filter((_, point) => isLow(paths[point])));
}

/**
 * Whether two parts touch, seen from above, and run in one track, as a shin does over a foot that hangs from an IK
 * control. Two feet that hop side by side may touch too, but each has its own track.
 */
function shareTrack(upper: IMovingPart, lower: IMovingPart, height: number): boolean {
    const gap = Vector3.Maximize(upper.min, lower.min).subtract(Vector3.Minimize(upper.max, lower.max));
    const across = strideOn(upper, "x") > 2 * strideOn(upper, "z") ? "z" : "x";
    const narrower = Math.min(upper.max[across] - upper.min[across], lower.max[across] - lower.min[across]);
    // Only what is higher can lean away: a hem that trails behind a heel is level with it.
    const reach = Math.min(LIMBS.touching * height, LIMBS.sole * height + upper.level - lower.level);
    return Math.max(gap.x, gap.z) < reach && gap[across] <= height / 1000 - narrower / 3;
}
