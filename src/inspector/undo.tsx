import { MessageBar } from "@babylonjs/inspector";
import { createContext, useContext, useEffect, useRef, useState, type ReactElement, type ReactNode } from "react";

import type { History } from "./history.js";
import { readUndoKey } from "./undo-key.js";

interface IUndo {
    readonly history: History;
    /** Undoes or redoes one edit, and shows why if it cannot. */
    readonly step: (isRedo: boolean) => void;
}

const UndoContext = createContext<IUndo | null>(null);

export function useUndo(): IUndo {
    return useContext(UndoContext)!;
}

/** For a slider: makes one drag one step of the history. */
export function gestureProps(history: History, onRelease?: () => void): Record<`on${string}`, () => void> {
    const end = (): void => history.endGesture();
    return {
        onPointerDown: () => history.beginGesture(),
        onPointerCancel: end,
        onBlur: end,
        onPointerUp() {
            end();
            onRelease?.();
        },
    };
}

/** Gives its children the history, and takes Ctrl+Z for it from a click among them until a click elsewhere. */
export function UndoScope({ history, children }: { history: History; children: ReactNode }): ReactElement {
    const [refusal, setRefusal] = useState<string | null>(null);
    const isInUse = useRef(false);
    const frame = useRef<HTMLDivElement>(null);
    const step = (isRedo: boolean): void => {
        try {
            history[isRedo ? "redo" : "undo"]();
            setRefusal(null);
        } catch (error) {
            setRefusal((error as Error).message);
        }
    };
    useEffect(() => {
        // On the window, because a control that is deleted or disabled leaves the focus on an ancestor of the panel.
        const onKeyDown = (event: KeyboardEvent): void => {
            const target = event.target as HTMLInputElement;
            const request = readUndoKey(event);
            const isHere = frame.current?.contains(target) || (isInUse.current && target.contains?.(frame.current));
            const isTyping = target.type === "text" || target.type === "textarea";
            if (request && isHere && !isTyping) {
                event.preventDefault();
                event.stopPropagation();
                step(request === "redo");
            }
        };
        const onPointerDown = (): void => void (isInUse.current = false);
        addEventListener("keydown", onKeyDown, true);
        addEventListener("pointerdown", onPointerDown, true);
        return () => {
            removeEventListener("keydown", onKeyDown, true);
            removeEventListener("pointerdown", onPointerDown, true);
        };
    });
    const enter = (): void => {
        isInUse.current = true;
        setRefusal(null);
    };
    return (
        <UndoContext.Provider value={{ history, step }}>
            <div ref={frame} style={{ display: "contents" }} onPointerDownCapture={enter} onFocus={enter}>
                {refusal && <MessageBar intent="error" message={refusal} />}
                {children}
            </div>
        </UndoContext.Provider>
    );
}
