import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { colliderOf } from "../../babylon/colliders.js";
import { castAtCoverings } from "../../scene/coverings.js";
import { boundsToRef } from "../../scene/geometry/mesh-bounds.js";
import { castAtGroundMeshes, groundRankOf, isClimbable, type GroundRank } from "../../scene/ground-meshes.js";
import { meshIndexOf } from "../../scene/mesh-index.js";
import { castAtMeshes } from "../../scene/mesh-ray.js";
import { bodyOf, distanceToBounds, isDynamic, isSeen } from "../../scene/nodes.js";
import { bodiesOf, castAtBodies, type IRayHit } from "../../scene/physics-ray.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import type { Carriage } from "./carriage.js";
import { walkers } from "./registry.js";
import type { Stance } from "./stance.js";
import { CLIMBING, GROUND } from "./thresholds.js";
import type { IWalkerSettings } from "./walker-settings.js";

/** Casts one walker's rays for the ground: at physics bodies, and at meshes where no body is underfoot. */
export class GroundProbe {
    private controllerBody?: PhysicsBody;

    constructor(
        private readonly node: Node,
        private readonly behavior: IWalkerSettings,
        private readonly stance: Stance,
        private readonly carriage: Carriage,
        private readonly context: IDetectorContext,
    ) {}

    /** The first ground from knee height above `point` to `depth` below it, in units of `stance.unit`. */
    cast(point: Vector3, depth: number): IRayHit | null {
        const { up, unit, kneeHeight, hover } = this.stance;
        const at = (height: number): Vector3 => up.scale(height).addInPlace(point);
        const from = at(kneeHeight);
        const to = at(-depth * unit - hover);
        const body = this.castAtBodies(from, to);
        if (this.behavior.controller) {
            return body;
        }
        const underfoot = at(-Math.min(depth, GROUND.skimming) * unit);
        return castAtGroundMeshes(this.node.getScene(), from, to, underfoot, body, (mesh) => this.rank(mesh, from));
    }

    /** What is heard on `ground`: a rug that lies on it, if it is a physics body, or else itself. */
    cover(ground: IRayHit): IRayHit {
        if (!bodyOf(ground.node)) {
            return ground;
        }
        const { up, unit, soles } = this.stance;
        const { surfaces, unitsPerMeter } = this.context;
        const standing = Math.min(Math.max(0, soles.dot(up) - ground.point.dot(up)), GROUND.skimming * unit);
        const top = standing + Math.max(GROUND.thickestCovering * unit, GROUND.rug * unitsPerMeter);
        const from = up.scale(top).addInPlace(ground.point);
        const to = up.scale(GROUND.thinnestCovering * unitsPerMeter).addInPlace(ground.point);
        const knees = up.scale(this.stance.kneeHeight).addInPlace(soles);
        const accepts = (mesh: AbstractMesh): boolean => isSeen(mesh) && this.rank(mesh, knees) === "solid";
        return castAtCoverings(ground.node, from, to, surfaces, accepts) ?? ground;
    }

    /** What a climber with a foot at `point` holds: the nearest thing that it faces or, failing that, is beside. */
    castAhead(point: Vector3): IRayHit | null {
        const { up, unit, radius } = this.stance;
        const ahead = this.stance.facing().scaleInPlace(radius + CLIMBING.reach * unit);
        const aside = up.cross(ahead);
        const knees = up.scale(this.stance.kneeHeight).addInPlace(this.stance.soles);
        const meshes = meshIndexOf(this.node.getScene())
            .around(point, ahead.length())
            .filter((mesh) => isClimbable(mesh) && !this.isHull(mesh, knees) && this.accepts(mesh));
        for (const reach of [ahead, ahead.negate(), aside, aside.negate()]) {
            let nearest: IRayHit | null = null;
            let share = 1;
            for (let ray = 1; ray <= CLIMBING.rays; ray++) {
                const from = up.scale(ray * CLIMBING.raySpacing * unit).addInPlace(point);
                const to = reach.scale(share).addInPlace(from);
                const body = this.castAtBodies(from, to);
                const hit = castAtMeshes(meshes, from, body?.point ?? to) ?? body;
                if (hit) {
                    nearest = hit;
                    share = (0.99 * Vector3.Distance(from, hit.point)) / reach.length();
                }
            }
            if (nearest) {
                return nearest;
            }
        }
        return null;
    }

    /** The walker stands only on what its collider collides with. */
    private castAtBodies(from: Vector3, to: Vector3): IRayHit | null {
        const { node } = this;
        const own = this.ownBody();
        const collider = this.behavior.controller?.shape ?? (own && isDynamic(node) ? colliderOf(own) : null);
        return castAtBodies(node.getScene(), from, to, 0.01 * this.stance.unit, this.acceptsBody, own, collider);
    }

    /** A controller does not tell which body is its own, but no other has its shape at its place. */
    private ownBody(): PhysicsBody | undefined {
        const { controller } = this.behavior;
        if (
            controller &&
            (this.controllerBody?.isDisposed !== false || this.controllerBody.shape !== controller.shape)
        ) {
            const distanceTo = (body: PhysicsBody): number =>
                Vector3.Distance(body.transformNode.position, controller.getPosition());
            this.controllerBody = bodiesOf(this.node.getScene())
                .filter((body) => body.shape === controller.shape)
                .sort((one, other) => distanceTo(one) - distanceTo(other))[0];
        }
        return controller ? this.controllerBody : bodyOf(this.node);
    }

    private readonly acceptsBody = (body: PhysicsBody): boolean =>
        body.shape !== this.behavior.controller?.shape && this.accepts(body.transformNode);

    private accepts(ground: Node): boolean {
        // Another walker's meshes are ground only if they have a physics body, as a mount's or a vehicle's may.
        const all = walkers.of(ground.getScene());
        for (let owner: Node | null = ground; owner; owner = owner.parent) {
            if (owner === this.node || owner === this.carriage.body || (all.has(owner) && !bodyOf(ground))) {
                return false;
            }
        }
        return this.behavior.groundFilter?.(ground) ?? true;
    }

    /** Whether the mesh is a narrow one around the walker, such as its capsule. */
    private isHull(mesh: AbstractMesh, knees: Vector3): boolean {
        if (distanceToBounds(mesh, knees) > 0) {
            return false;
        }
        const box = boundsToRef(mesh, mesh.getWorldMatrix(), new Float64Array(6));
        return Math.max(box[3] - box[0], box[5] - box[2]) <= GROUND.widestHull * this.stance.unit;
    }

    private rank(mesh: AbstractMesh, knees: Vector3): GroundRank | null {
        const rank = groundRankOf(mesh);
        return rank && !this.isHull(mesh, knees) && this.accepts(mesh) ? rank : null;
    }
}
