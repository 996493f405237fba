import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { distanceGain } from "../../sound/space/attenuation.js";
import type { LevelAcoustics } from "./level-acoustics.js";
import type { FoleyEvent } from "../../core/event.js";
import type { Banks } from "../../sound/database/banks.js";
import { walkers } from "../steps/registry.js";
import { movers } from "../props/registry.js";

interface IHearer {
    readonly scene: Scene;
    readonly unitsPerMeter: number;
    readonly banks: Banks;
    readonly levelAcoustics: LevelAcoustics | null;
}

/** What is left of an event's intensity at a point, by the attenuation and walls that apply to its sound. */
export function audibilityOf(event: FoleyEvent, at: Vector3, hearer: IHearer): number {
    if (!event?.position || typeof at?.x !== "number") {
        throw new TypeError("audibility needs an event, and the point at which it is heard.");
    }
    const { scene, unitsPerMeter, banks, levelAcoustics } = hearer;
    const point = new Vector3(at.x, at.y, at.z);
    const owner = event.node && (event.kind === "step" ? walkers : movers).of(scene).get(event.node);
    const attenuation = banks.of(owner ?? undefined).attenuationOf(event);
    const heard = event.intensity * distanceGain(Vector3.Distance(point, event.position) / unitsPerMeter, attenuation);
    return heard > 0 && levelAcoustics ? heard * levelAcoustics.gainAt(point, event, attenuation) : heard;
}
