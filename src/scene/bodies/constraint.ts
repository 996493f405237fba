import type { IPhysicsEnginePluginV2, PhysicsConstraintAxis } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";

import type { Body } from "./body.js";

export type AxisMode = "free" | "limited" | "locked";

/** In the order of Babylon's `PhysicsConstraintAxisLimitMode`. */
const MODES: readonly AxisMode[] = ["free", "limited", "locked"];
/** Babylon's `PhysicsConstraintAxis`. */
const LINEAR_AXES = [0, 1, 2] as PhysicsConstraintAxis[];
const ANGULAR_AXES = [3, 4, 5] as PhysicsConstraintAxis[];
const DISTANCE_AXIS = 6 as PhysicsConstraintAxis;

/** What a constraint allows along, and about, each of its three axes. */
export interface IAxisModes {
    readonly linear: readonly AxisMode[];
    readonly angular: readonly AxisMode[];
}

/** An enabled constraint between two bodies. Havok has no getter for its anchors or its springs. */
export interface IConstraint extends IAxisModes {
    readonly parent: Body;
    readonly child: Body;
}

export function readModes(plugin: IPhysicsEnginePluginV2, constraint: PhysicsConstraint): IAxisModes {
    const modeOf = (axis: PhysicsConstraintAxis, fullRange: number): AxisMode => {
        const mode = MODES[plugin.getAxisMode(constraint, axis) ?? 0];
        if (mode !== "limited") {
            return mode;
        }
        const range = plugin.getAxisMaxLimit(constraint, axis)! - plugin.getAxisMinLimit(constraint, axis)!;
        return range === 0 ? "locked" : range > fullRange ? "free" : "limited";
    };
    // Babylon's car playground pins a wheel to its axle by a distance of 0. A rope has a length.
    const isPinned =
        modeOf(DISTANCE_AXIS, Infinity) === "locked" && !(plugin.getAxisMaxLimit(constraint, DISTANCE_AXIS)! > 0);
    return {
        linear: LINEAR_AXES.map((axis) => (isPinned ? "locked" : modeOf(axis, Infinity))),
        angular: ANGULAR_AXES.map((axis) => modeOf(axis, 2 * Math.PI)),
    };
}
