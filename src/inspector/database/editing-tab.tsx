import { Button, MessageBar } from "@babylonjs/inspector";
import { ArrowRedoRegular, ArrowUndoRegular, DismissRegular } from "@fluentui/react-icons";
import type { ReactElement, ReactNode } from "react";

import { useUndo } from "../undo.js";
import { ViewContext } from "./fields.js";
import { Line } from "./parts.js";
import { useSteadyScroll } from "./steady-scroll.js";
import type { ViewState } from "./view-state.js";

interface IEditingTabProps {
    readonly name: string;
    readonly view: ViewState;
    /** Stands beside Undo and Redo. */
    readonly tools: ReactNode;
    /** Stays in view above what scrolls. */
    readonly header?: ReactNode;
    readonly children: ReactNode;
}

/** The frame of a tab that edits the database: Undo and Redo above, and the latest notice below. */
export function EditingTab({ name, view, tools, header, children }: IEditingTabProps): ReactElement {
    const { notice } = view;
    const { history, step } = useUndo();
    const { scroller, hold } = useSteadyScroll();
    return (
        <ViewContext.Provider value={view}>
            <div
                data-foley={name}
                style={{ display: "flex", flexDirection: "column", flex: 1, minHeight: 0 }}
                onPointerDownCapture={hold}
                onKeyDownCapture={hold}
            >
                <Line>
                    {tools}
                    <Button
                        title="Undo"
                        icon={ArrowUndoRegular}
                        disabled={!history.canUndo}
                        onClick={() => step(false)}
                    />
                    <Button
                        title="Redo"
                        icon={ArrowRedoRegular}
                        disabled={!history.canRedo}
                        onClick={() => step(true)}
                    />
                </Line>
                {header}
                <div ref={scroller} style={{ flex: 1, minHeight: 0, overflowY: "auto" }}>
                    <div>{children}</div>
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
