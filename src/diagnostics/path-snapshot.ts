import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { gainOfLoss } from "../features/acoustics/bands.js";
import type { Hearing } from "../features/acoustics/hearing.js";
import type { IWall } from "../features/acoustics/obstacles.js";
import type { Voice } from "../sound/voices/voice.js";
import type { IPathSnapshot, IWallSnapshot } from "./snapshots.js";

/** Null without acoustics, in the background, and out of range, where nothing is traced. */
export function snapshotPath(voice: Voice, unitsPerMeter: number): IPathSnapshot | null {
    const hearing = voice.hearing as Hearing | null;
    if (!hearing?.source || !voice.isInRange) {
        return null;
    }
    const { arrival, loss, rate, source } = hearing;
    const points = [source.ears.position, ...arrival.corners, source.path.emitter.position].map((at) => at.clone());
    const legs = points.slice(1).map((to, index) => [points[index], to] as const);
    /** A wall lies on the leg that going by way of it lengthens least. */
    const legOf = ({ point }: IWall): number => {
        const detours = legs.map(
            ([from, to]) => Vector3.Distance(from, point) + Vector3.Distance(point, to) - Vector3.Distance(from, to),
        );
        return detours.indexOf(Math.min(...detours));
    };
    const blockedLegs = arrival.walls.map(legOf);
    return {
        legs: legs.map(([from, to], index) => ({ from, to, isBlocked: blockedLegs.includes(index) })),
        length: legs.reduce((sum, [from, to]) => sum + Vector3.Distance(from, to), 0) / unitsPerMeter,
        walls: arrival.walls.map(snapshotWall),
        avoided: arrival.corners.length > 0 ? source.path.straight.walls.map(snapshotWall) : [],
        loss,
        gain: gainOfLoss(loss[1]),
        doppler: rate,
    };
}

function snapshotWall({ node, surface, point, loss }: IWall): IWallSnapshot {
    return { node, surface, point: point.clone(), loss };
}
