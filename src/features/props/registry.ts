import { SceneRegistry } from "../../scene/registry.js";
import { MOVABLE_OPTIONS, type MovableTuning } from "./movable-options.js";

/** Every attached `MovableSoundBehavior`, by scene and node. */
export const movers = /* @__PURE__ */ new SceneRegistry<MovableTuning>("foleyMovable", MOVABLE_OPTIONS);
