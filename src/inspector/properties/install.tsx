import { Material } from "@babylonjs/core/Materials/material.js";
import { Node } from "@babylonjs/core/node.js";
import type { IDisposable } from "@babylonjs/core/scene.js";

import type { Workspace } from "../workspace.js";
import { FoleySection } from "./sections.js";

/** Adds a Foley section to the properties of nodes and materials. */
export function installProperties(workspace: Workspace): IDisposable {
    const { diagnostics, services } = workspace;
    // Sections are numbered as they come: this one follows the first, General.
    const place = services.properties.addSection({ identity: "Foley", order: 0.5 });
    const section = services.properties.addSectionContent({
        key: "Foley Properties",
        predicate: (entity): entity is Node | Material =>
            (entity instanceof Node || entity instanceof Material) && entity.getScene() === diagnostics.scene,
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
            place.dispose();
        },
    };
}
