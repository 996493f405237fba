// Turns a verdict per step, which flickers, into a state that lasts. The state is a run of numbers from `at` on, as an
// object would keep each fraction in a cell of its own, for a pile to fetch. Kinds are numbered by whoever uses it.
import type { Numbers } from "../../babylon/havok/numbers.js";

/** The kind of no motion. */
export const NOTHING = 0;

/** The kind that lasts, and the one that may take over. */
export const enum Sustain {
    SUSTAINED = 0,
    RIVAL = 1,
    RIVAL_STEPS = 2,
    RIVAL_SECONDS = 3,
    UNSEEN_SECONDS = 4,
    LENGTH = 5,
}

/** A loop starts once its motion has been seen for this many seconds, and in this many steps. */
const ONSET_SECONDS = 0.06;
const ONSET_STEPS = 2;
/** Seconds for which a loop outlasts its motion, to bridge hops and turning points. */
export const HOLD_SECONDS = 0.1;
/** Seconds by which it has stopped at any frame rate, so that its fade is over within 200 ms. */
const LATEST_STOP_SECONDS = 0.14;

/** True when nothing runs and nothing is about to. */
export function isIdle(numbers: Numbers, at: number): boolean {
    return numbers[at + Sustain.SUSTAINED] === NOTHING && numbers[at + Sustain.RIVAL] === NOTHING;
}

/** True when the last verdict only confirmed the state. */
export function isSteady(numbers: Numbers, at: number): boolean {
    return (
        numbers[at + Sustain.RIVAL] === NOTHING &&
        (numbers[at + Sustain.SUSTAINED] === NOTHING || numbers[at + Sustain.UNSEEN_SECONDS] === 0)
    );
}

/** While `mayStart` is false, what is seen counts towards a new loop but does not start it. */
export function sustain(numbers: Numbers, at: number, seen: number, seconds: number, mayStart = true): void {
    if (seen === NOTHING && isIdle(numbers, at)) {
        return;
    }
    const unseen = (numbers[at + Sustain.UNSEEN_SECONDS] =
        seen === NOTHING ? numbers[at + Sustain.UNSEEN_SECONDS] + seconds : 0);
    numbers[at + Sustain.RIVAL_SECONDS] += seconds;
    if (seen === NOTHING) {
        const isLastChance = unseen > seconds && unseen + seconds > LATEST_STOP_SECONDS;
        if (isLastChance || unseen > HOLD_SECONDS + 1e-6) {
            release(numbers, at);
        }
    } else if (seen === numbers[at + Sustain.SUSTAINED]) {
        numbers[at + Sustain.RIVAL] = NOTHING;
    } else if (seen !== numbers[at + Sustain.RIVAL]) {
        numbers[at + Sustain.RIVAL] = seen;
        numbers[at + Sustain.RIVAL_SECONDS] = seconds;
        numbers[at + Sustain.RIVAL_STEPS] = 1;
    } else if (
        ++numbers[at + Sustain.RIVAL_STEPS] >= ONSET_STEPS &&
        numbers[at + Sustain.RIVAL_SECONDS] >= ONSET_SECONDS &&
        mayStart
    ) {
        numbers[at + Sustain.SUSTAINED] = seen;
        numbers[at + Sustain.RIVAL] = NOTHING;
    }
}

export function release(numbers: Numbers, at: number): void {
    numbers[at + Sustain.SUSTAINED] = numbers[at + Sustain.RIVAL] = NOTHING;
}
