type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey">;

/** What a key press asks of the history: Ctrl+Z undoes, and Ctrl+Y or Ctrl+Shift+Z redoes. */
export function readUndoKey({ key, code, ctrlKey, metaKey, shiftKey }: KeyPress): "undo" | "redo" | null {
    if (!ctrlKey && !metaKey) {
        return null;
    }
    // A Cyrillic or Greek layout types no Z, so there the key's place counts.
    const isAscii = /^[ -~]*$/.test(key);
    const letter = (isAscii ? key : code.replace("Key", "")).toLowerCase();
    if (letter === "z") {
        return shiftKey ? "redo" : "undo";
    }
    return letter === "y" ? "redo" : null;
}
