// How the parts of a rig move through a clip, against a body that stays in place.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { best, quantile } from "../../core/statistics.js";
import type { IPart } from "./parts.js";
import { LIMBS } from "./thresholds.js";
import type { Path } from "./trace.js";

/** How a point moves, root motion aside. */
export interface IMotion {
    /** Its mean place. */
    readonly home: Vector3;
    /** Its offset from `home`, at each sample. */
    readonly sway: Path;
    /** The root mean square of `sway`. */
    readonly swing: number;
}

/** A part, with the motion of its tip: the point that is lowest on average. */
export interface IMovingPart extends IPart, IMotion {
    readonly paths: readonly Path[];
    /** Of its lowest point, at each sample. */
    readonly heights: Float32Array;
    /** The height that it comes down to: the lower quartile of `heights`, so that a brief dip does not count. */
    readonly level: number;
    /** The bounds of the mean places of its outline. */
    readonly min: Vector3;
    readonly max: Vector3;
}

export function motionOf(path: Path, travel: Path): IMotion {
    const home = homeOf(path, travel);
    const middle = home.asArray();
    const sway = new Float32Array(path.length);
    let squares = 0;
    for (let at = 0; at < path.length; at++) {
        sway[at] = path[at] - travel[at] - middle[at % 3];
        squares += sway[at] * sway[at];
    }
    return { home, sway, swing: Math.sqrt((3 * squares) / path.length) };
}

function homeOf(path: Path, travel: Path): Vector3 {
    let x = 0;
    let y = 0;
    let z = 0;
    for (let at = 0; at < path.length; at += 3) {
        x += path[at] - travel[at];
        y += path[at + 1] - travel[at + 1];
        z += path[at + 2] - travel[at + 2];
    }
    return new Vector3(x, y, z).scaleInPlace(3 / path.length);
}

export function movingPartOf(part: IPart, paths: readonly Path[], travel: Path): IMovingPart {
    const homes = paths.map((path) => homeOf(path, travel));
    const tip = paths[homes.indexOf(best(homes, (home) => -home.y))];
    const heights = lowestOf(paths);
    const min = homes.reduce((least, home) => least.minimizeInPlace(home), homes[0].clone());
    const max = homes.reduce((most, home) => most.maximizeInPlace(home), homes[0].clone());
    return { ...part, ...motionOf(tip, travel), paths, heights, level: quantile(heights, 0.25), min, max };
}

/** The height of the lowest of the points, at each sample. */
function lowestOf(paths: readonly Path[]): Float32Array {
    const heights = new Float32Array(paths[0].length / 3).fill(Infinity);
    for (const path of paths) {
        for (let sample = 0; sample < heights.length; sample++) {
            heights[sample] = Math.min(heights[sample], path[sample * 3 + 1]);
        }
    }
    return heights;
}

/** From -1 to 1. Rising and falling count for little, as the whole body may hop. */
export function correlation(one: IMotion, other: IMotion): number {
    return one.swing * other.swing > 0 ? dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other)) : 1;
}

export function moveAsOne(one: IMotion, other: IMotion): boolean {
    const [first, second] = [dot(one, one), dot(other, other)];
    return first + second - 2 * dot(one, other) <= LIMBS.drift * LIMBS.drift * Math.max(first, second);
}

function dot({ sway: one }: IMotion, { sway: other }: IMotion): number {
    let sum = 0;
    for (let at = 0; at < one.length; at += 3) {
        sum += one[at] * other[at] + 0.1 * one[at + 1] * other[at + 1] + one[at + 2] * other[at + 2];
    }
    return sum;
}

/** The root mean square of the motion on one axis. */
export function strideOn({ sway }: IMotion, axis: "x" | "y" | "z"): number {
    const first = "xyz".indexOf(axis);
    let squares = 0;
    for (let at = first; at < sway.length; at += 3) {
        squares += sway[at] * sway[at];
    }
    return Math.sqrt((3 * squares) / sway.length);
}
