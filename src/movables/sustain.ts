/** A loop starts once its motion has been seen for this many seconds, and in this many steps. */
const ONSET_SECONDS = 0.06;
const ONSET_STEPS = 2;
/** Seconds for which a loop outlasts its motion, to bridge hops and turning points. */
export const HOLD_SECONDS = 0.1;
/** Seconds by which it has stopped at any frame rate, so that its fade is over within 200 ms. */
const LATEST_STOP_SECONDS = 0.14;

/** Turns a verdict per step, which flickers, into a state that lasts. */
export class Sustain<Kind extends string> {
    kind: Kind | null = null;
    private rival: Kind | null = null;
    private rivalSteps = 0;
    private rivalSeconds = 0;
    private unseenSeconds = 0;

    /** True when nothing runs and nothing is about to. */
    get isIdle(): boolean {
        return this.kind === null && this.rival === null;
    }

    /** While `mayStart` is false, what is seen counts towards a new loop but does not start it. */
    update(seen: Kind | null, seconds: number, mayStart = true): void {
        if (!seen && this.isIdle) {
            return;
        }
        const unseenSeconds = (this.unseenSeconds = seen ? 0 : this.unseenSeconds + seconds);
        this.rivalSeconds += seconds;
        if (!seen) {
            const isLastChance = unseenSeconds > seconds && unseenSeconds + seconds > LATEST_STOP_SECONDS;
            if (isLastChance || unseenSeconds > HOLD_SECONDS + 1e-6) {
                this.reset();
            }
        } else if (seen === this.kind) {
            this.rival = null;
        } else if (seen !== this.rival) {
            this.rival = seen;
            this.rivalSeconds = seconds;
            this.rivalSteps = 1;
        } else {
            this.rivalSteps++;
            if (this.rivalSteps >= ONSET_STEPS && this.rivalSeconds >= ONSET_SECONDS && mayStart) {
                this.kind = seen;
                this.rival = null;
            }
        }
    }

    reset(): void {
        this.kind = this.rival = null;
    }
}
