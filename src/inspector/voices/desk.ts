import type { Mixer } from "../../voices/mixer.js";
import type { FoleyKind } from "../../core/event.js";

export type VoiceKind = FoleyKind | "sound";

export const KIND_LABELS: ReadonlyMap<VoiceKind, string> = new Map([
    ["step", "Steps"],
    ["hit", "Hits"],
    ["slide", "Slides"],
    ["roll", "Rolls"],
    ["sound", "Named sounds"],
]);

/** Mute and solo, as on a mixing desk: mute wins, and what is not heard keeps its voice. */
export class Desk {
    readonly mute = new Set<VoiceKind>();
    readonly solo = new Set<VoiceKind>();

    constructor(readonly mixer: Mixer) {}

    set(button: "mute" | "solo", kind: VoiceKind, isOn: boolean): void {
        this[button][isOn ? "add" : "delete"](kind);
        this.apply();
    }

    dispose(): void {
        this.mute.clear();
        this.solo.clear();
        this.apply();
    }

    private apply(): void {
        const { mixer, mute, solo } = this;
        mixer.muted.clear();
        for (const kind of KIND_LABELS.keys()) {
            if (mute.has(kind) || (solo.size > 0 && !solo.has(kind))) {
                mixer.muted.add(kind);
            }
        }
        // The scene may be standing still, with no frame to pass the change on.
        [...mixer.sounding].forEach((voice) => mixer.retune(voice));
    }
}
