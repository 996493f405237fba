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
    travelOf,
} from "./part-motion.js";
import { barePart, type IPart, type SkinPoint } from "./parts.js";
import { lineageOf } from "./pose.js";
import type { IRig } from "./rig.js";
import { type ITrack, type Path, tracePoints } from "./trace.js";
import type { Work } from "./work.js";

/** Shares of the body's height. A part that starts above the first is no foot, even in a sprint. */
const LOW = 0.55;
/** A part that moves less than this stands still. */
const LEAST_SWING = 0.004;
/** Parts that come down within this of each other share a sole; those this near each other touch. */
const SAME_LEVEL = 0.04;
const TOUCHING = 0.02;
/** An ankle is no farther than this from its toes, and no higher. */
const ANKLE_REACH = 0.25;
/** A heel swings at least this share as far as its toes. A spider's hip is as low, but stays where it is. */
const LEAST_HEEL_SWING = 0.3;
/** Parts that touch and whose motions correlate this well are one limb: a shin may swing half as far as its foot. */
const IN_STEP = 0.7;

/** The end of a leg, an arm, a tail or a prop, with the motion of its lowest part. */
export interface ILimb extends IMotion {
    /** The ankle, if it has one. */
    readonly joint: number;
    readonly parts: readonly IPart[];
    /** The points that come nearest the ground. */
    readonly sole: readonly SkinPoint[];
    readonly heights: Float32Array;
    readonly level: number;
    /** Across its lowest part. */
    readonly size: number;
    /** From the ankle to the middle of the sole. */
    readonly pointing: Vector3;
}

export interface ILimbs {
    readonly limbs: readonly ILimb[];
    /** The highest point of the body, props aside, and its height. */
    readonly top: number;
    readonly height: number;
    /** The mean place of the trunk. */
    readonly middle: Vector3;
}

/** With one frame nothing moves: limbs are then told apart by the skeleton and by what touches. */
export function* findLimbs(
    rig: IRig,
    parts: readonly IPart[],
    tracks: readonly ITrack[],
    frames: readonly number[],
): Work<ILimbs> {
    const { low, upper, top, height, middle } = yield* survey(rig, parts, tracks, frames[0]);
    const joints = [...new Set(low.flatMap(({ joint }) => lineageOf(rig.joints, joint)))];
    const origins = joints.map((joint) => barePart(joint).outline[0]);
    const travel = travelOf(yield* tracePoints(rig, tracks, upper, [frames[0], frames.at(-1)!]), frames.length);
    const points = [...origins, ...low.flatMap(({ outline }) => outline)];
    const paths = yield* tracePoints(rig, tracks, points, frames);
    const originPaths = paths.splice(0, origins.length);
    const originOf = (joint: number): IMotion => motionOf(originPaths[joints.indexOf(joint)], travel);

    const isStill = frames.length === 1;
    const moving: IMovingPart[] = [];
    for (const part of low) {
        const one = movingPartOf(part, paths.splice(0, part.outline.length), travel);
        if (isStill || one.swing > LEAST_SWING * height) {
            moving.push(one);
        }
        yield 20 + (part.outline.length * frames.length) / 6;
    }
    const lineages = new Map(joints.map((joint) => [joint, lineageOf(rig.joints, joint)]));
    const carries = (upper: IPart, lower: IPart): boolean => lineages.get(lower.joint)!.includes(upper.joint);
    const ancestorOf = (some: readonly IPart[]): number | undefined =>
        lineages.get(some[0].joint)!.find((joint) => some.every((part) => lineages.get(part.joint)!.includes(joint)));
    const isAnkle = (joint: number | undefined, toes: readonly IMovingPart[]): joint is number => {
        const ankle = joint === undefined ? undefined : originOf(joint);
        const isNear = (toe: IMotion): boolean => Vector3.Distance(ankle!.home, toe.home) < ANKLE_REACH * height;
        return !!ankle && toes.every((toe) => isNear(toe) && moveAsOne(ankle, toe));
    };
    const areOneLimb = (one: IMovingPart, other: IMovingPart): boolean =>
        (one.hint === "prop") === (other.hint === "prop") &&
        correlation(one, other) > IN_STEP &&
        (carries(one, other) ||
            carries(other, one) ||
            shareTrack(one, other, height) ||
            isAnkle(ancestorOf([one, other]), [one, other]));

    // Only ends are joined, or a belly would join all the legs that it carries.
    const isEnd = (part: IMovingPart): boolean =>
        !moving.some(
            (other) =>
                other.joint !== part.joint &&
                other.level < part.level + SAME_LEVEL * height &&
                other.hint !== "prop" &&
                carries(part, other),
        );
    let clusters: IMovingPart[][] = [];
    for (const part of moving) {
        if (isEnd(part)) {
            const joined = clusters.filter((cluster) => cluster.some((other) => areOneLimb(part, other)));
            clusters = [...clusters.filter((cluster) => !joined.includes(cluster)), [...joined.flat(), part]];
        }
        yield 10 + moving.length / 2 + 3 * clusters.length;
    }

    const limbs: ILimb[] = [];
    for (const ends of clusters) {
        const lowest = best(ends, (part) => -part.level);
        const isShared = (part: IMovingPart): boolean =>
            clusters.some(
                ([end]) => !ends.includes(end) && carries(part, end) && end.level < part.level + SAME_LEVEL * height,
            );
        const isHeel = (part: IMovingPart): boolean =>
            ends.some((end) => carries(part, end) && part.swing >= LEAST_HEEL_SWING * end.swing) && !isShared(part);
        const own = moving.filter((part) => ends.includes(part) || isHeel(part));
        const heights = lowest.heights.map((_, sample) => Math.min(...own.map((part) => part.heights[sample])));
        const level = quantile(heights, 0.25);
        // The parts that the limb stands on at some time.
        const bearing = own.filter((part) =>
            part.heights.some((y, sample) => y < heights[sample] + height / 1000 && y < level + SAME_LEVEL * height),
        );
        const named = own.filter(({ hint, level: y }) => hint === "foot" && y < level + ANKLE_REACH * height);
        const toes = named.length > 0 ? named : bearing;
        const shared = ancestorOf(toes);
        const end = toes.some((toe) => toe.joint === shared) || isAnkle(shared, toes) ? shared! : toes[0].joint;
        // A toe that no clip moves is part of its foot.
        const joint = lineages.get(end)!.find((index) => rig.joints[index].isArticulated) ?? end;
        const middleOfSole = bearing.reduce((sum, part) => sum.add(part.min).add(part.max), Vector3.Zero());
        const centre = middleOfSole.scale(0.5 / bearing.length);
        const sole = soleOf(
            own,
            heights.map((y) => Math.min(y, level + SAME_LEVEL * height)),
            height,
        );
        limbs.push({
            ...lowest,
            home: centre,
            joint,
            parts: own,
            sole,
            size: Vector3.Distance(lowest.min, lowest.max),
            heights,
            level,
            pointing: centre.subtract(originOf(joint).home),
        });
        yield 60 + moving.length + own.length * frames.length;
    }
    return { limbs, top, height, middle };
}

/** Sizes the body up in one pose. */
function* survey(
    rig: IRig,
    parts: readonly IPart[],
    tracks: readonly ITrack[],
    frame: number,
): Work<{ low: IPart[]; upper: SkinPoint[]; top: number; height: number; middle: Vector3 }> {
    const places = yield* tracePoints(
        rig,
        tracks,
        parts.flatMap(({ outline }) => outline),
        [frame],
    );
    const spans = parts.map((part) => {
        const own = places.splice(0, part.outline.length);
        const heights = own.map((place) => place[1]);
        return { part, bottom: Math.min(...heights), top: Math.max(...heights), place: own[0] };
    });
    const plain = spans.filter(({ part }) => part.hint !== "prop" && !part.isAccessory);
    const body = plain.length > 0 ? plain : spans;
    const bottom = Math.min(...body.map((span) => span.bottom));
    const top = Math.max(...body.map((span) => span.top));
    const low = spans.filter((span) => span.bottom < bottom + LOW * (top - bottom));
    const upper = body.filter((span) => span.top > bottom + LOW * (top - bottom)).map(({ part }) => part.outline[0]);
    const middleOn = (axis: number): number =>
        quantile(
            body.map(({ place }) => place[axis]),
            0.5,
        );
    yield 4 * parts.length;
    return {
        low: low.map(({ part }) => part),
        upper,
        top,
        height: top - bottom,
        middle: new Vector3(middleOn(0), 0, middleOn(2)),
    };
}

/** The points that come down to `heights`, or nearly, at some time. */
function soleOf(parts: readonly IMovingPart[], heights: Float32Array, height: number): SkinPoint[] {
    const isLow = (path: Path): boolean => heights.some((y, sample) => path[sample * 3 + 1] < y + TOUCHING * height);
    return parts.flatMap(({ outline, paths }) => outline.filter((_, point) => isLow(paths[point])));
}

/**
 * Whether two parts touch, seen from above, and run in one track, as a shin does over a foot that hangs from an IK
 * control. Two feet that hop side by side may touch too, but each has its own track.
 */
function shareTrack(one: IMovingPart, other: IMovingPart, height: number): boolean {
    const gap = Vector3.Maximize(one.min, other.min).subtract(Vector3.Minimize(one.max, other.max));
    const across = strideOn(one, "x") > 2 * strideOn(one, "z") ? "z" : "x";
    const narrower = Math.min(one.max[across] - one.min[across], other.max[across] - other.min[across]);
    return Math.max(gap.x, gap.z) < TOUCHING * height && gap[across] <= height / 1000 - narrower / 2;
}
