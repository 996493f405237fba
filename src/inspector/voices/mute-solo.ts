import type { SoundKind } from "../../core/kinds.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";

export const KIND_LABELS: ReadonlyMap<SoundKind, string> = new Map([
    ["step", "Steps"],
    ["hit", "Hits"],
    ["slide", "Slides"],
    ["roll", "Rolls"],
    ["sound", "Named sounds"],
]);

/** The state of each kind's Mute and Solo buttons. Mute wins, and what is not heard keeps its voice. */
export class MuteSolo {
    readonly mute = new Set<SoundKind>();
    readonly solo = new Set<SoundKind>();

    constructor(private readonly diagnostics: Diagnostics) {}

    isSilenced(kind: SoundKind): boolean {
        return this.mute.has(kind) || (this.solo.size > 0 && !this.solo.has(kind));
    }

    set(button: "mute" | "solo", kind: SoundKind, isOn: boolean): void {
        this[button][isOn ? "add" : "delete"](kind);
        this.diagnostics.mute([...KIND_LABELS.keys()].filter((each) => this.isSilenced(each)));
    }

    dispose(): void {
        this.diagnostics.mute([]);
    }
}
