import { Node } from "@babylonjs/core/node.js";
import { Button } from "@babylonjs/inspector";
import type { ReactElement } from "react";

import { usePolling, useRender } from "../hooks.js";
import { useListStyles } from "../list-styles.js";
import { NodeLink } from "../node-link.js";
import type { Workspace } from "../workspace.js";

/** Shows and sets `foley.focus`. */
export function Focus({ workspace }: { workspace: Workspace }): ReactElement {
    usePolling();
    const [list, render] = [useListStyles(), useRender()];
    const { diagnostics } = workspace;
    const { focus } = diagnostics;
    const selected: unknown = workspace.services.selection.selectedEntity;
    const candidate = selected instanceof Node && selected.getScene() === diagnostics.scene ? selected : null;
    const setFocus = (node: Node | null): void => {
        diagnostics.focus = node;
        render();
    };
    return (
        <div data-foley="focus" className={list.block}>
            <div className={list.wrap} style={{ marginBottom: 4 }}>
                Distance is measured from{" "}
                {focus ? <NodeLink workspace={workspace} node={focus} /> : "what the camera shows"}.
            </div>
            <div className={list.line}>
                <Button
                    label="Use selected node"
                    disabled={!candidate || candidate === focus}
                    onClick={() => setFocus(candidate)}
                />
                <Button label="Automatic" disabled={!focus} onClick={() => setFocus(null)} />
            </div>
        </div>
    );
}
