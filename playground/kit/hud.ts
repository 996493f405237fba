/** Adds a line to the controls on screen. */
export function showControl(input: string, effect: string): void {
    const key = document.createElement("kbd");
    key.textContent = input;
    const item = document.createElement("li");
    item.append(key, effect);
    document.querySelector("#controls")!.append(item);
}

/** Shows a message in the corner; an empty one hides it. */
export function showStatus(text: string): void {
    document.querySelector("#status")!.textContent = text;
}
