import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFoleyAuditEntry, IFoleySurfaceGuess } from "../../api.js";
import { decalMeshes } from "../../scene/decal-meshes.js";
import { walkers } from "../steps/registry.js";
import { meshesUnder } from "../../scene/child-meshes.js";
import { groundRankOf } from "../../scene/ground-meshes.js";
import { isCharacterCapsule } from "../../babylon/given-names.js";
import { bodyOf, hasGeometry, isUnderAny, spansChildren } from "../../scene/nodes.js";
import { bodiesOf } from "../../scene/physics-ray.js";
import { tagOf } from "../../scene/set-surface.js";
import type { ISurfaceFinder } from "../../scene/surface-finder.js";
import { currentWorldMatrix } from "../../babylon/matrices.js";
import { emptyBoxes } from "../../scene/geometry/boxes.js";
import { boundsToRef } from "../../scene/geometry/mesh-bounds.js";
import { zones } from "../../scene/zone-registry.js";

const NO_GUESS = "nothing in its names, looks or physics suggests a surface";

/** A node, or the part of a mesh that has one material of a `MultiMaterial`. */
export interface IUntaggedPart extends IFoleySurfaceGuess {
    readonly subMesh: SubMesh | null;
    /** True if its surface is from a database's `materials` or `meshes`. */
    readonly isListed: boolean;
}

/** Lists what can be touched and has no surface: a mesh once for each of its bare materials. */
export function auditScene(scene: Scene, surfaces: ISurfaceFinder): IFoleyAuditEntry[] {
    return auditSurfaces(scene, surfaces)
        .filter(({ surface }) => surface === null)
        .map(({ node, materialName }) => ({ node, materialName }));
}

/** Lists what can be touched and has no stated surface, with its guess: a mesh once for each such material. */
export function auditSurfaces(scene: Scene, surfaces: ISurfaceFinder): IFoleySurfaceGuess[] {
    const entries = new Map<string, IFoleySurfaceGuess>();
    for (const { node, materialName, surface, reason, isListed } of untaggedPartsOf(scene, surfaces)) {
        const key = `${node.uniqueId} ${materialName} ${surface}`;
        if (!isListed && !entries.has(key)) {
            entries.set(key, { node, materialName, surface, reason });
        }
    }
    return [...entries.values()];
}

/** All that can be touched and gets no surface from the scene itself, which leaves it to a database or a guess. */
export function untaggedPartsOf(scene: Scene, surfaces: ISurfaceFinder): IUntaggedPart[] {
    const parts: IUntaggedPart[] = [];
    for (const [node, carrier] of touchablesIn(scene)) {
        const mesh = hasGeometry(node) ? node : null;
        const { material, subMeshes = [] } = mesh ?? {};
        const top = mesh ? topOf(mesh) : undefined;
        // A compound's child shape may name what its mesh does not.
        if (isComputed(node) || (carrier !== node && surfaces.find(carrier, 0, top, Vector3.Up())?.isShape)) {
            continue;
        }
        for (const subMesh of material && "subMaterials" in material ? subMeshes : [null]) {
            const found = surfaces.find(node, 0, undefined, undefined, { faceId: (subMesh?.indexStart ?? 0) / 3 });
            if (!found || found.isGuess || found.isListed) {
                parts.push({
                    node,
                    subMesh,
                    materialName: (subMesh ? subMesh.getMaterial(false) : material)?.name ?? null,
                    surface: found?.name ?? null,
                    reason: found?.origin ?? NO_GUESS,
                    isListed: found?.isListed ?? false,
                });
            }
        }
    }
    return parts;
}

/** Each node that can be touched, with the node whose body stands for it. */
export function touchablesIn(scene: Scene): Map<Node, Node> {
    const touchables = new Map<Node, Node>();
    const bodies = bodiesOf(scene);
    const characters = walkers.of(scene);
    // Where physics is all that touches, a mesh with no body is scenery.
    const areMeshesTouched = characters.size > 0 || bodies.length === 0;
    for (const mesh of scene.meshes) {
        const isGround = mesh.checkCollisions || (areMeshesTouched && groundRankOf(mesh) === "solid");
        if (isGround && hasGeometry(mesh) && !bodyOf(mesh) && !mesh.skeleton && !decalMeshes.has(mesh)) {
            touchables.set(mesh, mesh);
        }
    }
    for (const { transformNode: node, shape } of bodies) {
        if (shape && !shape.isTrigger && !isCharacterCapsule(node)) {
            const parts: Node[] = spansChildren(node) ? meshesUnder(node, undefined, 0) : [];
            if (hasGeometry(node) || parts.length === 0) {
                parts.push(node);
            }
            parts.forEach((part) => touchables.set(part, node));
        }
    }
    for (const node of touchables.keys()) {
        if (!node.isEnabled() || isUnderAny(node, characters) || zones.of(scene).get(node)?.surface) {
            touchables.delete(node);
        }
    }
    return touchables;
}

/** The middle of the top of the box around the mesh. */
function topOf(mesh: AbstractMesh): Vector3 {
    const [left, , near, right, top, far] = boundsToRef(mesh, currentWorldMatrix(mesh), emptyBoxes(1));
    return new Vector3((left + right) / 2, top, (near + far) / 2);
}

/** A function may name a surface at one point and none at the next. */
function isComputed(node: Node | null): boolean {
    const material = (node as AbstractMesh | null)?.material;
    return (
        !!node && ([node, material].some((one) => one && typeof tagOf(one) === "function") || isComputed(node.parent))
    );
}
