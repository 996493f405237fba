// A world that is drawn L times larger than life, under a gravity that was left at 9.81 units, moves √L times too slowly.
import type { Scene } from "@babylonjs/core/scene.js";

import { clamp } from "../core/range.js";
import { gravityOf } from "./nodes.js";

/** Metres per second squared. */
export const EARTH_GRAVITY = 9.81;

/**
 * Scene units per metre, going by how things fall under `gravity`, in scene units per second squared. It lies between
 * 1, for a game that did not scale its gravity, and `unitsPerMeter`, for one that did. Gravity beyond those two is
 * meant to be weak or strong, as on the moon.
 */
export function motionScaleOf(unitsPerMeter: number, gravity: number): number {
    // Havok keeps gravity in single precision.
    const shown = Number((gravity / EARTH_GRAVITY).toPrecision(6));
    return gravity > 0 ? clamp(shown, Math.min(1, unitsPerMeter), Math.max(1, unitsPerMeter)) : unitsPerMeter;
}

/** How many times as long as in life a fall takes. */
export function slownessOf(scene: Scene, unitsPerMeter: number): number {
    const engine = scene.getPhysicsEngine?.();
    return Math.sqrt(unitsPerMeter / motionScaleOf(unitsPerMeter, engine ? gravityOf(engine).length() : 0));
}
