import { MessageBar } from "@babylonjs/inspector";
import { Tab, TabList } from "@fluentui/react-components";
import type { ReactElement } from "react";

import { DraftOffers } from "./draft-offers.js";
import { useChanges } from "./hooks.js";
import { KeyFence } from "./key-fence.js";
import type { IPanel, TabName, Workspace } from "./workspace.js";

export interface IPaneProps {
    readonly workspace: Workspace;
    readonly panels: Readonly<Record<TabName, IPanel>>;
}

export function Pane({ workspace, panels }: IPaneProps): ReactElement {
    useChanges(workspace.onTabChangedObservable);
    const { Content } = panels[workspace.tab];
    return (
        <KeyFence workspace={workspace}>
            <div data-foley="pane" style={{ display: "flex", flexDirection: "column", flex: 1, minHeight: 0 }}>
                <DraftOffers workspace={workspace} />
                <TabList
                    size="small"
                    style={{ flexWrap: "wrap", paddingInline: 4 }}
                    selectedValue={workspace.tab}
                    onTabSelect={(_, { value }) => workspace.showTab(value as TabName)}
                >
                    {Object.keys(panels).map((name) => (
                        <Tab key={name} value={name} style={{ paddingInline: 2 }}>
                            {name}
                        </Tab>
                    ))}
                </TabList>
                <div style={{ display: "flex", flexDirection: "column", flex: 1, minHeight: 0, overflowY: "auto" }}>
                    <Content />
                </div>
            </div>
        </KeyFence>
    );
}

export function NoFoley(): ReactElement {
    return (
        <MessageBar
            intent="info"
            title="This scene has no Foley"
            message="Call CreateFoleyAsync(scene) to give it one."
        />
    );
}
