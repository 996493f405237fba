export const IS_TOUCH_SCREEN = matchMedia("(pointer: coarse)").matches;

/** What this screen calls a press of its pointer. */
export const CLICK = IS_TOUCH_SCREEN ? "Tap" : "Click";

/** The keys that press a button, or move a slider or a list. */
const CONTROL_KEYS = /^(Space|Enter|Arrow)/;

/** Whether a key is for the field or control that has the focus, such as one of the Inspector's, and not for the game. */
export function isTyping({ target, code }: KeyboardEvent): boolean {
    const isControl = target instanceof Element && !target.matches("body, canvas, a");
    return isControl && (CONTROL_KEYS.test(code) || target.matches(":read-write, select"));
}

/** The letter on each key, by the key's code. Only Chromium tells it, and not in a frame from another site. */
const layout = (
    globalThis as { navigator?: { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } } }
).navigator?.keyboard
    ?.getLayoutMap()
    .catch(() => null);

/** Capitals alone, as in "WASD", name keys by their places on a US keyboard, and are shown as the player's has them. */
function createKey(input: string): HTMLElement {
    const key = document.createElement("kbd");
    key.textContent = input;
    if (/^[A-Z]+$/.test(input)) {
        void layout?.then((letters) => {
            key.textContent = input.replace(/./g, (letter) => letters?.get(`Key${letter}`)?.toUpperCase() ?? letter);
        });
    }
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

/**
 * Adds a button that a tap or its key ("R", "Space") presses. Returns a function that changes its label. A pause
 * disables it, unless it is a tool.
 */
export function showAction(key: string, label: string, onPress: () => void, isTool = false): (label: string) => void {
    const text = new Text(label);
    const button = document.createElement("button");
    button.classList.toggle("tool", isTool);
    button.append(createKey(key), text);
    button.addEventListener("click", () => onPress());
    addItem("#actions", button);
    onKey(key, () => button.click());
    return (next) => void (text.data = next);
}

/**
 * Calls back when a key ("R", "Space") is pressed for the game. Keys go by their places, as those for walking do, so
 * that no layout gives one key two jobs or lacks a letter.
 */
export function onKey(key: string, onPress: () => void): void {
    addEventListener("keydown", (event) => {
        const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
        const isKey = event.code === `Key${key}` || event.code === key;
        if (isKey && !isTyping(event) && !isShortcut && !event.repeat) {
            onPress();
        }
    });
}

/** Disables or enables the actions that are not tools. */
export function disableActions(isDisabled: boolean): void {
    for (const button of document.querySelectorAll<HTMLButtonElement>("#actions button:not(.tool)")) {
        button.disabled = isDisabled;
    }
}

/** A control that the pointer has worked gives the keys back to the game. One reached by Tab keeps them. */
export function returnKeysAfterClicks(): void {
    document.querySelector<HTMLElement>("#hud")!.addEventListener("click", ({ detail }) => {
        if (detail > 0) {
            // At once, as a busy page handles the next key before any timer. A label clicks its control last.
            document.querySelector<HTMLElement>("#hud :focus")?.blur();
        }
    });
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
    document.querySelector("#demos")!.append(link);
}
