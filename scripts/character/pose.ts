// Turns where the hips and feet should be into joint rotations. Angles are radians; a positive pitch tips forwards.
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";

import { ANKLE_HEIGHT, BALL, HEEL, LEG_BONE, SIDES } from "./rig.js";

export interface IFoot {
    /** The ankle's height, and its distance ahead of the hips. */
    y: number;
    z: number;
    pitch: number;
    /** Against the foot. */
    toePitch: number;
}

export interface IPose {
    hipHeight: number;
    /** Left, then right. */
    feet: IFoot[];
    /** How far each arm swings forwards. */
    arms: number[];
    armSpread: number;
    elbow: number;
    lean: number;
    twist: number;
}

/** A foot that would lie flat with its ankle at `z`, rolled back on its heel or up on its ball without slipping. */
export function plantFoot(z: number, pitch: number): IFoot {
    const pivot = pitch < 0 ? HEEL : BALL;
    const up = ANKLE_HEIGHT - pivot.y;
    return {
        y: pivot.y + up * Math.cos(pitch) + pivot.z * Math.sin(pitch),
        z: z + pivot.z + up * Math.sin(pitch) - pivot.z * Math.cos(pitch),
        pitch,
        toePitch: -Math.max(pitch, 0),
    };
}

/** The highest that the hips can be with this foot in reach and the knee not quite locked. */
export const highestHips = (foot: IFoot): number => foot.y + Math.sqrt((1.994 * LEG_BONE) ** 2 - foot.z ** 2);

/** Each joint's rotation against its parent, by name. */
export function solvePose(pose: IPose): Map<string, Quaternion> {
    const rotations = new Map<string, Quaternion>();
    const rotate = (joint: string, pitch: number, yaw = 0, roll = 0): void => {
        rotations.set(joint, Quaternion.FromEulerAngles(pitch, yaw, roll));
    };
    rotate("Spine", pose.lean, pose.twist);
    rotate("Head", -0.7 * pose.lean, -0.8 * pose.twist);
    for (const [index, { side, sign }] of SIDES.entries()) {
        const foot = pose.feet[index];
        const drop = pose.hipHeight - foot.y;
        const bend = Math.acos(Math.hypot(drop, foot.z) / (2 * LEG_BONE));
        if (Number.isNaN(bend)) {
            throw new Error(`The ${side} foot is out of reach: ${JSON.stringify(pose)}`);
        }
        const thigh = -Math.atan2(foot.z, drop) - bend;
        rotate(`${side}UpLeg`, thigh);
        rotate(`${side}Leg`, 2 * bend);
        rotate(`${side}Foot`, foot.pitch - thigh - 2 * bend);
        rotate(`${side}Toe`, foot.toePitch);
        rotate(`${side}Arm`, -pose.arms[index], 0, sign * pose.armSpread);
        rotate(`${side}ForeArm`, -pose.elbow);
    }
    return rotations;
}
