import { droppedFilesAsync, type IDroppedFile, pickedFiles } from "../../../src/inspector/database/dropped-files.js";
import { showAction } from "../hud.js";

const INVITATION = `Drop files here. They stay in your browser.
• A GLB with clips walks; one without is a prop or a ground.
• Recordings find their place by name: footstep_snow_1.ogg, impact_wood.wav.
• A database (.json) plays with the clips that you drop with it.`;

/** Adds a line to what the panel says about the latest drop. */
export type Report = (text: string, isFault?: boolean) => void;

/** Hands over the files that are dropped on the page or picked, one drop at a time. */
export function onFiles(take: (files: IDroppedFile[], report: Report) => Promise<void>): void {
    const panel = document.createElement("div");
    panel.id = "report";
    panel.className = "panel";
    panel.role = "log";
    panel.style.cssText = `max-width: min(38em, 80%); max-height: 35vh; pointer-events: auto; overflow: auto;
        white-space: pre-wrap; overflow-wrap: anywhere; user-select: text`;
    panel.textContent = INVITATION;
    document.querySelector("header")!.append(panel);

    const report: Report = (text, isFault) => {
        const line = document.createElement("div");
        line.textContent = text;
        line.style.color = isFault ? "#ffb3a7" : "";
        panel.append(line);
    };
    let queue = Promise.resolve();
    const enqueue = (files: Promise<IDroppedFile[]>): void => {
        queue = queue
            .then(async () => {
                panel.replaceChildren();
                panel.ariaBusy = "true";
                await take(await files, report);
            })
            .catch((error: Error) => report(error.message, true))
            .then(() => {
                panel.ariaBusy = "false";
                if (!panel.hasChildNodes()) {
                    report(INVITATION);
                }
            });
    };

    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        // The Inspector's panels take drops of their own.
        if (!event.defaultPrevented) {
            event.preventDefault();
            enqueue(droppedFilesAsync(event.dataTransfer!));
        }
    });
    const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
    picker.addEventListener("change", () => {
        enqueue(Promise.resolve(pickedFiles(picker.files!)));
        picker.value = "";
    });
    document.body.append(picker);
    showAction("O", "open files", () => picker.click());
}
