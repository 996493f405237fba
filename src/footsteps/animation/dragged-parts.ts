import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";

import { analyseClip } from "./analyse-clip.js";
import { wordsOf } from "./body.js";
import { type ILegs, legsOf } from "./legs.js";
import type { Rig } from "./rig.js";

/** Each clip that is tried delays the first step. */
const CLIPS_TRIED = 6;
const GAIT_WORD = /\b(walk|run|jog|trot|sprint|crawl)/;

/** The legs found at rest, less hems and tails: those reach the floor too, but a walk only drags them over it. */
export function findLegs(rig: Rig, groups: readonly AnimationGroup[]): ILegs {
    const found = legsOf(rig);
    if (found.legs.length <= 2) {
        return found;
    }
    const isGait = (group: AnimationGroup): number => Number(GAIT_WORD.test(wordsOf(group.name)));
    const tried = groups
        .filter((group) => group.targetedAnimations.some(({ target }) => rig.indexOf(target) >= 0))
        .sort((one, other) => isGait(other) - isGait(one))
        .slice(0, CLIPS_TRIED);
    const walking = new Set<number>();
    for (const group of tried) {
        analyseClip(rig, found, group).walking.forEach((foot) => walking.add(foot));
        if (walking.size === found.legs.length) {
            return found;
        }
    }
    const joints = found.legs.filter((_, foot) => walking.has(foot)).map((leg) => leg.joint);
    return joints.length > 0 ? legsOf(rig, joints) : found;
}
