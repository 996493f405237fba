import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { entryOf } from "../core/collections.js";
import { A_NAME, A_NUMBER, A_SWITCH, type OptionTable, rule } from "../core/options.js";
import { SceneRegistry } from "./registry.js";
import type { ILiquids } from "./liquid-finder.js";

/** The reverb that a zone states. */
export interface IFoleyReverb {
    /** Seconds in which it dies by 60 dB, up to 30. 0 for none. */
    decay: number;
    /** Linear gain, over that of an ordinary room. Default 1. */
    volume?: number;
}

/** Options of a `FoleyZoneBehavior`. */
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
     * liquid, by default `"water"`, and the bottom keeps its own. A flat mesh holds it down to the first floor. Default: false.
     */
    liquid?: boolean;
    /** With acoustics: the reverb inside the zone, in place of the one that is measured. Default: none. */
    reverb?: IFoleyReverb | null;
    /** Default: true. Disabling the node disables the zone too. */
    enabled?: boolean;
}

const A_REVERB = rule("{ decay, volume? }, with numbers from 0 up", ({ decay, volume = 1 }: IFoleyReverb) =>
    [decay, volume].every((value) => Number.isFinite(value) && value >= 0),
);

export const ZONE_OPTIONS: OptionTable<IFoleyZoneOptions> = {
    surface: { rule: A_NAME, default: null },
    condition: { rule: A_NAME, default: null },
    priority: { rule: A_NUMBER, default: 0 },
    nearest: { rule: A_SWITCH, default: false },
    liquid: { rule: A_SWITCH, default: false },
    reverb: { rule: A_REVERB, default: null },
    enabled: { rule: A_SWITCH, default: true },
};

/** An attached `FoleyZoneBehavior`, whose settings may change at any time. */
export interface IZone extends Readonly<Required<IFoleyZoneOptions>> {
    readonly attachedNode: Node | null;
    liquidsOfScene(unitsPerMeter: number): ILiquids;
}

/** What is kept of a scene's zones, so that no query need look at them all. */
interface IZoneState {
    /** The zones with `liquid`, and those with `nearest`, by node. */
    readonly liquid: Map<Node, IZone>;
    readonly nearest: Map<Node, IZone>;
    /** The mesh index sets this, to hear of a zone that has come, gone, or changed either of those options. */
    onChange?: (node: Node) => void;
}

class ZoneRegistry extends SceneRegistry<IZone> {
    private readonly states = new WeakMap<Scene, IZoneState>();
    private readonly orders = new WeakMap<IZone, number>();
    private listed = 0;

    stateOf(scene: Scene): IZoneState {
        return entryOf(this.states, scene, () => ({ liquid: new Map(), nearest: new Map() }));
    }

    /** Higher for a zone that was added later. */
    orderOf(zone: IZone): number {
        return this.orders.get(zone) ?? 0;
    }

    override list(node: Node, isPresent: boolean): void {
        const all = this.of(node.getScene());
        const before = all.get(node);
        super.list(node, isPresent);
        const zone = all.get(node);
        if (zone !== before) {
            if (zone) {
                this.orders.set(zone, ++this.listed);
            }
            this.noteChange(node);
        }
    }

    /** Call when `liquid` or `nearest` has changed in the node's zone. */
    noteChange(node: Node): void {
        const zone = this.of(node.getScene()).get(node);
        const state = this.stateOf(node.getScene());
        for (const option of ["liquid", "nearest"] as const) {
            if (zone?.[option]) {
                state[option].set(node, zone);
            } else {
                state[option].delete(node);
            }
        }
        state.onChange?.(node);
    }
}

export const zones = /* @__PURE__ */ new ZoneRegistry("foleyZone", ZONE_OPTIONS);
