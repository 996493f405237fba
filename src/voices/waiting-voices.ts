import type { FoleyOutcome } from "../core/event.js";
import { byImportance } from "./budget.js";
import type { Voice } from "./voice.js";

/** How many may return at once. */
const MOST_RETURNS = 8;
/** More than this many are looked at only every so many seconds: a pile has hundreds. */
const CROWD = 64;
const CROWD_PERIOD = 0.08;

export interface IAdmission {
    /** Measures the voice, and says why it cannot sound; null if it can. */
    inspect(voice: Voice): FoleyOutcome | null;
    admit(voice: Voice): FoleyOutcome;
}

/** Loops without a place in the mix, paused sounds, and one-shots whose samples are on their way. */
export class WaitingVoices extends Set<Voice> {
    private recalledAt = -Infinity;

    /** Brings back those that can sound again, the most important first, and ends those that never will. */
    recall(now: number, isPaused: boolean, admission: IAdmission): void {
        if (this.size === 0 || (this.size > CROWD && now - this.recalledAt < CROWD_PERIOD)) {
            return;
        }
        this.recalledAt = now;
        const candidates: Voice[] = [];
        for (const voice of this) {
            const isBlocked = admission.inspect(voice) !== null;
            if (voice.isOrphan || now > voice.deadline || (isBlocked && !voice.isLoop && !isPaused)) {
                voice.stop();
            } else if (!isBlocked) {
                candidates.push(voice);
            }
        }
        const refusedGroups = new Set<string>();
        let returns = 0;
        for (const voice of candidates.sort(byImportance)) {
            const { name } = voice.concurrency;
            const outcome = refusedGroups.has(name) ? "limit" : admission.admit(voice);
            if (outcome === "played") {
                this.delete(voice);
                if (++returns === MOST_RETURNS) {
                    return;
                }
            } else if (outcome === "limit") {
                refusedGroups.add(name);
                if (!voice.isLoop) {
                    voice.stop();
                }
            }
        }
    }
}
