import type { Node } from "@babylonjs/core/node.js";
import { rule } from "./options.js";

export function isNode(value: unknown): value is Node {
    return typeof (value as Node | null)?.computeWorldMatrix === "function";
}

export const A_NODE = rule("a node, such as a mesh or a camera", isNode);
export const NODES = rule("an array of nodes", (nodes: Node[]) => Array.isArray(nodes) && nodes.every(isNode));
