const IS_TOUCH_SCREEN = matchMedia("(pointer: coarse)").matches;

/** What this screen calls a press of its pointer. */
export const CLICK = IS_TOUCH_SCREEN ? "Tap" : "Click";

/** Whether a key goes into a field, such as one of the Inspector's, and so is not for the game. */
export function isTyping({ target }: KeyboardEvent): boolean {
    return target instanceof Element && target.matches(":read-write, select");
}

function createKey(input: string): HTMLElement {
    const key = document.createElement("kbd");
    key.textContent = input;
    return key;
}

function addItem(list: string, ...content: (Node | string)[]): void {
    const item = document.createElement("li");
    item.append(...content);
    document.querySelector(list)!.append(item);
}

/** Adds a line to the controls on screen. */
export function showControl(input: string, effect: string): void {
    addItem("#controls", createKey(input), effect);
}

/** The same for keys, which a touch screen leaves out. */
export function showKeys(keys: string, effect: string): void {
    if (!IS_TOUCH_SCREEN) {
        showControl(keys, effect);
    }
}

/** Adds a button that a tap or its key ("R", "Space") presses. Returns a function that changes its label. */
export function showAction(key: string, label: string, onPress: () => void): (label: string) => void {
    const text = new Text(label);
    const button = document.createElement("button");
    button.append(createKey(key), text);
    button.addEventListener("click", () => {
        // A button that kept the focus would be pressed again by Space.
        button.blur();
        onPress();
    });
    addItem("#actions", button);

    addEventListener("keydown", (event) => {
        const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
        const isKey = event.key.toUpperCase() === key || event.code === key;
        if (isKey && !isTyping(event) && !isShortcut && !event.repeat) {
            onPress();
        }
    });
    return (next) => void (text.data = next);
}

/** Shows a message in the corner; an empty one hides it. */
export function showStatus(text: string): void {
    document.querySelector("#status")!.textContent = text;
}

/** Shows a table of figures under the menu, in place of the last one. */
export function showFigures(figures: Record<string, string | number>): void {
    const cells = Object.entries(figures).flatMap(([name, value]) => [
        Object.assign(document.createElement("dt"), { textContent: name }),
        Object.assign(document.createElement("dd"), { textContent: value }),
    ]);
    document.querySelector("#figures")!.replaceChildren(...cells);
}

/** Adds a link to the menu. It keeps the rest of the address, such as `quality`. */
export function showMenuLink(demo: string, title: string, isCurrent: boolean): void {
    const query = new URLSearchParams(location.search);
    query.set("demo", demo);
    const link = document.createElement("a");
    link.href = `?${query}`;
    link.textContent = title;
    link.ariaCurrent = isCurrent ? "page" : null;
    document.querySelector("nav")!.append(link);
}
