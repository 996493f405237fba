import type { Listeners } from "../space/listeners.js";
import type { FoleyOutcome } from "../../core/event.js";
import { clamp } from "../../core/range.js";
import { byImportance } from "./budget.js";
import type { Voice } from "./voice.js";

/** Seconds by which a one-shot may start late when its samples were not there in time. */
export const LONGEST_WAIT = 0.2;
/** How many may return in one frame. */
const MOST_RETURNS = 8;
/** More than this many are looked at only once in a `waitingPeriod`. */
const CROWD = 64;
/** How much better than a sounding voice a waiting loop must be to take it. */
const RETURN_MARGIN = 1.5;

/** Seconds between looks at each of `count` sounds that have no voice. A pile has a thousand, of which a dozen get one. */
function waitingPeriod(count: number): number {
    // A one-shot must be looked at before it is given up.
    return clamp(count / 3000, 0.08, 0.9 * LONGEST_WAIT);
}

/** What waiting voices ask of the mixer. */
export interface IAdmission {
    readonly listeners: Listeners;
    isPaused(voice: Voice): boolean;
    obstacleTo(voice: Voice): FoleyOutcome | null;
    admit(voice: Voice, margin: number): FoleyOutcome;
}

/** Loops without a place in the mix, paused sounds, and one-shots whose samples are on their way. */
export class WaitingVoices extends Set<Voice> {
    private recalledAt = -Infinity;

    /**
     * Brings back those that can sound again, the most important first, and ends those that never will. When a control
     * has changed, all return at once: no frame may follow.
     */
    recall(admission: IAdmission, now: number, haveControlsChanged: boolean): void {
        const isTooSoon = this.size > CROWD && now - this.recalledAt < waitingPeriod(this.size);
        if (this.size === 0 || (isTooSoon && !haveControlsChanged)) {
            return;
        }
        this.recalledAt = now;
        const candidates: Voice[] = [];
        for (const voice of this) {
            voice.measure(admission.listeners);
            const isBlocked = admission.obstacleTo(voice) !== null;
            if (voice.isOrphan || now > voice.deadline || (isBlocked && !voice.isLoop && !admission.isPaused(voice))) {
                voice.stop();
            } else if (!isBlocked) {
                candidates.push(voice);
            }
        }
        const refusedGroups = new Set<string>();
        let returns = 0;
        for (const voice of candidates.sort(byImportance)) {
            const { name } = voice.concurrency;
            const outcome = refusedGroups.has(name) ? "limit" : admission.admit(voice, RETURN_MARGIN);
            if (outcome === "played") {
                this.delete(voice);
                if (++returns === MOST_RETURNS && !haveControlsChanged) {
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
