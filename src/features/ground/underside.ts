import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { sizeOfNode } from "../../scene/body-side.js";
import { castAtCoverings } from "../../scene/coverings.js";
import { castAtGroundMeshes, groundRankOf, type GroundRank } from "../../scene/ground-meshes.js";
import { bodyOf, isSeen, isWithin, upToRef } from "../../scene/nodes.js";
import { castAtBodies, type IRayHit } from "../../scene/physics-ray.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import type { Outline } from "./outline.js";

/** Lengths are shares of the way from a thing's centre to its underside, unless they say otherwise. */
const UNDERSIDE = {
    /** The ray starts this far down, to be under the chassis around a wheel. */
    rayStart: 0.6,
    /** A mesh this many times larger is ground and not a chassis, even if the thing is sunk in it up to its centre. */
    longestChassis: 40,
    /** The widest gap that counts as touching: a game's rays seldom match its meshes. */
    touching: 0.25,
    /** Metres at which that gap is capped. */
    touchingMeters: 0.12,
    /** Metres over a physics floor up to which a mesh covers it. */
    thickestCovering: 0.05,
    /** Metres over the floor from which it does. Negative, so that a mesh level with the floor counts. */
    thinnestCovering: -0.001,
} as const;

/** Scene units of gap within which a thing touches the ground. `reach` is from its centre to its underside. */
export function touchingGap(reach: number, unitsPerMeter: number): number {
    return Math.max(
        0.01 * unitsPerMeter,
        Math.min(UNDERSIDE.touching * reach, UNDERSIDE.touchingMeters * unitsPerMeter),
    );
}

/** The ground under a node, down to `depth` scene units below its underside. */
export function findGround(node: Node, outline: Outline, depth: number, context: IDetectorContext): IRayHit | null {
    const { surfaces, unitsPerMeter } = context;
    const scene = node.getScene();
    const up = upToRef(scene, new Vector3());
    const reach = outline.reach(up);
    const touching = touchingGap(reach, unitsPerMeter);
    const below = (length: number, point = outline.center): Vector3 => up.scale(-length).addInPlace(point);
    const underfoot = below(reach + touching);
    const cast = (from: Vector3, to: Vector3, accepts: (ground: Node) => boolean): IRayHit | null => {
        const body = castAtBodies(scene, from, to, touching, (met) => accepts(met.transformNode), bodyOf(node));
        const rank = (mesh: AbstractMesh): GroundRank | null => (accepts(mesh) ? groundRankOf(mesh) : null);
        return castAtGroundMeshes(scene, from, to, underfoot, body, rank);
    };
    const isOther = (ground: Node): boolean => !isWithin(ground, node);
    const isVast = (ground: Node): boolean =>
        isOther(ground) && (sizeOfNode(ground, 0, 1) ?? 0) > UNDERSIDE.longestChassis * reach;

    const start = below(UNDERSIDE.rayStart * reach);
    const lower = cast(start, below(reach + touching + depth), isOther);
    const isUnderfoot = lower && lower.point.dot(up) >= underfoot.dot(up);
    // With nothing underfoot, it may be sunk in the ground above where that ray started.
    const ground = isUnderfoot ? lower : (cast(below(-touching), start, isVast) ?? lower);
    if (!ground || !bodyOf(ground.node)) {
        return ground;
    }
    const over = (meters: number): Vector3 => below(-meters * unitsPerMeter, ground.point);
    const covers = (mesh: AbstractMesh): boolean => isOther(mesh) && isSeen(mesh) && groundRankOf(mesh) === "solid";
    const [top, bottom] = [over(UNDERSIDE.thickestCovering), over(UNDERSIDE.thinnestCovering)];
    const covering = castAtCoverings(ground.node, top, bottom, surfaces, covers);
    // The floor still bears the thing, so the covering's edge is no kerb.
    return covering ? { ...covering, point: ground.point, normal: ground.normal } : ground;
}
