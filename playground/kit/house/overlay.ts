function addCentred(id: string, style: string): HTMLElement {
    const element = document.createElement("p");
    element.id = id;
    element.style.cssText = `position: absolute; left: 50%; margin: 0; translate: -50% -50%; pointer-events: none; ${style}`;
    document.querySelector("main")!.append(element);
    return element;
}

/** Shows a crosshair. Returns a function that shows a line of large text above it; an empty one hides it. */
export function showOverlay(): (text: string) => void {
    addCentred("crosshair", "top: 50%; padding: 2px; border: 1px solid #17222e; border-radius: 50%; background: #fff");
    const banner = addCentred(
        "banner",
        "top: 42%; width: max-content; max-width: 75%; font-size: 1.4em; text-align: center",
    );
    banner.className = "panel";
    banner.role = "status";
    return (text) => {
        if (banner.textContent !== text) {
            banner.textContent = text;
        }
    };
}
