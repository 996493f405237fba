import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { decalMeshes } from "../core/decal-meshes.js";
import { castAtMeshes, isAlong } from "../surfaces/mesh-ray.js";
import { bodyOf, distanceToBounds } from "../surfaces/nodes.js";
import { bodiesOf, castAtBodies, type IRayHit } from "../surfaces/physics-ray.js";
import { zones } from "../surfaces/zone-behavior.js";
import { SKIMMING } from "./flight.js";
import type { FootstepBehavior } from "./footstep-behavior.js";
import { walkers } from "./registry.js";
import type { Stance } from "./stance.js";

/** Metres. A mesh no wider than this, with the walker's knees inside it, is a character's hull and not a room. */
const WIDEST_HULL = 1.5;

/** A doubtful mesh may be a decal or a trigger volume, so it is ground only where nothing solid is underfoot. */
type Rank = "solid" | "doubtful";

/** Casts one walker's rays for the ground: at physics bodies, and at meshes where no body is underfoot. */
export class GroundProbe {
    private controllerBody?: PhysicsBody;

    constructor(
        private readonly node: Node,
        private readonly behavior: FootstepBehavior,
        private readonly stance: Stance,
        private readonly unitsPerMeter: number,
    ) {}

    /** The first ground from knee height above `point` to `depth` metres below it. */
    cast(point: Vector3, depth: number): IRayHit | null {
        const { node, stance, unitsPerMeter } = this;
        const scene = node.getScene();
        const at = (height: number): Vector3 => stance.up.scale(height).addInPlace(point);
        const from = at(stance.kneeHeight);
        const to = at(-depth * unitsPerMeter);
        const underfoot = at(-Math.min(depth, SKIMMING) * unitsPerMeter);
        const isUnderfoot = (hit: IRayHit | null): boolean =>
            hit !== null && hit.point.dot(stance.up) >= underfoot.dot(stance.up);

        const body = castAtBodies(scene, from, to, 0.01 * unitsPerMeter, this.acceptsBody, this.ownBody());
        if (this.behavior.controller || isUnderfoot(body)) {
            return body;
        }
        const near = scene.meshes.filter((mesh) => {
            if (mesh.skeleton || decalMeshes.has(mesh)) {
                return false;
            }
            // As in Babylon's own picking, this costs nothing for a mesh that the last render has seen.
            mesh.computeWorldMatrix();
            return isAlong(mesh, from, to);
        });
        const ranked = (rank: Rank): AbstractMesh[] => near.filter((mesh) => this.rank(mesh, from) === rank);
        const solid = castAtMeshes(ranked("solid"), from, body?.point ?? to);
        return isUnderfoot(solid) ? solid : (castAtMeshes(ranked("doubtful"), from, underfoot) ?? solid ?? body);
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
        // Another walker may be a mount or a vehicle, but only through a body of its own.
        const all = walkers.of(ground.getScene());
        for (let owner: Node | null = ground; owner; owner = owner.parent) {
            if (owner === this.node || (all.has(owner) && !bodyOf(ground))) {
                return false;
            }
        }
        return this.behavior.groundFilter?.(ground) ?? true;
    }

    private rank(mesh: AbstractMesh, knees: Vector3): Rank | null {
        const { x, z } = mesh.getBoundingInfo().boundingBox.extendSizeWorld;
        const isHull = 2 * Math.max(x, z) <= WIDEST_HULL * this.unitsPerMeter && distanceToBounds(mesh, knees) === 0;
        const body = bodyOf(mesh);
        // Under a floating origin, rays reach far regions only for a walker with a body there.
        const isLeftToPhysics = body && (!mesh.getScene().floatingOriginMode || body.shape?.isTrigger);
        if (isHull || isLeftToPhysics || mesh.infiniteDistance || !mesh.isEnabled() || !this.accepts(mesh)) {
            return null;
        }
        if (body || mesh.checkCollisions) {
            return "solid";
        }
        const isSeen = mesh.isVisible && mesh.visibility > 0;
        const allZones = zones.of(mesh.getScene());
        for (let owner: Node | null = mesh; owner; owner = owner.parent) {
            if (allZones.has(owner)) {
                return isSeen ? "doubtful" : null;
            }
        }
        return isSeen && mesh.isPickable ? "solid" : "doubtful";
    }
}
