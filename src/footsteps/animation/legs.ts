import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { best, mean } from "../../core/statistics.js";
import { centreOf, type IBody, measureBody } from "./body.js";
import { findFeet, type IFootShape, offsetOf, shapeOfFoot } from "./find-feet.js";
import { lineageOf } from "./pose.js";
import type { Rig } from "./rig.js";

/** How many differently built rigs may share one geometry before the oldest is measured again. */
const RIGS_REMEMBERED = 8;
/** The sole's outline is its farthest points in these directions: down, down at a slant, and nearly level. */
const OUTLINE = [
    Vector3.Down(),
    ...[-1, 1, -4, 4].flatMap((slant) => [new Vector3(slant, -1, 0), new Vector3(0, -1, slant)]),
];

export interface ILeg {
    readonly joint: number;
    /** Points on the underside, each in the space of the joint that moves it. */
    readonly sole: readonly { readonly joint: number; readonly offset: Vector3 }[];
    /** Positive on the side that is the left if rig space is right-handed. */
    readonly side: number;
}

/** What a rig stands on, in rig space. It names joints by index, so that clones share it. */
export interface ILegs {
    readonly legs: readonly ILeg[];
    /** Every joint that moves a sole, ascending. */
    readonly chain: readonly number[];
    readonly floor: number;
    readonly height: number;
    readonly forward: Vector3;
}

const measured = new WeakMap<object, Map<string, ILegs>>();

/** The legs that end in the given joints, or else those found. Clones get the same object. */
export function legsOf(rig: Rig, footJoints?: readonly number[]): ILegs {
    const geometries = rig.meshes.flatMap((mesh) => (mesh as Mesh).geometry ?? []);
    const owner = geometries[0] ?? rig.space.getScene();
    const matrix = new Matrix();
    const build = JSON.stringify([
        footJoints,
        geometries.map((geometry) => geometry.uniqueId),
        rig.joints.map(({ parent, rest }) => [parent, ...rest.toMatrix(matrix).asArray()]),
    ]);
    const known = measured.get(owner) ?? new Map<string, ILegs>();
    const legs = known.get(build) ?? measureLegs(measureBody(rig), footJoints);
    measured.set(owner, new Map([...known.set(build, legs)].slice(-RIGS_REMEMBERED)));
    return legs;
}

function measureLegs(body: IBody, footJoints?: readonly number[]): ILegs {
    const feet = footJoints?.map((joint) => shapeOfFoot(body, joint)) ?? findFeet(body);
    const forward = forwardOf(body, feet);
    const left = Vector3.Cross(Vector3.Up(), forward)[body.across];
    const legs = feet.map((foot) => ({
        joint: foot.joint,
        sole: soleOf(body, foot),
        side: left * offsetOf(body, foot.points),
    }));
    const chain = new Set(legs.flatMap(({ sole }) => sole.flatMap(({ joint }) => lineageOf(body.joints, joint))));
    return { legs, chain: [...chain].sort((a, b) => a - b), floor: body.floor, height: body.height, forward };
}

/** Along the body: the positive way, as glTF has it, unless the feet clearly point the other. */
function forwardOf(body: IBody, feet: readonly IFootShape[]): Vector3 {
    const along = body.across === "x" ? "z" : "x";
    const reach = mean(
        feet.map((foot) => centreOf(foot.points)[along] - body.matrices[foot.joint].getTranslation()[along]),
    );
    const forward = Vector3.Zero();
    forward[along] = feet.length === 2 && reach < -0.015 * body.height ? -1 : 1;
    return forward;
}

function soleOf(body: IBody, { points }: IFootShape): ILeg["sole"] {
    const outline = new Set(OUTLINE.map((way) => best(points, (point) => Vector3.Dot(point.position, way))));
    return [...outline].map(({ joint, position }) => ({
        joint,
        offset: Vector3.TransformCoordinates(position, Matrix.Invert(body.matrices[joint])),
    }));
}
