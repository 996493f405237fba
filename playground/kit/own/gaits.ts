import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";

/** Metres per second. */
const WALK_SPEED = 1.2;
const RUN_SPEED = 3;

/** The first whose name fits a clip is its kind, and kinds are played by `turn`. */
const KINDS = [
    { name: /\b(idle|stand|death|die|dead|sleep|sit|pose|bind|spawn|attack|hit|jump|fall)/, turn: 5, speed: 0 },
    { name: /\bwalk(?!way).*\b(back|left|right|strafe)|\b(back|strafe|crouch).*\bwalk/, turn: 3, speed: WALK_SPEED },
    { name: /\bwalk(ing|cycle)?( (loop|cycle|forward|fwd|a|\d+))*$/, turn: 0, speed: WALK_SPEED },
    { name: /walk(?!way|er|able)/, turn: 1, speed: WALK_SPEED },
    { name: /\b(run(?!way|e|g)|jog|sprint|trot|gallop)/, turn: 2, speed: RUN_SPEED },
];
const UNKNOWN = { turn: 4, speed: 0 };

export interface IGait {
    clip: AnimationGroup;
    /** Metres per second. */
    speed: number;
}

function kindOf({ name }: AnimationGroup): typeof UNKNOWN {
    // Exporters put the armature's name before a bar.
    const words = name
        .replace(/([a-z])([A-Z\d])/g, "$1 $2")
        .toLowerCase()
        .replace(/[^a-z\d|]+/g, " ");
    const parts = words.split("|").reverse();
    return parts.flatMap((part) => KINDS.filter((kind) => kind.name.test(part.trim())))[0] ?? UNKNOWN;
}

export const isNamedAsGait = (clip: AnimationGroup): boolean => kindOf(clip).speed > 0;

/** Every clip, a plain walk first and the idles last. */
export function gaitsOf(clips: readonly AnimationGroup[]): IGait[] {
    const sorted = [...clips].sort((one, other) => kindOf(one).turn - kindOf(other).turn);
    // Where no clip is named as a gait, any whose name tells nothing may be one.
    const unknownSpeed = clips.some(isNamedAsGait) ? 0 : WALK_SPEED;
    return sorted.map((clip) => ({ clip, speed: kindOf(clip) === UNKNOWN ? unknownSpeed : kindOf(clip).speed }));
}
