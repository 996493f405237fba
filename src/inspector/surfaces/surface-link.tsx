import { LinkPropertyLine } from "@babylonjs/inspector";
import type { ReactElement } from "react";

import type { Workspace } from "../workspace.js";

/** Leads from a node's or a material's properties to its surface in the Database tab. */
export function SurfaceLink({ workspace, surface }: { workspace: Workspace; surface: string }): ReactElement {
    return (
        <div data-foley="go-to-surface">
            <LinkPropertyLine
                label="Transmission loss"
                description="What a wall of it takes from a sound is set with its surface's other settings."
                value={`Edit ${surface}`}
                onLink={() => workspace.showSurface(surface)}
            />
        </div>
    );
}
