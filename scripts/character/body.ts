// A hiker in a woolly hat, 1.75 m tall.
import type { ILoft, Ring } from "./loft.js";
import { BALL, HEEL, SIDES } from "./rig.js";

/** All that has one colour. */
export interface IPart {
    name: string;
    color: string;
    lofts: ILoft[];
}

const upwards = (...rings: Ring[]): ILoft => ({ along: "y", rings });
const forwards = (...rings: Ring[]): ILoft => ({ along: "z", rings });
const bothSides = (create: (sign: number, side: string) => ILoft): ILoft[] =>
    SIDES.map(({ sign, side }) => create(sign, side));

const torso = upwards(
    [0, 0.9, 0, 0.19, 0.13, "Hips"],
    [0, 1.04, 0, 0.17, 0.12, "Hips", "Spine"],
    [0, 1.26, 0.005, 0.19, 0.13, "Spine"],
    [0, 1.36, 0, 0.18, 0.1, "Spine"],
    [0, 1.4, 0, 0.08, 0.07, "Spine"],
);
const sleeves = bothSides((sign, side) =>
    upwards(
        [sign * 0.225, 0.88, 0, 0.045, 0.045, `${side}ForeArm`],
        [sign * 0.225, 1.08, 0, 0.052, 0.055, `${side}ForeArm`, `${side}Arm`],
        [sign * 0.225, 1.31, 0, 0.06, 0.065, `${side}Arm`],
        [sign * 0.19, 1.37, 0, 0.04, 0.05, `${side}Arm`, "Spine"],
    ),
);
const hands = bothSides((sign, side) =>
    upwards(
        [sign * 0.225, 0.76, 0.005, 0.02, 0.028, `${side}ForeArm`],
        [sign * 0.225, 0.81, 0.005, 0.036, 0.048, `${side}ForeArm`],
        [sign * 0.225, 0.89, 0, 0.028, 0.03, `${side}ForeArm`],
    ),
);
const head = upwards(
    [0, 1.42, 0.02, 0.07, 0.07, "Head"],
    [0, 1.47, 0.01, 0.115, 0.115, "Head"],
    [0, 1.62, 0.005, 0.12, 0.12, "Head"],
);
const nose = forwards([0, 1.52, 0.11, 0.02, 0.025, "Head"], [0, 1.512, 0.15, 0.012, 0.012, "Head"]);
const eyes = bothSides((sign) =>
    forwards([sign * 0.046, 1.555, 0.11, 0.013, 0.02, "Head"], [sign * 0.046, 1.555, 0.13, 0.011, 0.018, "Head"]),
);
const hair = upwards([0, 1.48, -0.05, 0.1, 0.075, "Head"], [0, 1.61, -0.025, 0.128, 0.105, "Head"]);
const hat = upwards(
    [0, 1.595, 0, 0.134, 0.136, "Head"],
    [0, 1.645, 0, 0.134, 0.136, "Head"],
    [0, 1.646, 0, 0.122, 0.124, "Head"],
    [0, 1.71, -0.005, 0.095, 0.097, "Head"],
    [0, 1.75, -0.01, 0.04, 0.04, "Head"],
);
const scarf = upwards(
    [0, 1.36, 0.01, 0.1, 0.105, "Spine"],
    [0, 1.4, 0.005, 0.115, 0.115, "Spine"],
    [0, 1.44, 0.005, 0.09, 0.09, "Spine", "Head"],
);
const pack = upwards(
    [0, 1, -0.18, 0.12, 0.06, "Spine"],
    [0, 1.05, -0.19, 0.145, 0.085, "Spine"],
    [0, 1.27, -0.19, 0.14, 0.08, "Spine"],
    [0, 1.34, -0.16, 0.1, 0.055, "Spine"],
);
const pocket = forwards([0, 1.12, -0.3, 0.07, 0.05, "Spine"], [0, 1.12, -0.26, 0.09, 0.065, "Spine"]);
const seat = upwards([0, 0.79, 0, 0.12, 0.08, "Hips"], [0, 0.92, 0, 0.175, 0.115, "Hips"]);
const legs = bothSides((sign, side) =>
    upwards(
        [sign * 0.095, 0.2, 0, 0.052, 0.055, `${side}Leg`],
        [sign * 0.095, 0.42, 0, 0.062, 0.067, `${side}Leg`],
        [sign * 0.095, 0.49, 0.005, 0.064, 0.07, `${side}Leg`, `${side}UpLeg`],
        [sign * 0.095, 0.56, 0, 0.068, 0.074, `${side}UpLeg`],
        [sign * 0.095, 0.8, 0, 0.083, 0.092, `${side}UpLeg`],
        [sign * 0.09, 0.92, 0, 0.08, 0.09, `${side}UpLeg`, "Hips"],
    ),
);
const bootShafts = bothSides((sign, side) =>
    upwards(
        [sign * 0.095, 0.07, -0.005, 0.052, 0.06, `${side}Foot`],
        [sign * 0.095, 0.14, 0, 0.054, 0.058, `${side}Foot`, `${side}Leg`],
        [sign * 0.095, 0.24, 0, 0.064, 0.067, `${side}Leg`],
    ),
);
const boots = bothSides((sign, side) =>
    forwards(
        [sign * 0.095, 0.05, HEEL.z, 0.045, 0.05, `${side}Foot`],
        [sign * 0.095, 0.06, 0.03, 0.058, 0.06, `${side}Foot`],
        [sign * 0.095, 0.042, BALL.z, 0.062, 0.042, `${side}Foot`, `${side}Toe`],
        [sign * 0.095, 0.036, 0.17, 0.056, 0.036, `${side}Toe`],
        [sign * 0.095, 0.024, 0.2, 0.036, 0.022, `${side}Toe`],
    ),
);

export const PARTS: IPart[] = [
    { name: "Jacket", color: "#f2b134", lofts: [torso, ...sleeves] },
    { name: "Skin", color: "#e3a67e", lofts: [head, nose, ...hands] },
    { name: "Knitwear", color: "#d9483b", lofts: [hat, scarf, pocket] },
    { name: "Pack", color: "#2f8f83", lofts: [pack] },
    { name: "Trousers", color: "#38507a", lofts: [seat, ...legs] },
    { name: "Boots", color: "#54362a", lofts: [...boots, ...bootShafts, hair, ...eyes] },
];
