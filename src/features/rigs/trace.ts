import type { Animation } from "@babylonjs/core/Animations/animation.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";

import type { SkinPoint } from "./parts.js";
import { movesTarget, placeJoints, type Pose } from "./pose.js";
import type { IRig } from "./rig.js";
import type { Work } from "./work.js";

const POINTS_AT_ONCE = 200;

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
    for (let index = 0; index < points.length; index++) {
        for (let slot = 0; slot < points[index].length; slot++) {
            isUsed[points[index][slot].joint] = true;
        }
    }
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

/** Plays one clip on a copy of a rig's rest pose, to see where points go. */
export class Tracer {
    /** For the joints that have been needed so far. */
    private readonly poses: Pose[] = [];
    private readonly matrices: Matrix[] = [];
    private readonly numbers: ArrayLike<number>[] = [];
    private readonly moving: ITrack[] = [];

    constructor(
        readonly rig: IRig,
        private readonly tracks: readonly ITrack[],
    ) {}

    /** Each point's path through `frames`. */
    *trace(points: readonly SkinPoint[], frames: readonly number[]): Work<Path[]> {
        const { poses, matrices, numbers } = this;
        const chain = chainOf(this.rig, points);
        const length = frames.length * 3;
        const all = new Float32Array(points.length * length);
        const paths = points.map((_, index) => all.subarray(index * length, (index + 1) * length));
        yield 30 + 2 * points.length;
        for (const joint of chain.filter((index) => !poses[index])) {
            yield this.addJoint(joint);
        }
        const moving = this.moving.filter(({ joint }) => chain.includes(joint));
        // Babylon searches a track's keys from the first, so a long track costs more at every sample.
        const poseCost = moving.reduce(
            (sum, { animation }) => sum + 3 + animation.getKeys().length / 100,
            chain.length,
        );
        for (let sample = 0; sample < frames.length; sample++) {
            pose(moving, poses, frames[sample]);
            placeJoints(this.rig.joints, chain, poses, matrices);
            yield poseCost;
            for (let first = 0; first < points.length; first += POINTS_AT_ONCE) {
                const end = Math.min(first + POINTS_AT_ONCE, points.length);
                for (let index = first; index < end; index++) {
                    addPlace(points[index], numbers, paths[index], sample * 3);
                }
                yield end - first;
            }
        }
        return paths;
    }

    /** Returns its cost. */
    private addJoint(joint: number): number {
        this.poses[joint] = this.rig.joints[joint].rest.clone();
        this.numbers[joint] = (this.matrices[joint] = new Matrix()).m;
        let cost = 15 + this.tracks.length / 10;
        for (const track of this.tracks.filter((one) => one.joint === joint)) {
            const keys = track.animation.getKeys();
            cost += 3 + keys.length / 10;
            if (isConstant(track.animation)) {
                this.poses[joint].set(track.animation.targetPropertyPath, keys[0].value);
            } else {
                this.moving.push(track);
            }
        }
        return cost;
    }
}

function pose(tracks: readonly ITrack[], poses: readonly Pose[], frame: number): void {
    for (let index = 0; index < tracks.length; index++) {
        const { joint, animation } = tracks[index];
        poses[joint].set(animation.targetPropertyPath, animation.evaluate(frame));
    }
}

/** `count + 1` frames, evenly from the first to the last. */
export function framesBetween(from: number, to: number, count: number): number[] {
    return Array.from({ length: count + 1 }, (_, sample) => from + ((to - from) * sample) / count);
}

function addPlace(point: SkinPoint, matrices: readonly ArrayLike<number>[], path: Path, at: number): void {
    for (let index = 0; index < point.length; index++) {
        const { joint, weight, x, y, z } = point[index];
        const m = matrices[joint];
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
