const MOST_NAMED = 3;

/** Such as "a, b, c and 4 more". */
export const nameSome = (names: readonly string[]): string =>
    names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");

/** Panels keep to the left of the player, or above on an upright screen. */
export const PANEL_STYLE = `pointer-events: auto; overflow: auto; ${
    matchMedia("(orientation: portrait)").matches ? "max-height: 18vh" : "max-width: min(38em, 44%); max-height: 35vh"
}`;

/** A button that looks like a link. `label` is its name for a screen reader. */
export function createButton(text: string, label: string, onPress: () => void): HTMLButtonElement {
    const button = Object.assign(document.createElement("button"), { textContent: text, ariaLabel: label });
    const side = matchMedia("(pointer: coarse)").matches ? "44px" : "2em";
    button.style.cssText = `min-height: ${side}; min-width: ${side}; flex: none;
        border: 0; background: none; color: #f2b134; font: inherit; cursor: pointer`;
    button.addEventListener("click", onPress);
    return button;
}

export interface ILoaded {
    /** Unloads it and takes it off the list, as its button does. */
    remove(): void;
}

/** Lists what the visitor has loaded, the newest first, each with a button that removes it. */
export class LoadedList {
    private readonly list = Object.assign(document.createElement("ul"), { id: "loaded", className: "panel" });

    /** `onRemove` is called after a button has removed something. */
    constructor(private readonly onRemove: () => void) {
        this.list.ariaLabel = "Loaded";
        this.list.style.cssText = PANEL_STYLE;
        document.querySelector("header")!.append(this.list);
    }

    add(name: string, unload: () => void): ILoaded {
        const item = document.createElement("li");
        const label = Object.assign(document.createElement("span"), { textContent: name });
        item.style.cssText = "display: flex; align-items: center; justify-content: space-between; gap: 1em";
        label.style.overflowWrap = "anywhere";
        const remove = (): void => {
            if (item.isConnected) {
                item.remove();
                unload();
            }
        };
        const button = createButton("Remove", `Remove ${name}`, () => {
            remove();
            this.onRemove();
        });
        item.append(label, button);
        this.list.prepend(item);
        return { remove };
    }
}
