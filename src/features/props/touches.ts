import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFoleyQuery } from "../../core/event.js";
import { isNamed } from "../../core/names.js";
import type { ITouchSide, Touch } from "../../core/touch.js";
import { sideOfNode } from "../../scene/body-side.js";
import { isDynamic } from "../../scene/nodes.js";
import { surfaceAndConditionAt } from "../../scene/precedence.js";
import type { IDetectorContext, IFoundSurface } from "../../scene/surface-finder.js";
import type { MovableTuning } from "./movable-options.js";
import { movers } from "./registry.js";

/** A body or a keyframed part, as one side of a touch. */
export interface IParty {
    readonly side: ITouchSide;
    readonly tuning: MovableTuning | undefined;
    readonly isDynamic: boolean;
    readonly isWheel?: boolean;
}

/** A node as a party, with the mass and shape of its body if it has one. */
export function partyOf(scene: Scene, node: Node | null, instanceIndex: number, unitsPerMeter: number): IParty {
    const tuning = node ? movers.of(scene).get(node) : undefined;
    return { side: sideOfNode(node, instanceIndex, tuning, unitsPerMeter), tuning, isDynamic: isDynamic(node) };
}

/** A touch before its surfaces are known. */
export interface IMeeting {
    kind: "hit" | "slide" | "roll";
    mover: IParty;
    /** Null for a joint. */
    other: IParty | null;
    joint?: "hinge" | "slider";
    position: Vector3;
    normal: Vector3;
    speed: number;
    load?: number;
    turnRate?: number;
    /** Names that the game gives, in place of those that would be found. */
    stated?: Omit<IFoleyQuery, "kind">;
}

/** Names the surfaces of a meeting, which may cost raycasts. The touch takes over the meeting's vectors. */
export function createTouch(context: IDetectorContext, meeting: IMeeting): Touch {
    const { kind, mover, other, joint, position, normal, speed, load, turnRate, stated } = meeting;
    const { node, instanceIndex } = mover.side;
    const point = other ? position : undefined;
    const own =
        given(stated?.surface) ?? (node && context.surfaces.find(node, instanceIndex, point, point && normal.negate()));
    const { surface, condition } = surfaceAndConditionAt(
        context,
        {
            node: other && other.side.node,
            instanceIndex: other?.side.instanceIndex,
            point: position,
            normal,
            isMover: !other || other.isDynamic,
        },
        stated?.condition,
    );
    const struck = given(stated?.striker) ?? surface;
    const isTyre = mover.isWheel && kind !== "hit" && isNamed(own?.name ?? "rubber", "rubber");
    return {
        kind,
        state: stated?.state ?? mover.tuning?.state ?? joint,
        isTyre,
        surface: own?.name,
        surfaceFound: own,
        striker: struck?.name,
        strikerFound: struck,
        condition,
        mover: mover.side,
        other: other && other.side,
        position,
        normal,
        speed,
        load,
        turnRate,
        oneSided: other ? other.tuning?.enabled === false : !stated?.striker,
        muffling: context.surfaces.liquids?.()?.mufflingAt(position),
        refresh: undefined,
    };
}

function given(name: string | undefined): IFoundSurface | null {
    return name ? { name, origin: "given to startContact()" } : null;
}
