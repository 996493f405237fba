import type { Scene } from "@babylonjs/core/scene.js";

import { entryOf } from "../../core/collections.js";
import { clamp } from "../../core/range.js";
import type { IFloater, ILiquids } from "../../scene/liquid-finder.js";
import { Floater } from "./floater.js";
import { Pools, surfaceOf } from "./pools.js";
import { Wader } from "./wader.js";

/** Metres under the surface at which a contact is fully muffled. One in a puddle, or between two floats, hardly is. */
const MUFFLING_DEPTH = 0.4;

const scenes = /* @__PURE__ */ new WeakMap<Scene, { pools: Pools; liquids: ILiquids }>();

/** The scene's liquids, as they are now. */
export function liquidsOf(scene: Scene, unitsPerMeter: number): ILiquids {
    let known = scenes.get(scene);
    if (known?.pools.unitsPerMeter !== unitsPerMeter) {
        const pools = new Pools(scene, unitsPerMeter);
        scenes.set(scene, (known = { pools, liquids: createLiquids(pools) }));
    }
    known.pools.update();
    return known.liquids;
}

function createLiquids(pools: Pools): ILiquids {
    const floaters = new WeakMap<IFloater, Floater>();
    const createFloater = (): Floater => new Floater(pools);
    return {
        mufflingAt: (point, node) => {
            const depth = pools.at(point)?.depth ?? 0;
            // The origin of a wader or a boat is under water, and its voice or its horn is not.
            const height = node && depth > 0 ? pools.heightOver(point, node) : 0;
            return clamp((depth - height) / (MUFFLING_DEPTH * pools.unitsPerMeter), 0, 1);
        },
        splashOf: (prop, step, struck) => entryOf(floaters, prop, createFloater).advance(prop, step, struck),
        entryOf: (from, to, end) => {
            const line = pools.at(from) ? null : pools.crossing(from, to, end);
            const normal = pools.up.clone();
            return (
                line && {
                    node: line.zone.attachedNode!,
                    instanceIndex: 0,
                    point: line.point,
                    normal,
                    ...surfaceOf(line.zone),
                }
            );
        },
        createWader: (side, sink) => new Wader(pools, side, sink),
    };
}
