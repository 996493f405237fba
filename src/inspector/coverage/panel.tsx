import { Accordion, AccordionSection } from "@babylonjs/inspector";
import type { ReactElement } from "react";

import type { IFoleyAuditEntry } from "../../api.js";
import { usePolling } from "../hooks.js";
import { useListStyles } from "../list-styles.js";
import { NodeLink } from "../node-link.js";
import type { IPanel, Workspace } from "../workspace.js";
import { CoverageTable } from "./table.js";

/** Milliseconds between surveys: nothing tells when a tag, a name or a material changes. */
const SURVEY_EVERY = 2000;
const MOST_LISTED = 100;

export function createCoveragePanel(workspace: Workspace): IPanel {
    return { Content: () => <CoveragePanel workspace={workspace} />, dispose() {} };
}

function CoveragePanel({ workspace }: { workspace: Workspace }): ReactElement {
    usePolling(SURVEY_EVERY);
    const { diagnostics } = workspace;
    return (
        <Accordion>
            <AccordionSection title="Which layer serves what">
                <CoverageTable workspace={workspace} inScene={diagnostics.surfacesInScene()} />
            </AccordionSection>
            <AccordionSection title="Colliders without a surface">
                <BareColliders workspace={workspace} entries={diagnostics.audit()} />
            </AccordionSection>
        </Accordion>
    );
}

function BareColliders(props: { workspace: Workspace; entries: readonly IFoleyAuditEntry[] }): ReactElement {
    const { workspace, entries } = props;
    const list = useListStyles();
    return (
        <div data-foley="bare-colliders" className={list.block} style={{ paddingInline: 0 }}>
            {entries.length === 0 && <span className={list.faint}>Every collider has a surface.</span>}
            {entries.slice(0, MOST_LISTED).map(({ node, materialName }) => (
                <div key={`${node.uniqueId} ${materialName}`} className={list.wrap} style={{ marginBottom: 4 }}>
                    <NodeLink workspace={workspace} node={node} />
                    <span className={list.faint}>
                        {materialName === null ? " with no material" : ` with material "${materialName}"`}
                    </span>
                </div>
            ))}
            {entries.length > MOST_LISTED && (
                <span className={list.faint}>And {entries.length - MOST_LISTED} more.</span>
            )}
        </div>
    );
}
