import { Input, tokens } from "@fluentui/react-components";
import { useState, type KeyboardEvent, type ReactElement } from "react";

import { readUndoKey } from "./undo-key.js";
import { useUndo } from "./undo.js";

export interface IEntryProps {
    readonly label: string;
    readonly value: string;
    readonly placeholder?: string;
    readonly unit?: string;
    readonly width: number;
    /** Gets the trimmed text. The field then shows `value` again, so text that was refused does not stay. */
    onCommit(text: string): void;
    /** Gives the text that the up (1) or the down (-1) arrow commits. */
    stepped?(direction: number): string;
}

/** Commits on Enter or on leaving, so that half-typed text is never an edit. Ctrl+Z drops such text first. */
export function Entry({ label, value, unit, width, onCommit, stepped, ...input }: IEntryProps): ReactElement {
    const [draft, setDraft] = useState<string | null>(null);
    const { step } = useUndo();
    const commit = (text: string | null): void => {
        setDraft(null);
        if (text !== null && text !== value) {
            onCommit(text.trim());
        }
    };
    const undo = (isRedo: boolean): void => {
        if (draft === null) {
            step(isRedo);
        } else if (!isRedo) {
            setDraft(null);
        }
    };
    const onKeyDown = (event: KeyboardEvent): void => {
        const { key } = event;
        const undoRequest = readUndoKey(event);
        if (key === "Enter") {
            commit(draft);
        } else if (key === "Escape") {
            setDraft(null);
        } else if (stepped && (key === "ArrowUp" || key === "ArrowDown")) {
            commit(draft ?? stepped(key === "ArrowUp" ? 1 : -1));
        } else if (undoRequest) {
            // The browser's own history knows nothing of the text that React puts in the field.
            undo(undoRequest === "redo");
        } else {
            return;
        }
        event.preventDefault();
    };
    return (
        <Input
            {...input}
            size="small"
            aria-label={label}
            style={{ width }}
            input={{ style: { minWidth: 0 } }}
            contentAfter={unit && <span style={{ fontSize: tokens.fontSizeBase200 }}>{unit}</span>}
            value={draft ?? value}
            onChange={(_, data) => setDraft(data.value)}
            onBlur={() => commit(draft)}
            onKeyDown={onKeyDown}
        />
    );
}
