import { Packed } from "./packed.js";

/** The lasting sounds: two of a contact, and two of a joint. */
type LoopKind = "slide" | "roll" | "hinge" | "slider";

/** A loop starts once its motion has been seen for this many seconds, and in this many steps. */
const ONSET_SECONDS = 0.06;
const ONSET_STEPS = 2;
/** Seconds for which a loop outlasts its motion, to bridge hops and turning points. */
export const HOLD_SECONDS = 0.1;
/** Seconds by which it has stopped at any frame rate, so that its fade is over within 200 ms. */
const LATEST_STOP_SECONDS = 0.14;

/** Its packed numbers. */
const UNSEEN_SECONDS = 0;
const RIVAL_SECONDS = 1;
export const SUSTAIN_NUMBERS = 2;

/** Turns a verdict per step, which flickers, into a state that lasts. */
export class Sustain extends Packed {
    kind: LoopKind | null = null;
    private rival: LoopKind | null = null;
    private rivalSteps = 0;

    /** A subclass may ask for `extra` numbers, from `SUSTAIN_NUMBERS` on. */
    constructor(extra = 0) {
        super(SUSTAIN_NUMBERS + extra);
    }

    /** True when nothing runs and nothing is about to. */
    get isIdle(): boolean {
        return this.kind === null && this.rival === null;
    }

    /** While `mayStart` is false, what is seen counts towards a new loop but does not start it. */
    update(seen: LoopKind | null, seconds: number, mayStart = true): void {
        const { numbers, at } = this;
        const unseenSeconds = (numbers[at + UNSEEN_SECONDS] = seen ? 0 : numbers[at + UNSEEN_SECONDS] + seconds);
        numbers[at + RIVAL_SECONDS] += seconds;
        if (!seen) {
            const isLastChance = unseenSeconds > seconds && unseenSeconds + seconds > LATEST_STOP_SECONDS;
            if (isLastChance || unseenSeconds > HOLD_SECONDS + 1e-6) {
                this.reset();
            }
        } else if (seen === this.kind) {
            this.rival = null;
        } else if (seen !== this.rival) {
            this.rival = seen;
            numbers[at + RIVAL_SECONDS] = seconds;
            this.rivalSteps = 1;
        } else if (++this.rivalSteps >= ONSET_STEPS && numbers[at + RIVAL_SECONDS] >= ONSET_SECONDS && mayStart) {
            this.kind = seen;
            this.rival = null;
        }
    }

    reset(): void {
        this.kind = this.rival = null;
    }
}
