import type { Node } from "@babylonjs/core/node.js";

/** Nodes known to be out of their scene, as in an asset container. Their bodies stay in the physics world. */
export const absentNodes = /* @__PURE__ */ new WeakSet<Node>();

export function setPresent(node: Node, isPresent: boolean): void {
    absentNodes[isPresent ? "delete" : "add"](node);
}

/** Searches the scene's lists. What is not a mesh, a transform node or a camera always counts as in it. */
export function isInScene(node: Node): boolean {
    const { meshes, transformNodes, cameras } = node.getScene();
    const lists: Node[][] = [cameras, transformNodes, meshes];
    return !("billboardMode" in node || "fov" in node) || lists.some((list) => list.includes(node));
}
