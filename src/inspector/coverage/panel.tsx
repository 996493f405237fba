import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { Accordion, AccordionSection } from "@babylonjs/inspector";
import type { ReactElement } from "react";

import { usePolling } from "../hooks.js";
import { useListStyles } from "../list-styles.js";
import { NodeLink } from "../node-link.js";
import type { IPanel, Workspace } from "../workspace.js";
import { surveyColliders } from "./colliders.js";
import { CoverageTable } from "./table.js";

/** Milliseconds between surveys: nothing tells when a tag, a name or a material changes. */
const SURVEY_EVERY = 2000;
const MOST_LISTED = 100;

export function createCoveragePanel(workspace: Workspace): IPanel {
    return { Content: () => <CoveragePanel workspace={workspace} />, dispose() {} };
}

function CoveragePanel({ workspace }: { workspace: Workspace }): ReactElement {
    usePolling(SURVEY_EVERY);
    const { surfaces, bare } = surveyColliders(workspace.diagnostics);
    return (
        <Accordion>
            <AccordionSection title="Which layer serves what">
                <CoverageTable workspace={workspace} inScene={surfaces} />
            </AccordionSection>
            <AccordionSection title="Colliders without a surface">
                <BareColliders workspace={workspace} nodes={bare} />
            </AccordionSection>
        </Accordion>
    );
}

function BareColliders({ workspace, nodes }: { workspace: Workspace; nodes: readonly Node[] }): ReactElement {
    const list = useListStyles();
    return (
        <div data-foley="bare-colliders" className={list.block} style={{ paddingInline: 0 }}>
            {nodes.length === 0 && <span className={list.faint}>Every collider has a surface.</span>}
            {nodes.slice(0, MOST_LISTED).map((node) => {
                const { material } = node as Node & Partial<AbstractMesh>;
                return (
                    <div key={node.uniqueId} className={list.wrap} style={{ marginBottom: 4 }}>
                        <NodeLink workspace={workspace} node={node} />
                        <span className={list.faint}>
                            {material ? ` with material "${material.name}"` : " with no material"}
                        </span>
                    </div>
                );
            })}
            {nodes.length > MOST_LISTED && <span className={list.faint}>And {nodes.length - MOST_LISTED} more.</span>}
        </div>
    );
}
