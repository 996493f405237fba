import { Button, MessageBar } from "@babylonjs/inspector";
import { Input } from "@fluentui/react-components";
import { ArrowRedoRegular, ArrowUndoRegular, DismissRegular, SearchRegular } from "@fluentui/react-icons";
import { useEffect, type KeyboardEvent, type ReactElement } from "react";

import type { FoleyDatabase } from "../../sound/database/database.js";
import { useChanges } from "../hooks.js";
import type { IPanel, Workspace } from "../workspace.js";
import { DraftOffers } from "../draft-offers.js";
import { Drafts } from "./drafts.js";
import { ViewContext } from "./fields.js";
import { LayerView } from "./layer-view.js";
import { Line, Note } from "./parts.js";
import { useSteadyScroll } from "./steady-scroll.js";
import { ViewState } from "./view-state.js";

const POLL_MILLISECONDS = 500;

export function createDatabasePanel(workspace: Workspace): IPanel {
    const view = new ViewState(workspace);
    const drafts = Drafts.of(view.editor);
    const observers = [
        workspace.onRowWantedObservable.add((address) => view.revealAddress(address)),
        workspace.onSurfaceRowWantedObservable.add((query) => view.addSurfaceRow(query)),
    ];
    return {
        Banner: () => <DraftOffers view={view} drafts={drafts} />,
        Content: () => <DatabasePanel view={view} />,
        dispose() {
            observers.forEach((observer) => observer.remove());
            workspace.diagnostics.stopAudition();
            view.editor.history.endGesture();
        },
    };
}

function DatabasePanel({ view }: { view: ViewState }): ReactElement {
    const { editor, notice } = view;
    const { history, layers } = editor;
    useChanges(view.onChangedObservable);
    const { scroller, hold } = useSteadyScroll();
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
    const undo = (): void => view.attempt(() => history.undo());
    const redo = (): void => view.attempt(() => history.redo());
    const onKeyDown = (event: KeyboardEvent): void => {
        const isTyping = (event.target as HTMLInputElement).type === "text";
        if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !isTyping) {
            event.preventDefault();
            (event.shiftKey ? redo : undo)();
        }
    };
    return (
        <ViewContext.Provider value={view}>
            <div
                data-foley="database"
                style={{ display: "flex", flexDirection: "column", flex: 1, minHeight: 0 }}
                onKeyDown={onKeyDown}
                onPointerDownCapture={hold}
                onKeyDownCapture={hold}
            >
                <Line>
                    <Input
                        size="small"
                        style={{ flex: 1 }}
                        aria-label="Filter rows"
                        placeholder="Filter rows"
                        contentBefore={<SearchRegular />}
                        value={view.filter}
                        onChange={(_, { value }) => view.setFilter(value)}
                    />
                    <Button title="Undo" icon={ArrowUndoRegular} disabled={!history.canUndo} onClick={undo} />
                    <Button title="Redo" icon={ArrowRedoRegular} disabled={!history.canRedo} onClick={redo} />
                </Line>
                <div ref={scroller} style={{ flex: 1, minHeight: 0, overflowY: "auto" }}>
                    <div>
                        <Note>Layers are searched from the top.</Note>
                        {layers.map((database) => (
                            <LayerView key={view.keyOf(database)} database={database} />
                        ))}
                    </div>
                </div>
                {notice && (
                    <div
                        data-foley="database-notice"
                        data-intent={notice.intent}
                        style={{ display: "flex", alignItems: "start" }}
                    >
                        <div
                            style={{
                                flex: 1,
                                maxHeight: 180,
                                overflowY: "auto",
                                whiteSpace: "pre-line",
                                overflowWrap: "anywhere",
                            }}
                        >
                            <MessageBar
                                {...notice}
                                title={notice.intent === "error" ? "Nothing was changed. " : undefined}
                            />
                        </div>
                        <Button
                            appearance="subtle"
                            title="Dismiss"
                            icon={DismissRegular}
                            onClick={() => view.tell(null)}
                        />
                    </div>
                )}
            </div>
        </ViewContext.Provider>
    );
}
