import type { Scene } from "@babylonjs/core/scene.js";
import { useRef, useState, type KeyboardEvent, type ReactElement, type ReactNode } from "react";

import { diagnosticsOf } from "../diagnostics/create-diagnostics.js";
import { Editor } from "./database/editor.js";
import { UndoScope } from "./undo.js";

/** The Inspector watches these on the document. */
const MODIFIERS = /^(Shift|Control|Alt|Meta)$/;
const TAKES_EVERY_KEY = "input:not([type=checkbox], [type=range]), textarea, [role=combobox][aria-expanded=true]";
const SLIDERS = "[type=range], [role=slider]";
const SLIDER_KEYS = /^(Arrow|Page|Home|End|Delete|Backspace)/;

/**
 * Gives each key to a panel or to the game, never to both. A button keeps the focus after a click, though the user
 * has gone back to playing: a key that it would get goes to the game's canvas, with the focus.
 */
export function KeyFence({ scene, children }: { scene: Scene; children: ReactNode }): ReactElement {
    const [history] = useState(() => Editor.of(diagnosticsOf(scene)!).history);
    const state = useRef({ isFocusByPointer: false, pressedHere: new Set<string>() }).current;
    const onKeyDownCapture = (event: KeyboardEvent): void => {
        const { key } = event;
        const target = event.target as Element;
        const canvas = scene.getEngine().getInputElement();
        state.isFocusByPointer &&= key !== "Tab";
        const isPanels =
            !state.isFocusByPointer ||
            event.ctrlKey ||
            event.metaKey ||
            MODIFIERS.test(key) ||
            target.matches(TAKES_EVERY_KEY) ||
            (target.matches(SLIDERS) && SLIDER_KEYS.test(key));
        if (canvas && !isPanels) {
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
                // A Tab that ends here has moved the focus here.
                state.isFocusByPointer &&= event.key !== "Tab";
                // The game must learn of the end of a key that went down in it, or it would walk on.
                if (state.pressedHere.delete(event.code)) {
                    event.stopPropagation();
                }
            }}
        >
            <UndoScope history={history}>{children}</UndoScope>
        </div>
    );
}
