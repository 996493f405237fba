import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFoleyTrigger } from "../../api.js";
import { isBreak } from "../../core/kinds.js";
import { isNamed } from "../../core/names.js";
import { A_COUNT, ABOVE_ZERO, checkOptions } from "../../core/options.js";
import { clamp } from "../../core/range.js";
import type { ITouchSide, Touch } from "../../core/touch.js";
import { walkers } from "../steps/registry.js";
import { sideOfNode, sizeOfNode } from "../../scene/body-side.js";
import { movers } from "../props/registry.js";
import { isDynamic } from "../../scene/nodes.js";
import { surfaceAndConditionAt } from "../../scene/precedence.js";
import type { IDetectorContext, ISurfacePart } from "../../scene/surface-finder.js";

/** Metres per second. */
export const DEFAULT_SPEED = 3;
const FASTEST = 1e6;
export const TRIGGER_RULES = {
    mass: ABOVE_ZERO,
    size: ABOVE_ZERO,
    instanceIndex: A_COUNT,
    otherInstanceIndex: A_COUNT,
};

export type TriggerWorld = Pick<IDetectorContext, "surfaces" | "condition" | "unitsPerMeter">;

/** Fills in what the game left out of a trigger, as a detector would have. `part` is what a ray met of `other`. */
export function touchOfTrigger(trigger: IFoleyTrigger, scene: Scene, world: TriggerWorld, part?: ISurfacePart): Touch {
    const { kind, state, node = null, other = null, instanceIndex = 0, otherInstanceIndex = 0 } = trigger;
    if ((kind !== "step" && kind !== "hit") || !trigger.position) {
        throw new TypeError(
            'A trigger needs a position, and the kind "step" or "hit". For a slide or a roll, use startContact.',
        );
    }
    checkOptions("trigger", trigger, TRIGGER_RULES);
    const position = new Vector3(trigger.position.x, trigger.position.y, trigger.position.z);
    const normal = trigger.normal?.clone() ?? Vector3.Up();
    const walker = kind === "step" && node ? walkers.of(scene).get(node) : undefined;
    const breaks = isBreak(trigger);
    const splashes = kind === "hit" && isNamed(state, "splash");
    const statesSurface = typeof trigger.surface === "string";
    // What breaks is the one whose surface sounds.
    const [source, sourceIndex] =
        breaks && node && (statesSurface || !other) ? [node, instanceIndex] : [other, otherInstanceIndex];
    const isOtherNeeded = !statesSurface || (kind === "hit" && !breaks && !trigger.striker && other !== null);
    const { surface, condition } = surfaceAndConditionAt(
        world,
        {
            node: isOtherNeeded ? source : null,
            instanceIndex: sourceIndex,
            part,
            point: position,
            normal,
            isMover: breaks || (kind === "hit" && isDynamic(other)),
        },
        trigger.condition ?? walker?.condition,
    );
    const touched = isOtherNeeded ? surface : null;
    const striker = trigger.striker ?? walker?.striker ?? (kind === "hit" && statesSurface ? touched?.name : undefined);
    const sideOf = (of: Node | null, index: number): ITouchSide => {
        const owner = of ? (kind === "step" ? walkers : movers).of(scene).get(of) : undefined;
        const side: ITouchSide =
            kind === "hit"
                ? sideOfNode(of, index, owner, world.unitsPerMeter)
                : { node: of, instanceIndex: index, owner };
        if (side.size && !(of as Node & Partial<Mesh>).hasThinInstances) {
            const offset = Vector3.Distance(position, of!.computeWorldMatrix().getTranslation());
            side.struckAt = (2 * offset) / (side.size * world.unitsPerMeter) || 0;
        }
        return side;
    };
    const mover = sideOf(node, instanceIndex);
    const struck = other && sideOf(other, otherInstanceIndex);
    if (breaks && source) {
        const { mass, size = sizeOfNode(source, sourceIndex, world.unitsPerMeter) } = source === node ? mover : struck!;
        // Both sides get the broken thing's mass and size, because the lighter side sets the loudness.
        for (const side of [mover, struck ?? mover]) {
            side.mass = trigger.mass ?? mass;
            side.size = trigger.size ?? size;
        }
    }
    mover.mass = trigger.mass ?? mover.mass;
    mover.size = trigger.size ?? mover.size;
    return {
        kind,
        state,
        surface: (statesSurface ? trigger.surface : touched?.name) || undefined,
        surfaceFound: statesSurface ? { origin: "given to trigger()" } : touched,
        condition,
        striker: striker || undefined,
        oneSided: breaks || splashes || striker === undefined,
        // A soft body splashes as brightly as a hard one.
        strikerHardness: splashes ? 1 : undefined,
        muffling: kind === "hit" && !splashes ? world.surfaces.liquids?.()?.mufflingAt(position) : undefined,
        mover,
        other: struck,
        // With no surface given, the surface that sounds is the other's, and so is the form that rings.
        surfaceSounder: { body: statesSurface || !struck ? mover : struck, owner: mover.owner },
        position,
        normal,
        speed: clamp(trigger.speed ?? DEFAULT_SPEED, 0, FASTEST),
    };
}
