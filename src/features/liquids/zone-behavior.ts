import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { Node } from "@babylonjs/core/node.js";

import { A_NAME, A_NUMBER, A_SWITCH, checkOptions, type OptionRule } from "../../core/options.js";
import { liquidsOf } from "./liquids.js";
import type { ILiquids } from "../../scene/liquid-finder.js";
import { type IFoleyReverb, zones } from "../../scene/zone-registry.js";

const A_REVERB: OptionRule = [
    ({ decay, volume = 1 }: IFoleyReverb) => [decay, volume].every((value) => Number.isFinite(value) && value >= 0),
    "{ decay, volume? }, with numbers from 0 up",
];

/** Options of a {@link FoleyZoneBehavior}. */
export interface IFoleyZoneOptions {
    /** Replaces the ground's surface inside the zone. Default: none. */
    surface?: string | null;
    /** What covers the ground inside the zone, such as `"wet"`. It wins over `Foley.condition`. Default: none. */
    condition?: string | null;
    /** Where zones overlap, the highest that names a surface, or a condition, gives it; of equals, the last added. Default: 0. */
    priority?: number;
    /** Whether the zone also serves points that no zone contains, when it is the nearest with this option. Default: false. */
    nearest?: boolean;
    /**
     * Whether the zone is a liquid, which things splash into and walkers wade and swim in. `surface` then names the
     * liquid, by default `"water"`, and the bottom keeps its own. All under a flat mesh is in it. Default: false.
     */
    liquid?: boolean;
    /** With acoustics: the reverb inside the zone, in place of the one that is measured. Default: none. */
    reverb?: IFoleyReverb | null;
    /** Default: true. Disabling the node disables the zone too. */
    enabled?: boolean;
}

/**
 * Overrides the ground's surface or condition inside a mesh, or inside the meshes under a parent. They may be
 * invisible. A flat one covers what lies from 0.5 m below it to 0.25 m above it.
 */
export class FoleyZoneBehavior implements Behavior<Node> {
    /** The name that `getBehaviorByName` knows it by. */
    readonly name = "FoleyZone";
    /** The node that it is attached to. */
    attachedNode: Node | null = null;
    /** See {@link IFoleyZoneOptions.surface}. */
    surface: string | null;
    /** See {@link IFoleyZoneOptions.condition}. */
    condition: string | null;
    /** See {@link IFoleyZoneOptions.priority}. */
    priority: number;
    /** See {@link IFoleyZoneOptions.nearest}. */
    nearest: boolean;
    /** See {@link IFoleyZoneOptions.liquid}. */
    liquid: boolean;
    /** See {@link IFoleyZoneOptions.reverb}. */
    reverb: IFoleyReverb | null;
    /** See {@link IFoleyZoneOptions.enabled}. */
    enabled: boolean;

    constructor(options: IFoleyZoneOptions) {
        checkOptions("FoleyZoneBehavior", options, {
            surface: A_NAME,
            condition: A_NAME,
            priority: A_NUMBER,
            liquid: A_SWITCH,
            reverb: A_REVERB,
        });
        this.surface = options.surface ?? null;
        this.condition = options.condition ?? null;
        this.priority = options.priority ?? 0;
        this.nearest = options.nearest ?? false;
        this.liquid = options.liquid ?? false;
        this.reverb = options.reverb ?? null;
        this.enabled = options.enabled ?? true;
    }

    /** @internal Foley reaches the code of liquids only through here, so a game with no zones does not ship it. */
    liquidsOfScene(unitsPerMeter: number): ILiquids {
        return liquidsOf(this.attachedNode!.getScene(), unitsPerMeter);
    }

    /** Called by Babylon. */
    init(): void {}

    /** Called by Babylon: use `node.addBehavior`. */
    attach(node: Node): void {
        this.detach();
        this.attachedNode = node;
        zones.signIn(node, this, FoleyZoneBehavior);
    }

    /** Called by Babylon: use `node.removeBehavior`. */
    detach(): void {
        zones.signOut(this.attachedNode, this);
        this.attachedNode = null;
    }
}
