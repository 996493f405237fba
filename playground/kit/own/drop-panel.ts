import { FilesInput } from "@babylonjs/core/Misc/filesInput.js";

import { showAction } from "../hud.js";
import type { IStage } from "../stage.js";
import { createButton, PANEL_STYLE } from "./loaded-list.js";

const INVITATION = `Drop files or folders here. They stay in your browser.
• A GLB becomes a walker, a prop, a ground or a level.
• Recordings find their place by name: footstep_snow_1.mp3, impact_wood.wav.
• A database (.json, or the Inspector's zip) plays only the clips in the same drop.`;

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

/** The panel that invites drops, and says what became of the latest. */
export class DropPanel {
    private readonly panel = Object.assign(document.createElement("div"), { className: "panel" });
    private readonly log = Object.assign(document.createElement("div"), { id: "report", role: "log" });

    constructor() {
        const { panel, log } = this;
        const dismiss = createButton("×", "Dismiss", () => (panel.hidden = true));
        dismiss.style.float = "right";
        panel.style.cssText = PANEL_STYLE;
        log.style.cssText = "white-space: pre-wrap; overflow-wrap: anywhere; user-select: text";
        panel.append(dismiss, log);
        document.querySelector("header")!.append(panel);
        this.reset();
    }

    /** Shows the invitation in place of the messages. */
    reset(): void {
        this.log.textContent = INVITATION;
    }

    /** Shows what `work` reports, or the reason that it throws, in place of the last messages. */
    async showAsync(work: (report: Report) => Promise<void>): Promise<void> {
        const { panel, log } = this;
        const report: Report = (text, isFault) => {
            const line = Object.assign(document.createElement("div"), { textContent: text });
            line.style.color = isFault ? "#ffb3a7" : "";
            log.append(line);
        };
        panel.hidden = false;
        log.replaceChildren();
        log.ariaBusy = "true";
        await work(report).catch((error: Error) =>
            report(`${error.message}\nNothing was changed or kept. Mend it, and drop it all again.`, true),
        );
        log.ariaBusy = "false";
        if (!log.hasChildNodes()) {
            this.reset();
        }
    }
}

/** Hands over the files that are dropped on the page or picked, one drop at a time. To refuse one, throw. */
export function onFiles(
    stage: IStage,
    panel: DropPanel,
    take: (files: IDroppedFile[], report: Report) => Promise<void>,
): void {
    let queue = Promise.resolve();
    const reader = createReader(stage, (files) => {
        queue = queue.then(() =>
            panel.showAsync(async (report) =>
                files.length > 0 ? take(files, report) : report("There is no file in that.", true),
            ),
        );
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
