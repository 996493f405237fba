import { Input } from "@fluentui/react-components";
import { SearchRegular } from "@fluentui/react-icons";
import { useEffect, type ReactElement } from "react";

import type { FoleyDatabase } from "../../sound/database/database.js";
import { useChanges } from "../hooks.js";
import type { IPanel, Workspace } from "../workspace.js";
import { EditingTab } from "./editing-tab.js";
import { LayerView } from "./layer-view.js";
import { Note } from "./parts.js";
import type { ViewState } from "./view-state.js";

const POLL_MILLISECONDS = 500;

export function createDatabasePanel(workspace: Workspace): IPanel {
    const { view } = workspace;
    const observer = view.editor.history.onMovedObservable.add(() => view.tell(null));
    return {
        Content: () => <DatabasePanel view={view} />,
        dispose() {
            observer.remove();
            workspace.diagnostics.stopAudition();
            view.editor.history.endGesture();
        },
    };
}

function DatabasePanel({ view }: { view: ViewState }): ReactElement {
    const { editor } = view;
    const { layers } = editor;
    useChanges(view.onChangedObservable);
    useEffect(() => {
        // The game adds and removes layers without telling anyone.
        const stampOf = (layer: FoleyDatabase): string => `${view.keyOf(layer)}.${layer.revision}`;
        const shown = layers.map(stampOf).join();
        const timer = setInterval(() => {
            if (editor.layers.map(stampOf).join() !== shown) {
                view.onChangedObservable.notifyObservers();
            }
        }, POLL_MILLISECONDS);
        return () => clearInterval(timer);
    });
    const filter = (
        <Input
            size="small"
            style={{ flex: 1 }}
            aria-label="Filter rows"
            placeholder="Filter rows"
            contentBefore={<SearchRegular />}
            value={view.filter}
            onChange={(_, { value }) => view.setFilter(value)}
        />
    );
    return (
        <EditingTab name="database" view={view} tools={filter}>
            <Note>Layers are searched from the top.</Note>
            {layers.map((database) => (
                <LayerView key={view.keyOf(database)} database={database} />
            ))}
        </EditingTab>
    );
}
