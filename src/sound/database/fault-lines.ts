import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { Node } from "jsonc-parser";

import type { IFault, PlaceFaults } from "./faults.js";

export function placeIn(text: string): PlaceFaults {
    return (faults) => {
        const tree = faults.some(({ offset }) => offset === undefined) ? parseTree(text) : undefined;
        return faults
            .map((fault) => ({ ...fault, offset: fault.offset ?? offsetOf(tree, fault.path) }))
            .sort((a, b) => a.offset - b.offset)
            .map((fault) => ({ ...fault, line: lineAt(text, fault.offset) }));
    };
}

/** Where the path leads; for a missing field, where its object begins. */
function offsetOf(tree: Node | undefined, path: IFault["path"]): number {
    for (let length = path.length; tree && length >= 0; length--) {
        const node = findNodeAtLocation(tree, path.slice(0, length));
        if (node) {
            return node.parent?.type === "property" ? node.parent.offset : node.offset;
        }
    }
    return 0;
}

function lineAt(text: string, offset: number): number {
    return text.slice(0, offset).split(/\r\n?|\n/).length;
}
