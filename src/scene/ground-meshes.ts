import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { decalMeshes } from "./decal-meshes.js";
import { tryNode } from "./faults.js";
import { meshIndexOf } from "./mesh-index.js";
import { castAtMeshes } from "./mesh-ray.js";
import { bodyOf, isSeen } from "./nodes.js";
import type { IRayHit } from "./physics-ray.js";
import { zones } from "./zone-registry.js";

/** A doubtful mesh may be a decal or a trigger volume, so it is ground only where nothing solid is underfoot. */
export type GroundRank = "solid" | "doubtful";

/**
 * The ground along a ray whose first body is `body`. Up to `underfoot` that body wins, then a solid mesh, then a
 * doubtful one. Beyond it, the nearer of the body and a solid mesh does.
 */
export function castAtGroundMeshes(
    scene: Scene,
    from: Vector3,
    to: Vector3,
    underfoot: Vector3,
    body: IRayHit | null,
    rank: (mesh: AbstractMesh) => GroundRank | null,
): IRayHit | null {
    const way = to.subtract(from);
    const isUnderfoot = (hit: IRayHit | null): boolean => hit !== null && hit.point.dot(way) <= underfoot.dot(way);
    if (isUnderfoot(body)) {
        return body;
    }
    const near = meshIndexOf(scene).along(from, to);
    const ranked = (wanted: GroundRank): AbstractMesh[] => near.filter((mesh) => rank(mesh) === wanted);
    const solid = castAtMeshes(ranked("solid"), from, body?.point ?? to);
    return isUnderfoot(solid) ? solid : (castAtMeshes(ranked("doubtful"), from, underfoot) ?? solid ?? body);
}

/** How a mesh's triangles count as ground. Null if they do not, or if physics rays find its body instead. */
export function groundRankOf(mesh: AbstractMesh): GroundRank | null {
    return tryNode(mesh, rankOf) ?? null;
}

function rankOf(mesh: AbstractMesh): GroundRank | null {
    const body = bodyOf(mesh);
    // Under a floating origin, rays reach far regions only for a walker with a body there.
    const isLeftToPhysics = body && (!mesh.getScene().floatingOriginMode || body.shape?.isTrigger);
    if (isLeftToPhysics || mesh.infiniteDistance || !mesh.isEnabled()) {
        return null;
    }
    if (body || mesh.checkCollisions) {
        return "solid";
    }
    const allZones = zones.of(mesh.getScene());
    for (let owner: Node | null = mesh; owner; owner = owner.parent) {
        const zone = allZones.get(owner);
        if (zone) {
            return isSeen(mesh) && !zone.liquid ? "doubtful" : null;
        }
    }
    return isSeen(mesh) && !mayBeDecal(mesh) ? "solid" : "doubtful";
}

/** Games make decals unpickable. Under a `performancePriority` every mesh is, so a depth offset is needed too. */
export function mayBeDecal(mesh: AbstractMesh): boolean {
    return (
        !mesh.isPickable && (!mesh.getScene().performancePriority || !!mesh.material?.zOffset || decalMeshes.has(mesh))
    );
}

/** Whether a climber can hold the mesh. A ladder is often a mesh with no body, or only a trigger, in front of a wall. */
export function isClimbable(mesh: AbstractMesh): boolean {
    return (
        tryNode(mesh, () => (isSeen(mesh) || mesh.checkCollisions) && bodyOf(mesh)?.shape?.isTrigger !== false) ?? false
    );
}
