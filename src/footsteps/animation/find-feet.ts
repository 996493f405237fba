import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { best } from "../../core/statistics.js";
import type { IBodyPoint } from "./body-points.js";
import { centreOf, groupByJoint, type IBody, wordsOf } from "./body.js";
import { lineageOf } from "./pose.js";

/** Shares of the body's height in which to look for feet. A rest pose with a foot in the air needs a later one. */
const BANDS = [0.05, 0.1, 0.18, 0.3];
/** Shares of the body's height. Parts this close touch; a joint this close to two toes is their ankle. */
const TOUCHING = 0.01;
const ANKLE_REACH = 0.15;
const FOOT_WORD = /\b(foot|paw|hoof)\b/;

/** A joint, and the points by which it and its toes stand on the floor. */
export interface IFootShape {
    readonly joint: number;
    readonly points: readonly IBodyPoint[];
}

/** The parts that stand on the floor at rest, either side of the midline. */
export function findFeet(body: IBody): IFootShape[] {
    let feet: IFootShape[] = [];
    for (const band of BANDS) {
        const found = feetBelow(body, body.floor + band * body.height);
        const balance = found.reduce((sum, foot) => sum + Math.sign(offsetOf(body, foot.points)), 0);
        if (found.length > 0 && balance === 0) {
            return found.map((foot) => shapeOfFoot(body, foot.joint));
        }
        feet = feet.length > 1 ? feet : found;
    }
    return feet.map((foot) => shapeOfFoot(body, foot.joint));
}

/** The lowest points of the joint and all that hangs from it; the joints' own places if they move no vertex. */
export function shapeOfFoot(body: IBody, joint: number): IFootShape {
    const isPart: boolean[] = [];
    body.joints.forEach(({ parent }, index) => isPart.push(index === joint || (parent >= 0 && isPart[parent])));
    const owned = body.points.filter((point) => isPart[point.joint]);
    const origins = body.matrices.map((matrix, index) => ({ joint: index, position: matrix.getTranslation() }));
    const points = owned.length > 0 ? owned : origins.filter((point) => isPart[point.joint]);
    const top = best(points, (point) => -point.position.y).position.y + 1.5 * BANDS[0] * body.height;
    return { joint, points: points.filter((point) => !(point.position.y > top)) };
}

/** How far the points' centre lies to one side of the midline. */
export function offsetOf(body: IBody, points: readonly IBodyPoint[]): number {
    return centreOf(points)[body.across] - body.midline;
}

function feetBelow(body: IBody, top: number): IFootShape[] {
    const low = [...groupByJoint(body.points.filter((point) => point.position.y <= top))]
        .map(([joint, points]) => ({ joint, points }))
        .filter((part) => !isOnMidline(body, part));
    const parts = low.filter((part) => !low.some((other) => isKneeBetween(body, part.joint, other.joint)));
    let clusters: IFootShape[][] = [];
    for (const part of parts) {
        const near = clusters.filter((cluster) => cluster.some((other) => areOneFoot(body, part, other)));
        clusters = [...clusters.filter((cluster) => !near.includes(cluster)), [...near.flat(), part]];
    }
    return clusters
        .map((cluster) => ({ joint: footJointOf(body, cluster), points: cluster.flatMap((part) => part.points) }))
        .sort((one, other) => one.joint - other.joint);
}

function isOnMidline(body: IBody, { points }: IFootShape): boolean {
    const { min, max } = boundsOf(points);
    const width = max[body.across] - min[body.across];
    return Math.abs(offsetOf(body, points)) < Math.max(width / 4, TOUCHING * body.height);
}

/** A low-slung trunk may be as near the floor as its feet, but the leg rises on the way from one to the other. */
function isKneeBetween(body: IBody, ancestor: number, descendant: number): boolean {
    const lineage = lineageOf(body.joints, descendant);
    const heightOf = (joint: number): number => body.matrices[joint].m[13];
    const between = lineage.slice(0, lineage.indexOf(ancestor) + 1);
    return between.some((joint) => heightOf(joint) > heightOf(ancestor) + BANDS[0] * body.height);
}

function areOneFoot(body: IBody, one: IFootShape, other: IFootShape): boolean {
    if (offsetOf(body, one.points) * offsetOf(body, other.points) < 0) {
        return false;
    }
    const shared = sharedAncestor(body, [one, other]);
    if (shared === one.joint || shared === other.joint || isAnkleOf(body, shared, [one, other])) {
        return true;
    }
    const first = boundsOf(one.points);
    const second = boundsOf(other.points);
    const gap = Vector3.Maximize(first.min, second.min).subtract(Vector3.Minimize(first.max, second.max));
    return Math.max(gap.x, gap.z) < TOUCHING * body.height;
}

function sharedAncestor(body: IBody, parts: readonly IFootShape[]): number {
    const lineages = parts.map((part) => lineageOf(body.joints, part.joint));
    return lineages[0].find((joint) => lineages.every((lineage) => lineage.includes(joint))) ?? -1;
}

function isAnkleOf(body: IBody, joint: number, parts: readonly IFootShape[]): boolean {
    const place = body.matrices[joint]?.getTranslation();
    return parts.every(
        ({ points }) =>
            place &&
            (place[body.across] - body.midline) / offsetOf(body, points) > 0.5 &&
            Vector3.Distance(place, centreOf(points)) < ANKLE_REACH * body.height,
    );
}

/** The joint that stands for a cluster: one called a foot, else the ankle above the toes, else the largest part. */
function footJointOf(body: IBody, cluster: readonly IFootShape[]): number {
    const named = cluster.filter(({ joint }) => FOOT_WORD.test(wordsOf(body.joints[joint].node.name)));
    const parts = named.length > 0 ? named : cluster;
    const shared = sharedAncestor(body, parts);
    // A toe that no clip moves is part of its foot.
    const ankle = lineageOf(body.joints, shared).find((joint) => body.joints[joint].isArticulated) ?? shared;
    if (isAnkleOf(body, ankle, parts)) {
        return ankle;
    }
    return isAnkleOf(body, shared, parts) ? shared : best(parts, (part) => part.points.length).joint;
}

function boundsOf(points: readonly IBodyPoint[]): { min: Vector3; max: Vector3 } {
    const min = points[0].position.clone();
    const max = min.clone();
    for (let index = 1; index < points.length; index++) {
        const { x, y, z } = points[index].position;
        min.minimizeInPlaceFromFloats(x, y, z);
        max.maximizeInPlaceFromFloats(x, y, z);
    }
    return { min, max };
}
