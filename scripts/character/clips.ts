// The clips, all in place: a planted foot moves backwards at exactly the clip's ground speed.
import { Lerp, SmoothStep } from "@babylonjs/core/Maths/math.scalar.functions.js";

import { highestHips, type IFoot, type IPose, plantFoot } from "./pose.js";
import { HIP_HEIGHT, SIDES } from "./rig.js";

export const FRAME_RATE = 60;

export interface IClip {
    name: string;
    /** Metres per second. */
    groundSpeed: number;
    /** One for each frame, both ends included. */
    poses: IPose[];
}

interface IGait extends Pick<IPose, "armSpread" | "elbow" | "lean"> {
    groundSpeed: number;
    /** The length of a cycle of two steps. */
    frames: number;
    /** The share of the cycle for which a foot is down. */
    stance: number;
    /** How far ahead of the hips a foot lands. */
    reach: number;
    /** The foot's pitch as it lands, as it bears the weight and as it leaves. */
    pitches: [strike: number, loaded: number, toeOff: number];
    /** How far a swinging foot rises. */
    lift: number;
    /** How far the hips rise in mid-stance: a runner's sink. */
    bob: number;
    armSwing: number;
}

const TURN = 2 * Math.PI;

const sample = (frames: number, poseAt: (phase: number) => IPose): IPose[] =>
    Array.from({ length: frames + 1 }, (_, frame) => poseAt(frame / frames));

function footAt(gait: IGait, phase: number): IFoot {
    const stride = (gait.groundSpeed * gait.frames) / FRAME_RATE;
    const [strike, loaded, toeOff] = gait.pitches;
    if (phase <= gait.stance) {
        const share = phase / gait.stance;
        const heelRise = Math.max(0, 2 * share - 1) ** 2;
        const pitch = SmoothStep(strike, loaded, share / 0.2) + (toeOff - loaded) * heelRise;
        return plantFoot(gait.reach - stride * phase, pitch);
    }
    const share = (phase - gait.stance) / (1 - gait.stance);
    const from = footAt(gait, gait.stance);
    const to = footAt(gait, 0);
    // The foot leaves and meets the ground at the ground's own velocity.
    const followThrough = stride * (1 - gait.stance) * (share ** 8 * (1 - share) - share * (1 - share) ** 8);
    return {
        y: Lerp(from.y, to.y, share) + gait.lift * Math.sin(Math.PI * share ** 0.75),
        z: SmoothStep(from.z, to.z, share) + followThrough,
        pitch: SmoothStep(from.pitch, to.pitch, share),
        toePitch: SmoothStep(from.toePitch, to.toePitch, share),
    };
}

function createGait(name: string, gait: IGait): IClip {
    const poses = sample(gait.frames, (phase) => ({
        hipHeight: gait.bob * Math.cos(2 * TURN * (phase - gait.stance / 2)),
        feet: SIDES.map((side) => footAt(gait, (phase + side.phase) % 1)),
        arms: SIDES.map((side) => -gait.armSwing * Math.cos(TURN * (phase + side.phase))),
        armSpread: gait.armSpread,
        elbow: gait.elbow,
        lean: gait.lean,
        twist: 0.25 * gait.armSwing * Math.cos(TURN * phase),
    }));
    const rise = Math.min(...poses.flatMap((pose) => pose.feet.map((foot) => highestHips(foot) - pose.hipHeight)));
    return {
        name,
        groundSpeed: gait.groundSpeed,
        poses: poses.map((pose) => ({ ...pose, hipHeight: pose.hipHeight + rise })),
    };
}

function idleAt(phase: number): IPose {
    const breath = Math.sin(TURN * phase);
    return {
        hipHeight: HIP_HEIGHT - 0.008 + 0.003 * breath,
        feet: SIDES.map(({ sign }) => plantFoot(sign * 0.02, 0)),
        arms: SIDES.map(() => -0.03 * breath),
        armSpread: 0.12 + 0.015 * breath,
        elbow: 0.2,
        lean: 0.02 - 0.015 * breath,
        twist: 0.04 * Math.cos(TURN * phase),
    };
}

/** From take-off to touch-down. The rise itself is left to the character controller. */
function jumpAt(phase: number): IPose {
    const tuck = Math.sin(Math.PI * phase);
    return {
        hipHeight: HIP_HEIGHT - 0.02,
        feet: SIDES.map(({ sign }) => {
            const foot = plantFoot(sign * 0.18 * tuck - 0.04, 0.7 * (1 - phase));
            return { ...foot, y: foot.y + (0.22 + sign * 0.05) * tuck, toePitch: foot.toePitch * (1 - tuck) };
        }),
        arms: SIDES.map(({ sign }) => (0.4 - sign * 0.6) * tuck),
        armSpread: 0.2 + 0.5 * tuck,
        elbow: 0.4 + 0.7 * tuck,
        lean: 0.05 + 0.15 * tuck,
        twist: 0.15 * tuck,
    };
}

export const CLIPS: IClip[] = [
    { name: "idle", groundSpeed: 0, poses: sample(180, idleAt) },
    createGait("walk", {
        groundSpeed: 1.4,
        frames: 60,
        stance: 0.6,
        reach: 0.33,
        pitches: [-0.3, 0, 0.95],
        lift: 0.07,
        bob: 0.02,
        armSwing: 0.45,
        armSpread: 0.12,
        elbow: 0.35,
        lean: 0.05,
    }),
    createGait("run", {
        groundSpeed: 4,
        frames: 40,
        stance: 0.3,
        reach: 0.28,
        pitches: [-0.15, 0, 1],
        lift: 0.27,
        bob: -0.025,
        armSwing: 0.75,
        armSpread: 0.18,
        elbow: 1.45,
        lean: 0.22,
    }),
    createGait("tiptoe", {
        groundSpeed: 0.7,
        frames: 72,
        stance: 0.62,
        reach: 0.2,
        pitches: [0.55, 0.4, 0.9],
        lift: 0.14,
        bob: 0.012,
        armSwing: 0.15,
        armSpread: 0.4,
        elbow: 1.6,
        lean: 0.3,
    }),
    { name: "jump", groundSpeed: 0, poses: sample(48, jumpAt) },
];
