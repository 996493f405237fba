import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { entryOf } from "../../core/collections.js";
import { splitWords } from "../../core/names.js";
import { mean } from "../../core/statistics.js";
import { type IBodyPoint, readBodyPoints } from "./body-points.js";
import { placeJoints } from "./pose.js";
import type { IRigJoint, Rig } from "./rig.js";

/** The shape of a rig at rest, in rig space. */
export interface IBody {
    readonly joints: readonly IRigJoint[];
    readonly matrices: readonly Matrix[];
    readonly points: readonly IBodyPoint[];
    readonly floor: number;
    readonly height: number;
    /** The axis that runs from side to side, and the body's middle on it. */
    readonly across: "x" | "z";
    readonly midline: number;
}

/** Parts that may reach the floor and are never feet. */
const NOT_A_FOOT =
    /\b(tail|teeth|tooth|fang|jaw|tongue|hair|cape|cloak|skirt|dress|robe|weapon|sword|staff|spear|shield|shadow)s?\b/;

/** For patterns that look for whole words. */
export function wordsOf(name: string): string {
    return splitWords(name).join(" ");
}

export function measureBody(rig: Rig): IBody {
    const { joints } = rig;
    const matrices = joints.map(() => new Matrix());
    const poses = joints.map((joint) => joint.rest);
    placeJoints(joints, joints.keys(), poses, matrices);
    // Words that every joint has are a clone's or an exporter's prefix, and say nothing of the part.
    const vetoed = joints.map(({ node }) => NOT_A_FOOT.test(wordsOf(node.name)));
    const isVetoed = vetoed.every(Boolean) ? [] : vetoed;
    const points = readBodyPoints(rig, matrices).filter(({ joint }) => joint >= 0 && !isVetoed[joint]);
    let floor = Infinity;
    let top = -Infinity;
    for (let index = 0; index < points.length; index++) {
        const { y } = points[index].position;
        floor = Math.min(floor, y);
        top = Math.max(top, y);
    }
    const centres = [...groupByJoint(points).values()].map(centreOf);
    // Most models face along Z, so the other way round must fit clearly better.
    const across = asymmetry(centres, "z") < asymmetry(centres, "x") / 2 ? "z" : "x";
    const midline = middleOf(points, across);
    return { joints, matrices, points, floor, height: top - floor, across, midline };
}

export function groupByJoint(points: readonly IBodyPoint[]): Map<number, IBodyPoint[]> {
    const groups = new Map<number, IBodyPoint[]>();
    points.forEach((point) => entryOf(groups, point.joint, () => []).push(point));
    return groups;
}

export function centreOf(points: readonly IBodyPoint[]): Vector3 {
    let [x, y, z] = [0, 0, 0];
    for (let index = 0; index < points.length; index++) {
        const { position } = points[index];
        x += position.x;
        y += position.y;
        z += position.z;
    }
    return new Vector3(x, y, z).scaleInPlace(1 / points.length);
}

/** Halfway between the body's two flanks, at a depth that an outstretched arm does not shift. */
function middleOf(points: readonly IBodyPoint[], axis: "x" | "z"): number {
    const places = new Float32Array(points.map(({ position }) => position[axis])).sort();
    const depth = Math.round(0.3 * (places.length - 1));
    return (places[depth] + places[places.length - 1 - depth]) / 2;
}

/** The mean distance from each part's mirror image to the nearest part. */
function asymmetry(centres: readonly Vector3[], axis: "x" | "z"): number {
    const middle = mean(centres.map((centre) => centre[axis]));
    return mean(
        centres.map((centre) => {
            const image = centre.clone();
            image[axis] = 2 * middle - image[axis];
            let nearest = Infinity;
            for (let index = 0; index < centres.length; index++) {
                nearest = Math.min(nearest, Vector3.DistanceSquared(image, centres[index]));
            }
            return Math.sqrt(nearest);
        }),
    );
}
