import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFoleyTrigger } from "./api.js";
import { clamp } from "./core/range.js";
import type { ITouchSide, Touch } from "./core/touch.js";
import { walkers } from "./footsteps/registry.js";
import { movers } from "./movables/registry.js";
import { isDynamic } from "./world/nodes.js";
import { surfaceAndConditionAt } from "./world/precedence.js";
import type { ISurfaceFinder } from "./world/surface-finder.js";

/** Metres per second. */
const DEFAULT_SPEED = 3;
const FASTEST = 1e6;

/** Fills in what the game left out of a trigger, as a detector would have. */
export function touchOfTrigger(
    trigger: IFoleyTrigger,
    scene: Scene,
    surfaces: ISurfaceFinder,
    sceneCondition: string | null,
): Touch {
    const { kind, state, node = null, other = null } = trigger;
    if ((kind !== "step" && kind !== "hit") || !trigger.position) {
        throw new TypeError('A trigger needs a position, and the kind "step" or "hit".');
    }
    const position = new Vector3(trigger.position.x, trigger.position.y, trigger.position.z);
    const normal = trigger.normal?.clone() ?? Vector3.Up();
    const walker = kind === "step" && node ? walkers.of(scene).get(node) : undefined;
    const isOtherNeeded = !trigger.surface || (kind === "hit" && !trigger.striker && other !== null);
    const { surface, condition } = surfaceAndConditionAt(
        { surfaces, condition: () => sceneCondition },
        { node: isOtherNeeded ? other : null, point: position, normal, isMover: kind === "hit" && isDynamic(other) },
        trigger.condition ?? walker?.condition,
    );
    const touched = isOtherNeeded ? surface : null;
    const striker =
        trigger.striker ?? walker?.striker ?? (kind === "hit" && trigger.surface ? touched?.name : undefined);
    const sideOf = (of: Node | null): ITouchSide => {
        const owner = of ? (kind === "step" ? walkers : movers).of(scene).get(of) : undefined;
        return { node: of, instanceIndex: 0, owner };
    };
    return {
        kind,
        state,
        surface: trigger.surface || touched?.name,
        surfaceFound: trigger.surface ? { origin: "given to trigger()" } : touched,
        condition,
        striker,
        oneSided: striker === undefined,
        mover: sideOf(node),
        other: other && sideOf(other),
        position,
        normal,
        speed: clamp(trigger.speed ?? DEFAULT_SPEED, 0, FASTEST),
    };
}
