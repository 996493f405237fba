import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { tryNode } from "./faults.js";
import { mayBeDecal } from "./ground-meshes.js";
import { meshIndexOf } from "./mesh-index.js";
import { bodyOf, hasGeometry } from "./nodes.js";

/** With more meshes than this under it, a node is a level, and the scene's index is cheaper than its list of children. */
const MOST_CHILDREN_LISTED = 64;
/** Multiples of the reach. The wider ones serve a collider that stands off from its meshes. */
const SEARCH_WIDTHS = [1, 4, 16, 64];

/** Babylon cannot count a node's children without listing them, so levels are remembered. */
const levels = /* @__PURE__ */ new WeakSet<Node>();

/** Whether the node has so many meshes under it that touches go through the scene's index. It lists them. */
export function isLevel(node: Node): boolean {
    listChildren(node);
    return levels.has(node);
}

/**
 * The meshes that the node's body may stand for; of a level, only those nearest to `point`.
 *
 * @param reach Scene units around `point` within which none is left out.
 */
export function meshesUnder(node: Node, point: Vector3 | undefined, reach: number): AbstractMesh[] {
    const listed = levels.has(node) ? undefined : listChildren(node);
    if (point && levels.has(node)) {
        const index = meshIndexOf(node.getScene());
        for (const width of SEARCH_WIDTHS) {
            const near = index.around(point, width * reach);
            const parts = partsAmong(
                near.filter((mesh) => mesh.isDescendantOf(node)),
                node,
            );
            if (parts.length > 0 || near.includes(node as AbstractMesh)) {
                return parts;
            }
        }
    }
    return partsAmong(listed ?? listChildren(node), node);
}

function listChildren(node: Node): AbstractMesh[] {
    const all = node.getChildMeshes();
    if (all.length > MOST_CHILDREN_LISTED) {
        levels.add(node);
    }
    return all;
}

/** Decals give way to any other meshes. A coarser level of detail is no part, nor is a gizmo drawn over the node. */
function partsAmong(children: AbstractMesh[], node: Node): AbstractMesh[] {
    if (children.length === 0) {
        return children;
    }
    const lastGroup = hasGeometry(node) ? node.renderingGroupId : Infinity;
    const meshes = children.filter(
        (mesh) =>
            mesh.renderingGroupId <= lastGroup &&
            tryNode(mesh, () => hasGeometry(mesh) && mesh.isEnabled() && !mesh.isBlocked && !bodyOf(mesh)),
    );
    const solid = meshes.filter((mesh) => !mayBeDecal(mesh));
    return solid.length > 0 || (hasGeometry(node) && !mayBeDecal(node)) ? solid : meshes;
}
