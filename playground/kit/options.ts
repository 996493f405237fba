import type { Foley } from "babylon-foley";

import { disableActions, onKey } from "./hud.js";
import type { IStage } from "./stage.js";

/** Each demo is a new page, so the tab keeps the volumes. A browser that blocks storage throws at the mere name. */
function findStorage(): Storage | null {
    try {
        return sessionStorage;
    } catch {
        return null;
    }
}

/** Makes the options menu work: four volumes, and a pause that the P key switches too. */
export function offerOptions(stage: IStage, foley: Foley): void {
    const menu = document.querySelector<HTMLElement>("#options")!;
    const opener = document.querySelector<HTMLButtonElement>("[aria-controls=options]")!;
    opener.disabled = false;
    const show = (isOpen: boolean): void => {
        menu.hidden = !isOpen;
        opener.ariaExpanded = String(isOpen);
    };
    opener.addEventListener("click", () => show(opener.ariaExpanded === "false"));
    onKey("Escape", () => {
        if (menu.contains(document.activeElement)) {
            opener.focus();
        }
        show(false);
    });

    const storage = findStorage();
    for (const slider of menu.querySelectorAll<HTMLInputElement>("[type=range]")) {
        const { name } = slider;
        const fader = name === "master" ? foley : foley.category(name);
        slider.value = storage?.getItem(`volume of ${name}`) ?? String(fader.volume);
        fader.volume = slider.valueAsNumber;
        slider.addEventListener("input", () => {
            fader.volume = slider.valueAsNumber;
            storage?.setItem(`volume of ${name}`, slider.value);
        });
    }

    const pause = menu.querySelector<HTMLInputElement>("[name=pause]")!;
    let resume: (() => void) | null = null;
    pause.addEventListener("change", () => {
        foley.paused = pause.checked;
        resume?.();
        resume = pause.checked ? stage.hold() : null;
        disableActions(pause.checked);
    });
    onKey("P", () => {
        pause.click();
        show(pause.checked);
    });
}
