import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { isCharacterCapsule } from "../../babylon/given-names.js";
import { CAPSULE, CONTAINER, DYNAMIC, MESH } from "../../babylon/physics-enums.js";
import { levelAxesOf } from "../../scene/geometry/axes.js";
import { groundRankOf } from "../../scene/ground-meshes.js";
import { meshIndexOf } from "../../scene/mesh-index.js";
import { castAtMeshes } from "../../scene/mesh-ray.js";
import { isDynamic, isUnderAny } from "../../scene/nodes.js";
import { castAtBodies } from "../../scene/physics-ray.js";
import { walkers } from "../steps/registry.js";

/** Lengths are in metres. */
const DRY = {
    /** A solid this close above a point is ground that the point has sunk into, and not a ceiling. */
    sunk: 0.3,
    /** How far sideways, for each metre of depth, liquid is sought round a solid. */
    slants: [1, 4],
    /** The deepest hull, and the furthest of its sides. */
    draught: 10,
    beam: 30,
    /** Open water is sought this far beyond the inner face of a side, from this high down to under the hull's floor. */
    beyond: 1.5,
    sky: 30,
    keel: 0.1,
    /** How far under the surface the sides are sought, and a ray moves on after a body that it passes. */
    skin: 0.02,
} as const;

/** Whether the liquid's own mesh lies over or under a point. */
type Covers = (point: Vector3) => boolean;

/** Finds the places under a liquid's surface that solids keep dry. In each call, `surface` is straight above `point`. */
export class DryPlaces {
    /** @param up A unit vector, which may change between calls. */
    constructor(
        private readonly scene: Scene,
        private readonly up: Vector3,
        private readonly unitsPerMeter: number,
    ) {}

    /** Whether a fixed floor parts the point from the surface. Liquid gets round a raft or a sunken beam. */
    isUnderFloor(point: Vector3, surface: Vector3, covers: Covers): boolean {
        const start = this.raised(point, DRY.sunk);
        const depth = surface.subtract(start).dot(this.up);
        if (depth <= 0 || !this.cast(surface, start, isStructure)) {
            return false;
        }
        const around = levelAxesOf(this.up).flatMap((axis) => [axis, axis.negate()]);
        const inlets = DRY.slants.flatMap((slant) => around.map((way) => way.scale(slant * depth).addInPlace(surface)));
        return !inlets.some((inlet) => covers(inlet) && !this.cast(inlet, start, isStructure));
    }

    /** Whether the point is over a floor with sides all round and, unlike that of a pool, deeper liquid outside them. */
    isInHull(point: Vector3, surface: Vector3, covers: Covers): boolean {
        const { up, unitsPerMeter } = this;
        const floor = this.cast(surface, this.raised(surface, -DRY.draught), mayBeHull);
        if (!floor || floor.dot(up) > this.raised(point, DRY.sunk).dot(up)) {
            return false;
        }
        const level = this.raised(surface, -DRY.skin);
        const toKeel = this.raised(floor, -DRY.keel).subtractInPlace(level);
        const sideAlong = (way: Vector3): Vector3 | undefined =>
            this.cast(level, way.scale(DRY.beam * unitsPerMeter).addInPlace(level), mayBeHull);
        const isAfloat = (way: Vector3): boolean => {
            const outside = sideAlong(way)?.addInPlace(way.scale(DRY.beyond * unitsPerMeter));
            return (
                !!outside &&
                covers(outside) &&
                !this.cast(this.raised(outside, DRY.sky), outside.add(toKeel), mayBeHull)
            );
        };
        // A boat may lie against a quay, so open water along either axis will do.
        return levelAxesOf(this.up).some(
            (axis, index, axes) =>
                isAfloat(axis) &&
                isAfloat(axis.negate()) &&
                [axes[1 - index], axes[1 - index].negate()].every(sideAlong),
        );
    }

    private raised(point: Vector3, meters: number): Vector3 {
        return this.up.scale(meters * this.unitsPerMeter).addInPlace(point);
    }

    /** The first body that `accepts` takes, or mesh that can be stood on, between two points. */
    private cast(from: Vector3, to: Vector3, accepts: (body: PhysicsBody) => boolean): Vector3 | undefined {
        const { scene } = this;
        const onBody = castAtBodies(scene, from, to, DRY.skin * this.unitsPerMeter, accepts)?.point;
        const meshes = meshIndexOf(scene)
            .along(from, onBody ?? to)
            .filter(
                (mesh) => groundRankOf(mesh) === "solid" && !isDynamic(mesh) && !isUnderAny(mesh, walkers.of(scene)),
            );
        return castAtMeshes(meshes, from, onBody ?? to)?.point ?? onBody;
    }
}

/** Whether the body is a part of the level, and neither a prop nor a character. */
function isStructure(body: PhysicsBody): boolean {
    return body.getMotionType() !== DYNAMIC && body.shape?.type !== CAPSULE && !isCharacterCapsule(body.transformNode);
}

/** A loose body of one convex shape is cargo. */
function mayBeHull(body: PhysicsBody): boolean {
    return isStructure(body) || body.shape?.type === CONTAINER || body.shape?.type === MESH;
}
