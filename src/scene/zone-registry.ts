import type { Node } from "@babylonjs/core/node.js";

import { SceneRegistry } from "./registry.js";
import type { ILiquids } from "./liquid-finder.js";

/** The reverb that a zone states. */
export interface IFoleyReverb {
    /** Seconds in which it dies by 60 dB, up to 30. 0 for none. */
    decay: number;
    /** Linear gain, over that of an ordinary room. Default 1. */
    volume?: number;
}

/** An attached `FoleyZoneBehavior`, whose settings may change at any time. */
export interface IZone {
    readonly attachedNode: Node | null;
    readonly surface: string | null;
    readonly condition: string | null;
    readonly priority: number;
    readonly nearest: boolean;
    readonly liquid: boolean;
    readonly reverb: IFoleyReverb | null;
    readonly enabled: boolean;
    liquidsOfScene(unitsPerMeter: number): ILiquids;
}

export const zones = /* @__PURE__ */ new SceneRegistry<IZone>("foleyZone");
