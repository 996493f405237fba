/** The lasting sounds: two of a contact, and two of a joint. */
export type LoopKind = "slide" | "roll" | "hinge" | "slider";

/** A loop starts once its motion has been seen for this many seconds, and in this many steps. */
const ONSET_SECONDS = 0.06;
const ONSET_STEPS = 2;
/** Seconds for which a loop outlasts its motion, to bridge hops and turning points. */
export const HOLD_SECONDS = 0.1;

/** Turns a verdict per step, which flickers, into a state that lasts. */
export class Sustain {
    kind: LoopKind | null = null;
    private unseenSeconds = 0;
    private rival: LoopKind | null = null;
    private rivalSeconds = 0;
    private rivalSteps = 0;

    /** True when nothing runs and nothing is about to. */
    get isIdle(): boolean {
        return this.kind === null && this.rival === null;
    }

    update(seen: LoopKind | null, seconds: number): void {
        this.unseenSeconds = seen ? 0 : this.unseenSeconds + seconds;
        this.rivalSeconds += seconds;
        if (!seen) {
            if (this.unseenSeconds > HOLD_SECONDS + 1e-6) {
                this.reset();
            }
        } else if (seen === this.kind) {
            this.rival = null;
        } else if (seen !== this.rival) {
            this.rival = seen;
            this.rivalSeconds = seconds;
            this.rivalSteps = 1;
        } else if (++this.rivalSteps >= ONSET_STEPS && this.rivalSeconds >= ONSET_SECONDS) {
            this.kind = seen;
            this.rival = null;
        }
    }

    reset(): void {
        this.kind = this.rival = null;
    }
}
