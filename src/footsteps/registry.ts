import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { SceneRegistry } from "../core/registry.js";
import type { IDetectorContext } from "../world/surface-finder.js";
import type { IWalkerSettings } from "./walker-settings.js";

/** A walker, as the scene's frame drives it. */
export interface IWalker {
    readonly node: Node;
    advance(seconds: number): void;
    stepByHand(foot?: Node): void;
    stop(): void;
}

/** An attached `FootstepBehavior`. */
export interface IWalkerBehavior extends IWalkerSettings {
    createWalker(node: Node, context: IDetectorContext): IWalker;
}

export const walkers = /* @__PURE__ */ new SceneRegistry<IWalkerBehavior>("foleyFootsteps");

/** Who takes `FootstepBehavior.step` calls in each scene that has a Foley. */
export const stepTakers = /* @__PURE__ */ new WeakMap<
    Scene,
    { stepByHand(node: Node, behavior: IWalkerBehavior, foot?: Node): void }
>();
