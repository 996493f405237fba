import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { SceneRegistry } from "../../scene/registry.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { MOVABLE_OPTIONS, type MovableTuning } from "./movable-options.js";

/** Follows a node that is heard by how it moves, and not by a body's contacts. */
export interface IFollower {
    update(seconds: number): void;
    dispose(): void;
}

/** An attached `MovableSoundBehavior`. */
export interface IMovableBehavior extends MovableTuning {
    createFollower(node: TransformNode, context: IDetectorContext, minHitSpeed: number): IFollower;
}

/** Every attached `MovableSoundBehavior`, by scene and node. */
export const movers = /* @__PURE__ */ new SceneRegistry<IMovableBehavior>("foleyMovable", MOVABLE_OPTIONS);
