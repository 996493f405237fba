import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { Node } from "@babylonjs/core/node.js";

import { withDefaults } from "../../core/options.js";
import { liquidsOf } from "./liquids.js";
import type { ILiquids } from "../../scene/liquid-finder.js";
import { type IFoleyReverb, type IFoleyZoneOptions, ZONE_OPTIONS, zones } from "../../scene/zone-registry.js";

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
    declare surface: string | null;
    /** See {@link IFoleyZoneOptions.condition}. */
    declare condition: string | null;
    /** See {@link IFoleyZoneOptions.priority}. */
    declare priority: number;
    /** See {@link IFoleyZoneOptions.reverb}. */
    declare reverb: IFoleyReverb | null;
    /** See {@link IFoleyZoneOptions.enabled}. */
    declare enabled: boolean;
    /** The options by which the mesh index finds zones. It is told when one changes. */
    private readonly indexed = { nearest: false, liquid: false };

    constructor(options: IFoleyZoneOptions) {
        Object.assign(this, withDefaults("FoleyZoneBehavior", options, ZONE_OPTIONS));
    }

    /** See {@link IFoleyZoneOptions.nearest}. */
    get nearest(): boolean {
        return this.indexed.nearest;
    }

    set nearest(value: boolean) {
        this.setIndexed("nearest", value);
    }

    /** See {@link IFoleyZoneOptions.liquid}. */
    get liquid(): boolean {
        return this.indexed.liquid;
    }

    set liquid(value: boolean) {
        this.setIndexed("liquid", value);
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
        zones.signIn(node, this);
    }

    /** Called by Babylon: use `node.removeBehavior`. */
    detach(): void {
        zones.signOut(this.attachedNode, this);
        this.attachedNode = null;
    }

    private setIndexed(option: "nearest" | "liquid", value: boolean): void {
        const hasChanged = this.indexed[option] !== value;
        this.indexed[option] = value;
        if (hasChanged && this.attachedNode) {
            zones.noteChange(this.attachedNode);
        }
    }
}
