import type { Listeners } from "../space/listeners.js";
import type { FoleyOutcome } from "../../core/event.js";
import { byImportance } from "./budget.js";
import type { Voice } from "./voice.js";

/** Seconds by which a one-shot may start late when its samples were not there in time. */
export const LONGEST_WAIT = 0.2;
/** How much better than a sounding voice a waiting loop must be to take it. */
const RETURN_MARGIN = 1.5;

/**
 * Seconds after which a loop that found no room asks again. Asking in every frame is a twentieth of the frame in the
 * pile-audio benchmark, where hundreds wait.
 */
const RETRY_SECONDS = 0.08;

/** What waiting voices ask of the mixer. */
export interface IAdmission {
    readonly listeners: Listeners;
    isPaused(voice: Voice): boolean;
    obstacleTo(voice: Voice): FoleyOutcome | null;
    admit(voice: Voice, margin: number): FoleyOutcome;
}

/** Loops without a place in the mix, paused sounds, and one-shots whose samples are on their way. */
export class WaitingVoices extends Set<Voice> {
    /** Brings back those that can sound again, the most important first, and ends those that never will. */
    recall(admission: IAdmission, now: number): void {
        const candidates: Voice[] = [];
        for (const voice of this) {
            if (now < voice.retryAt) {
                continue;
            }
            voice.measure(admission.listeners);
            const isBlocked = admission.obstacleTo(voice) !== null;
            if (voice.isOrphan || now > voice.deadline || (isBlocked && !voice.isLoop && !admission.isPaused(voice))) {
                voice.stop();
            } else if (!isBlocked) {
                candidates.push(voice);
            }
        }
        const refusedGroups = new Set<string>();
        for (const voice of candidates.sort(byImportance)) {
            const { name } = voice.concurrency;
            const outcome = refusedGroups.has(name) ? "limit" : admission.admit(voice, RETURN_MARGIN);
            if (outcome === "played") {
                this.delete(voice);
            } else if (outcome === "limit") {
                refusedGroups.add(name);
                if (voice.isLoop) {
                    voice.retryAt = now + RETRY_SECONDS;
                } else {
                    voice.stop();
                }
            }
        }
    }
}
