import type { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { ITouchSide, Touch } from "../../core/touch.js";

/** The first point of the ground between two points. */
export type GroundRay = (from: Vector3, to: Vector3) => Vector3 | undefined;

/** What effects need to know of the things that are touched. */
export interface IEffectsGround {
    /** The side's position and rotation in the world, now. It must have a node. */
    poseOf(side: ITouchSide): Matrix;
    /** Casts at what was touched, and at the ground that adjoins it within `reach` scene units of `centre`. */
    around(touch: Touch, centre: Vector3, reach: number): GroundRay;
}

/** What the wiring gives effects. */
export interface IEffectsContext {
    readonly scene: Scene;
    readonly ground: IEffectsGround;
    readonly unitsPerMeter: number;
    readonly builtInEffects: boolean;
    readonly reportOnce: (error: unknown) => void;
}
