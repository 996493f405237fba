import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { SceneRegistry } from "../core/registry.js";
import type { FootstepBehavior } from "./footstep-behavior.js";

export const walkers = /* @__PURE__ */ new SceneRegistry<FootstepBehavior>();

/** Who takes `FootstepBehavior.step` calls in each scene that has a Foley. */
export const stepTakers = /* @__PURE__ */ new WeakMap<
    Scene,
    { stepByHand(node: Node, behavior: FootstepBehavior, foot?: Node): void }
>();
