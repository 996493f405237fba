import type { Animation } from "@babylonjs/core/Animations/animation.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";

import type { SkinPoint } from "./parts.js";
import { lineageOf, movesTarget, placeJoints, type Pose } from "./pose.js";
import type { IRig } from "./rig.js";
import { BATCH, type Work } from "./work.js";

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
    const carriers = new Set(points.flatMap((point) => point.map(({ joint }) => joint)));
    const chain = new Set([...carriers].flatMap((joint) => lineageOf(joints, joint)));
    return [...chain].sort((one, other) => one - other);
}

/** Plays one clip on a copy of a rig's rest pose, to see where points go. */
export class Tracer {
    /** For the joints that have been needed so far. */
    private readonly poses: Pose[] = [];
    private readonly matrices: Matrix[] = [];
    private readonly moving: ITrack[] = [];

    constructor(
        readonly rig: IRig,
        private readonly tracks: readonly ITrack[],
    ) {}

    /** Each point's path through `frames`. */
    *trace(points: readonly SkinPoint[], frames: readonly number[]): Work<Path[]> {
        const { poses, matrices } = this;
        const chain = chainOf(this.rig, points);
        chain.filter((joint) => !poses[joint]).forEach((joint) => this.addJoint(joint));
        const moving = this.moving.filter(({ joint }) => chain.includes(joint));
        const paths = points.map(() => new Float32Array(frames.length * 3));
        for (const [sample, frame] of frames.entries()) {
            for (const { joint, animation } of moving) {
                poses[joint].set(animation.targetPropertyPath, animation.evaluate(frame));
            }
            placeJoints(this.rig.joints, chain, poses, matrices);
            points.forEach((point, index) => addPlace(point, matrices, paths[index], sample * 3));
            if ((sample + 1) % BATCH.poses === 0) {
                yield;
            }
        }
        return paths;
    }

    private addJoint(joint: number): void {
        this.poses[joint] = this.rig.joints[joint].rest.clone();
        this.matrices[joint] = new Matrix();
        for (const track of this.tracks.filter((one) => one.joint === joint)) {
            const { animation } = track;
            if (isConstant(animation)) {
                this.poses[joint].set(animation.targetPropertyPath, animation.getKeys()[0].value);
            } else {
                this.moving.push(track);
            }
        }
    }
}

/** `count + 1` frames, evenly from the first to the last. */
export function framesBetween(from: number, to: number, count: number): number[] {
    return Array.from({ length: count + 1 }, (_, sample) => from + ((to - from) * sample) / count);
}

/** Writes the skinned point's x, y and z to `path`, from index `at`. */
function addPlace(point: SkinPoint, matrices: readonly Matrix[], path: Path, at: number): void {
    for (const { joint, weight, x, y, z } of point) {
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
