// The skeleton. As glTF asks, the character faces +z and its left is +x. No joint is rotated at rest.

export type Point = readonly [x: number, y: number, z: number];

export interface IJoint {
    name: string;
    parent: string | null;
    /** Where it rests, in metres from the floor between the feet. */
    position: Point;
}

/** `sign` is that of x on this side; `phase` is where in a gait's cycle this foot strikes. */
export const SIDES = [
    { side: "Left", sign: 1, phase: 0 },
    { side: "Right", sign: -1, phase: 0.5 },
] as const;

/** The length of a thigh, and of a shin. */
export const LEG_BONE = 0.39;
export const ANKLE_HEIGHT = 0.1;
export const HIP_HEIGHT = ANKLE_HEIGHT + 2 * LEG_BONE;
/** The two points that a planted foot rolls over, from the floor under the ankle. */
export const HEEL = { y: 0, z: -0.07 };
export const BALL = { y: 0.015, z: 0.12 };

export const JOINTS: IJoint[] = [
    { name: "Hips", parent: null, position: [0, HIP_HEIGHT, 0] },
    { name: "Spine", parent: "Hips", position: [0, 1.02, 0] },
    { name: "Head", parent: "Spine", position: [0, 1.42, 0] },
    ...SIDES.flatMap(({ side, sign }): IJoint[] => [
        { name: `${side}Arm`, parent: "Spine", position: [sign * 0.225, 1.33, 0] },
        { name: `${side}ForeArm`, parent: `${side}Arm`, position: [sign * 0.225, 1.08, 0] },
        { name: `${side}UpLeg`, parent: "Hips", position: [sign * 0.095, HIP_HEIGHT, 0] },
        { name: `${side}Leg`, parent: `${side}UpLeg`, position: [sign * 0.095, ANKLE_HEIGHT + LEG_BONE, 0] },
        { name: `${side}Foot`, parent: `${side}Leg`, position: [sign * 0.095, ANKLE_HEIGHT, 0] },
        { name: `${side}Toe`, parent: `${side}Foot`, position: [sign * 0.095, BALL.y, BALL.z] },
    ]),
];

export const jointIndex = (name: string): number => JOINTS.findIndex((joint) => joint.name === name);
