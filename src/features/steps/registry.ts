import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { Remix } from "../../core/mix-rules.js";
import { SceneRegistry } from "../../scene/registry.js";
import type { ITouchOwner } from "../../core/touch.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { FOOTSTEP_OPTIONS } from "./footstep-options.js";
import type { IWalkerSettings } from "./walker-settings.js";

export interface IWalkerVoice {
    volume: number;
    stop(): void;
}

export interface IWalkerContext extends IDetectorContext {
    /** Loops an entry of `sounds`, from the owner's layers, at a node. It makes no event. */
    playLoop(name: string, owner: ITouchOwner, at: Node, volume: number, remix: Remix): IWalkerVoice;
    /** To the console alone, once. */
    warn(message: string): void;
}

/** A walker, as the scene's frame drives it. */
export interface IWalker {
    readonly node: Node;
    advance(seconds: number): void;
    stepByHand(foot?: Node): void;
    stop(): void;
}

/** An attached `FootstepBehavior`. */
export interface IWalkerBehavior extends IWalkerSettings {
    createWalker(node: Node, context: IWalkerContext): IWalker;
}

export const walkers = /* @__PURE__ */ new SceneRegistry<IWalkerBehavior>("foleyFootsteps", FOOTSTEP_OPTIONS);

/** Who takes `FootstepBehavior.step` calls in each scene that has a Foley. */
export const stepTakers = /* @__PURE__ */ new WeakMap<
    Scene,
    { stepByHand(node: Node, behavior: IWalkerBehavior, foot?: Node): void }
>();
