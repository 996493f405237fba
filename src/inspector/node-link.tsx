import type { Node } from "@babylonjs/core/node.js";
import { Link } from "@fluentui/react-components";
import type { ReactElement } from "react";

import { nameNode } from "./words.js";
import type { Workspace } from "./workspace.js";

interface INodeLinkProps {
    readonly workspace: Workspace;
    readonly node: Node | null;
    readonly instanceIndex?: number;
}

/** A node's name, which leads to its properties for as long as it exists. */
export function NodeLink({ workspace, node, instanceIndex }: INodeLinkProps): ReactElement {
    const name = nameNode(node, instanceIndex);
    if (!node || node.isDisposed()) {
        return <span>{node ? `${name} (disposed)` : name}</span>;
    }
    return (
        <Link
            as="span"
            inline
            data-foley="go-to-node"
            style={{ fontSize: "inherit" }}
            onClick={() => workspace.showEntity(node)}
        >
            {name}
        </Link>
    );
}
