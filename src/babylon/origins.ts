import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../core/collections.js";

/** What only Babylon's private members tell: whether the glTF loader made a node, and whether a container holds it. */
interface IProvenance {
    _internalMetadata?: { gltf?: object };
    _parentContainer?: object | null;
}

/** The node that each instance is a copy of. */
export const origins = /* @__PURE__ */ new WeakMap<Node, Node>();

/**
 * The node that an instance is a copy of; any other node is its own origin. Instances get no metadata from what they
 * copy, and their source mesh may be another node of the file, which merely uses the same geometry.
 */
export function originOf(node: Node): Node {
    return (node as Node & Partial<InstancedMesh>).sourceMesh ? entryOf(origins, node, findOrigin) : node;
}

/** The glTF extras of a node or material, or of the node that it is a copy of. */
export function extrasOf(target: object): Record<string, unknown> | undefined {
    return ((target as Node).metadata?.gltf ?? originOf(target as Node).metadata?.gltf)?.extras;
}

/** Whether `instantiateModelsToScene` may copy the node: an asset container holds it, or it is out of its scene. */
export function isTemplate(node: Node): boolean {
    const { meshes, transformNodes } = node.getScene();
    const lists: Node[][] = [meshes, transformNodes];
    return !!(node as IProvenance)._parentContainer || !lists.some((list) => list.includes(node));
}

function findOrigin(node: Node): Node {
    const { sourceMesh, id, position, metadata } = node as InstancedMesh;
    if (metadata?.gltf || (node as IProvenance)._internalMetadata?.gltf) {
        return node;
    }
    // `instantiateModelsToScene` leaves no link to a container's instance but its name, as the copy's id.
    let twin: InstancedMesh | undefined;
    for (const other of (sourceMesh.source ?? sourceMesh).instances) {
        // A container's instances come first, and a game may add thousands after them.
        if (other === node || !(other as IProvenance)._parentContainer) {
            break;
        }
        if ((id === other.name || id === `Clone of ${other.name}`) && (!twin || other.position.equals(position))) {
            twin = other;
        }
    }
    return twin ?? sourceMesh;
}
