const MOST_NAMED = 3;

/** Such as "a, b, c and 4 more". */
export const nameSome = (names: readonly string[]): string =>
    names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");

export interface ILoaded {
    /** Unloads it and takes it off the list, as its button does. */
    remove(): void;
}

/** Lists what the visitor has loaded, the newest first, each with a button that removes it. */
export class LoadedList {
    private readonly list = Object.assign(document.createElement("ul"), { id: "loaded", className: "panel" });

    constructor() {
        this.list.ariaLabel = "Loaded";
        this.list.style.cssText = "max-width: min(38em, 80%); max-height: 25vh; pointer-events: auto; overflow: auto";
        document.querySelector("header")!.append(this.list);
    }

    add(name: string, unload: () => void): ILoaded {
        const item = document.createElement("li");
        const label = Object.assign(document.createElement("span"), { textContent: name });
        const button = Object.assign(document.createElement("button"), { textContent: "Remove" });
        item.style.cssText = "display: flex; align-items: center; justify-content: space-between; gap: 1em";
        label.style.overflowWrap = "anywhere";
        button.style.cssText = `min-height: ${matchMedia("(pointer: coarse)").matches ? "44px" : "2em"}; flex: none;
            border: 0; background: none; color: #f2b134; font: inherit; cursor: pointer`;
        button.ariaLabel = `Remove ${name}`;
        const remove = (): void => {
            if (item.isConnected) {
                item.remove();
                unload();
            }
        };
        button.addEventListener("click", remove);
        item.append(label, button);
        this.list.prepend(item);
        return { remove };
    }
}
