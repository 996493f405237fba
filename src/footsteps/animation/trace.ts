import type { Animation } from "@babylonjs/core/Animations/animation.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";

import type { SkinPoint } from "./parts.js";
import { movesTarget, placeJoints } from "./pose.js";
import type { IRig } from "./rig.js";
import type { Work } from "./work.js";

export interface ITrack {
    readonly joint: number;
    readonly animation: Animation;
}

/** The x, y and z of one point in rig space, for each sample in turn. */
export type Path = Float32Array;

export function framesPerSecondOf(group: AnimationGroup): number {
    return group.targetedAnimations[0]?.animation.framePerSecond ?? 60;
}

/** The group's tracks that move the rig. An additive group has none: it only varies another's motion. */
export function tracksOf({ indices }: IRig, group: AnimationGroup): ITrack[] {
    const tracks: ITrack[] = [];
    for (const { target, animation } of group.isAdditive ? [] : group.targetedAnimations) {
        const joint = indices.get(target);
        if (joint !== undefined && movesTarget(animation) && animation.getKeys().length > 0) {
            tracks.push({ joint, animation });
        }
    }
    return tracks;
}

/** Every joint that moves one of the points, ascending. */
export function chainOf({ joints }: IRig, points: readonly SkinPoint[]): number[] {
    const isUsed: boolean[] = [];
    points.forEach((point) => point.forEach(({ joint }) => (isUsed[joint] = true)));
    const chain: number[] = [];
    for (let joint = joints.length - 1; joint >= 0; joint--) {
        const { parent } = joints[joint];
        if (isUsed[joint]) {
            chain.push(joint);
        }
        if (isUsed[joint] && parent >= 0) {
            isUsed[parent] = true;
        }
    }
    return chain.reverse();
}

/** Plays `tracks` on a copy of the rest pose, and gives each point's path through `frames`. */
export function* tracePoints(
    rig: IRig,
    tracks: readonly ITrack[],
    points: readonly SkinPoint[],
    frames: readonly number[],
): Work<Path[]> {
    const chain = chainOf(rig, points);
    const poses = rig.joints.map((joint) => joint.rest.clone());
    const matrices = rig.joints.map(() => new Matrix());
    const numbers = new Float32Array(points.length * frames.length * 3);
    const paths = points.map((_, at) => numbers.subarray(at * frames.length * 3, (at + 1) * frames.length * 3));
    yield 2 * poses.length + points.length / 2;
    const moving: ITrack[] = [];
    // Babylon searches a track's keys from the first, so a long track costs more at every sample.
    let sampleCost = chain.length + points.length / 4;
    for (const track of tracks.filter(({ joint }) => chain.includes(joint))) {
        const { joint, animation } = track;
        const keys = animation.getKeys().length;
        if (frames.length > 1 && !isConstant(animation)) {
            moving.push(track);
            sampleCost += 1 + keys / 200;
        } else {
            poses[joint].set(animation.targetPropertyPath, animation.evaluate(frames[0]));
        }
        yield 2 + keys / 50;
    }
    for (let sample = 0; sample < frames.length; sample++) {
        for (let index = 0; index < moving.length; index++) {
            const { joint, animation } = moving[index];
            poses[joint].set(animation.targetPropertyPath, animation.evaluate(frames[sample]));
        }
        placeJoints(rig.joints, chain, poses, matrices);
        for (let index = 0; index < points.length; index++) {
            addPlace(points[index], matrices, paths[index], sample * 3);
        }
        yield sampleCost;
    }
    return paths;
}

/** `count + 1` frames, evenly from the first to the last. */
export function framesBetween(from: number, to: number, count: number): number[] {
    return Array.from({ length: count + 1 }, (_, sample) => from + ((to - from) * sample) / count);
}

function addPlace(point: SkinPoint, matrices: readonly Matrix[], path: Path, at: number): void {
    for (let index = 0; index < point.length; index++) {
        const { joint, weight, offset } = point[index];
        const { x, y, z } = offset;
        const { m } = matrices[joint];
        path[at] += weight * (x * m[0] + y * m[4] + z * m[8] + m[12]);
        path[at + 1] += weight * (x * m[1] + y * m[5] + z * m[9] + m[13]);
        path[at + 2] += weight * (x * m[2] + y * m[6] + z * m[10] + m[14]);
    }
}

/** Exporters write a track for every property of every joint, and most hold one value. */
function isConstant(animation: Animation): boolean {
    const keys = animation.getKeys();
    return keys.every(({ value, outTangent }) => !outTangent && value.equalsWithEpsilon?.(keys[0].value, 1e-6));
}
