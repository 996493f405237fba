import { Material } from "@babylonjs/core/Materials/material.js";
import { Node } from "@babylonjs/core/node.js";
import type { IDisposable } from "@babylonjs/core/scene.js";

import { markersOf } from "../markers/markers.js";
import type { Workspace } from "../workspace.js";
import { FoleySection } from "./sections.js";

/** Adds a Foley section to the properties of nodes and materials. Disposing it takes the markers away too. */
export function installProperties(workspace: Workspace): IDisposable {
    const { foley, services } = workspace;
    const section = services.properties.addSectionContent({
        key: "Foley Properties",
        predicate: (entity): entity is Node | Material =>
            (entity instanceof Node || entity instanceof Material) && entity.getScene() === foley.scene,
        content: [
            {
                section: "Foley",
                component: ({ context }) => (
                    <FoleySection key={context.uniqueId} workspace={workspace} target={context} />
                ),
            },
        ],
    });
    return {
        dispose() {
            section.dispose();
            markersOf(foley).hideAll();
        },
    };
}
