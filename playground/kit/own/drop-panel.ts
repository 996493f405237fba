import { FilesInput } from "@babylonjs/core/Misc/filesInput.js";

import { showAction } from "../hud.js";
import type { IStage } from "../stage.js";

const INVITATION = `Drop files or folders here. They stay in your browser.
• A GLB becomes a walker, a prop or a ground.
• Recordings find their place by name: footstep_snow_1.mp3, impact_wood.wav.
• A database (.json) plays with the clips that you drop with it, as does the Inspector's zip.`;

/** Adds a line to what the panel says about the latest drop. */
export type Report = (text: string, isFault?: boolean) => void;

export interface IDroppedFile {
    /** Its name, after any folders that were dropped with it. */
    path: string;
    file: File;
}

/** Babylon's reader of drops and file pickers, kept from loading the files as a scene. It looks into folders. */
function createReader({ scene }: IStage, onRead: (files: IDroppedFile[]) => void): FilesInput {
    const files: IDroppedFile[] = [];
    const finish = (): void => onRead(files.splice(0).sort((a, b) => a.path.localeCompare(b.path)));
    const reader = new FilesInput(scene.getEngine(), scene, null, null, null, null, null, finish, null, true);
    reader.displayLoadingUI = false;
    reader.onProcessFilesErrorCallback = finish;
    reader.onProcessFileCallback = (file, lowerCasePath, _, setSceneFile) => {
        // Only this untyped member keeps the capitals that part the words of a folder such as "WoodSteps".
        files.push({ path: (file as { correctName?: string }).correctName ?? lowerCasePath, file });
        setSceneFile(file);
        return false;
    };
    return reader;
}

/** Hands over the files that are dropped on the page or picked, one drop at a time. To refuse one, throw. */
export function onFiles(stage: IStage, take: (files: IDroppedFile[], report: Report) => Promise<void>): void {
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
    const reader = createReader(stage, (files) => {
        queue = queue
            .then(async () => {
                panel.replaceChildren();
                panel.ariaBusy = "true";
                if (files.length === 0) {
                    report("There is no file in that.", true);
                }
                await take(files, report);
            })
            .catch((error: Error) => report(`${error.message}\nNothing was changed.`, true))
            .then(() => {
                panel.ariaBusy = "false";
                if (!panel.hasChildNodes()) {
                    report(INVITATION);
                }
            });
    });

    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        // The Inspector's panels take drops of their own.
        if (!event.defaultPrevented) {
            event.preventDefault();
            reader.loadFiles(event);
        }
    });
    const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
    picker.addEventListener("change", (event) => {
        reader.loadFiles(event);
        picker.value = "";
    });
    document.body.append(picker);
    showAction("O", "open files", () => picker.click());
}
