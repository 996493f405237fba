import { SceneRegistry } from "../core/registry.js";
import type { MovableSoundBehavior } from "./movable-sound-behavior.js";

/** Every attached `MovableSoundBehavior`, by scene and node. */
export const movers = /* @__PURE__ */ new SceneRegistry<MovableSoundBehavior>();
