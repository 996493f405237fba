import { Accordion, AccordionSection } from "@babylonjs/inspector";
import type { ReactElement } from "react";

import { usePolling } from "../hooks.js";
import type { IPanel, Workspace } from "../workspace.js";
import { CoverageTable } from "./table.js";

/** Milliseconds between surveys: nothing tells when a tag, a name or a material changes. */
const SURVEY_EVERY = 2000;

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
        </Accordion>
    );
}
