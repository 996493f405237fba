import type { Animation } from "@babylonjs/core/Animations/animation.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { areSame, entryOf } from "../../core/collections.js";
import { clamp } from "../../core/range.js";
import { findFootfalls, type IFootfalls, type ISolePaths } from "./find-footfalls.js";
import type { ILegs } from "./legs.js";
import { movesTarget, placeJoints } from "./pose.js";
import type { Rig } from "./rig.js";

const SAMPLES_PER_SECOND = 120;
const FEWEST_SAMPLES = 48;
const MOST_SAMPLES = 3600;
/** Legs that are this much lower at one end of a clip than at the other are lying or sitting there. */
const FALLEN = 0.6;

interface ITrack {
    readonly joint: number;
    readonly animation: Animation;
}

interface IAnalysis {
    /** Equal, item by item, for clones of one clip. */
    readonly identity: readonly unknown[];
    readonly footfalls: IFootfalls;
}

const analyses = new WeakMap<ILegs, WeakMap<object, IAnalysis[]>>();

/** The footfalls of a clip on a rig, worked out once for all clones of the two. */
export function analyseClip(rig: Rig, legs: ILegs, group: AnimationGroup): IFootfalls {
    const tracks = group.targetedAnimations
        .map(({ target, animation }) => ({ joint: rig.indexOf(target), animation }))
        .filter(({ joint, animation }) => !group.isAdditive && legs.chain.includes(joint) && movesTarget(animation));
    // A cloned animation is a new object, but shares its keys.
    const keys = tracks.map(({ animation }) => animation.getKeys().at(-1));
    const identity = [group.from, group.to, framesPerSecondOf(group), ...tracks.map((track) => track.joint), ...keys];
    const ofRig = entryOf(analyses, legs, () => new WeakMap());
    const known = entryOf(ofRig, keys[0] ?? group, () => []);
    let analysis = known.find((other) => areSame(other.identity, identity));
    if (!analysis) {
        analysis = { identity, footfalls: findFootfalls(traceSoles(rig, legs, group, tracks)) };
        known.push(analysis);
    }
    return analysis.footfalls;
}

export function framesPerSecondOf(group: AnimationGroup): number {
    return group.targetedAnimations[0]?.animation.framePerSecond ?? 60;
}

/** Plays the clip on a copy of the rest pose. */
function traceSoles(rig: Rig, legs: ILegs, group: AnimationGroup, tracks: readonly ITrack[]): ISolePaths {
    const frames = Math.max(group.to - group.from, 0);
    const seconds = frames / framesPerSecondOf(group) || 1;
    const count = clamp(Math.round(seconds * SAMPLES_PER_SECOND), FEWEST_SAMPLES, MOST_SAMPLES);
    const poses = rig.joints.map((joint) => joint.rest.clone());
    const matrices = rig.joints.map(() => new Matrix());
    const feet = legs.legs.map(({ sole }) => sole.map(() => new Float32Array((count + 1) * 3)));
    const place = new Vector3();
    const uprightness: number[] = [];
    const moving = tracks.filter(({ animation }) => !isConstant(animation));
    for (let sample = 0; sample <= count; sample++) {
        const frame = group.from + (frames * sample) / count;
        (sample === 0 ? tracks : moving).forEach(({ joint, animation }) =>
            poses[joint].set(animation.targetPropertyPath, animation.evaluate(frame)),
        );
        placeJoints(rig.joints, legs.chain, poses, matrices);
        if (sample % count === 0) {
            uprightness.push(legHeight(legs, matrices));
        }
        legs.legs.forEach(({ sole }, foot) =>
            sole.forEach(({ joint, offset }, point) =>
                Vector3.TransformCoordinatesToRef(offset, matrices[joint], place).toArray(
                    feet[foot][point],
                    sample * 3,
                ),
            ),
        );
    }
    const changesPosture = Math.min(...uprightness) < FALLEN * Math.max(...uprightness);
    // Some rigs rest with their hips at the origin, and only their clips stand them on it.
    return { feet, seconds, height: legs.height, floors: [legs.floor, 0], forward: legs.forward, changesPosture };
}

/** Exporters write a track for every property of every joint, and most hold one value. */
function isConstant(animation: Animation): boolean {
    const keys = animation.getKeys();
    return keys.every(({ value, outTangent }) => !outTangent && value.equalsWithEpsilon?.(keys[0].value, 1e-6));
}

/** How far the legs reach above the lowest foot. */
function legHeight({ chain, legs }: ILegs, matrices: readonly Matrix[]): number {
    const heightOf = (joint: number): number => matrices[joint].m[13];
    return Math.max(...chain.map(heightOf)) - Math.min(...legs.map((leg) => heightOf(leg.joint)));
}
