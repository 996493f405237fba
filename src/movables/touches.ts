import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { ITouchSide, Touch } from "../core/touch.js";
import type { IDetectorContext, IFoundSurface } from "../world/surface-finder.js";
import type { MovableSoundBehavior } from "./movable-sound-behavior.js";

/** A body or a keyframed part, as one side of a touch. */
export interface IParty {
    readonly side: ITouchSide;
    readonly tuning: MovableSoundBehavior | undefined;
    readonly isDynamic: boolean;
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
}

/** Names the surfaces of a meeting, which may cost raycasts. The touch takes over the meeting's vectors. */
export function createTouch(context: IDetectorContext, meeting: IMeeting): Touch {
    const { kind, mover, other, joint, position, normal, speed, load } = meeting;
    const zone = context.surfaces.zonesAt(position);
    const own = other ? surfaceOf(context, mover, position, normal.negate()) : surfaceOf(context, mover);
    const struck = other && ((!other.isDynamic && zone?.surface) || surfaceOf(context, other, position, normal));
    return {
        kind,
        state: mover.tuning?.state ?? joint,
        surface: own?.name,
        surfaceOrigin: own?.origin,
        striker: struck?.name,
        strikerOrigin: struck?.origin,
        condition: zone?.condition ?? context.condition() ?? undefined,
        mover: mover.side,
        other: other && other.side,
        position,
        normal,
        speed,
        load,
        oneSided: !other || other.tuning?.enabled === false,
        refresh: undefined,
    };
}

function surfaceOf(
    { surfaces }: IDetectorContext,
    { side }: IParty,
    at?: Vector3,
    normal?: Vector3,
): IFoundSurface | null {
    return side.node && surfaces.find(side.node, side.instanceIndex, at, normal);
}
