import type { Node } from "@babylonjs/core/node.js";

import { SceneRegistry } from "../core/registry.js";
import type { ILiquids } from "./liquid-finder.js";

/** An attached `FoleyZoneBehavior`, whose settings may change at any time. */
export interface IZone {
    readonly attachedNode: Node | null;
    readonly surface: string | null;
    readonly condition: string | null;
    readonly priority: number;
    readonly nearest: boolean;
    readonly liquid: boolean;
    readonly enabled: boolean;
    liquidsOfScene(unitsPerMeter: number): ILiquids;
}

export const zones = /* @__PURE__ */ new SceneRegistry<IZone>("foleyZone");
