/** When a loop starts and stops. */
export const SUSTAIN = {
    /** A loop starts once its motion has been seen for this many seconds, and in this many steps. */
    onsetSeconds: 0.06,
    onsetSteps: 2,
    /** Seconds for which a loop outlasts its motion, to bridge hops and turning points. */
    holdSeconds: 0.1,
    /** Seconds by which it has stopped at any frame rate, so that its fade is over within 200 ms. */
    latestStopSeconds: 0.14,
} as const;

/** Turns a verdict per step, which flickers, into a kind of motion that lasts. Null stands for no motion. */
export class Sustain<Kind extends string> {
    kind: Kind | null = null;
    /** The kind that may take over, and for how long it has been seen. */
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
        if (seen === null && this.isIdle) {
            return;
        }
        const unseen = (this.unseenSeconds = seen === null ? this.unseenSeconds + seconds : 0);
        this.rivalSeconds += seconds;
        if (seen === null) {
            const isLastChance = unseen > seconds && unseen + seconds > SUSTAIN.latestStopSeconds;
            if (isLastChance || unseen > SUSTAIN.holdSeconds + 1e-6) {
                this.release();
            }
        } else if (seen === this.kind) {
            this.rival = null;
        } else if (seen !== this.rival) {
            this.rival = seen;
            this.rivalSeconds = seconds;
            this.rivalSteps = 1;
        } else if (++this.rivalSteps >= SUSTAIN.onsetSteps && this.rivalSeconds >= SUSTAIN.onsetSeconds && mayStart) {
            this.kind = seen;
            this.rival = null;
        }
    }

    release(): void {
        this.kind = this.rival = null;
    }
}
