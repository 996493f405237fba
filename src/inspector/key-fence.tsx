import { useRef, type KeyboardEvent, type ReactElement, type ReactNode } from "react";

import { UndoScope } from "./undo.js";
import type { Workspace } from "./workspace.js";

/** Babylon's Inspector listens for these on the document, so they must reach it. */
const MODIFIERS = /^(Shift|Control|Alt|Meta)$/;
const TAKES_EVERY_KEY = "input:not([type=checkbox], [type=range]), textarea, [role=combobox][aria-expanded=true]";
const SLIDERS = "[type=range], [role=slider]";
const SLIDER_KEYS = /^(Arrow|Page|Home|End|Delete|Backspace)/;

/**
 * Gives each key to a panel or to the game, never to both. A button keeps the focus after a click, though the user
 * has gone back to playing: a key that it would get goes to the game's canvas, with the focus.
 */
export function KeyFence({ workspace, children }: { workspace: Workspace; children: ReactNode }): ReactElement {
    const state = useRef({ isFocusByPointer: false, pressedHere: new Set<string>() }).current;
    const onKeyDownCapture = (event: KeyboardEvent): void => {
        const { key } = event;
        const target = event.target as Element;
        const canvas = workspace.diagnostics.scene.getEngine().getInputElement();
        state.isFocusByPointer &&= key !== "Tab";
        const isForPanel =
            !state.isFocusByPointer ||
            event.ctrlKey ||
            event.metaKey ||
            MODIFIERS.test(key) ||
            target.matches(TAKES_EVERY_KEY) ||
            (target.matches(SLIDERS) && SLIDER_KEYS.test(key));
        if (canvas && !isForPanel) {
            event.stopPropagation();
            event.preventDefault();
            (target as HTMLElement).blur();
            canvas.focus();
            canvas.dispatchEvent(new window.KeyboardEvent("keydown", event.nativeEvent));
        } else if (!event.repeat && !MODIFIERS.test(key)) {
            state.pressedHere.add(event.code);
        }
    };
    return (
        <div
            style={{ display: "contents" }}
            onPointerDownCapture={() => (state.isFocusByPointer = true)}
            onBlur={({ currentTarget, relatedTarget }) => {
                if (!currentTarget.contains(relatedTarget)) {
                    state.pressedHere.clear();
                }
            }}
            onKeyDownCapture={onKeyDownCapture}
            onKeyDown={(event) => MODIFIERS.test(event.key) || event.stopPropagation()}
            onKeyUp={(event) => {
                // A Tab that is released here has brought the focus from outside.
                state.isFocusByPointer &&= event.key !== "Tab";
                // The game must learn of the end of a key that went down in it, or it would walk on.
                if (state.pressedHere.delete(event.code)) {
                    event.stopPropagation();
                }
            }}
        >
            <UndoScope history={workspace.editor.history}>{children}</UndoScope>
        </div>
    );
}
