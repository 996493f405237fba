import type { Work } from "../synth/take.js";

/** Samples between two pauses: a fraction of a millisecond of work. */
const BLOCK_SAMPLES = 2 ** 15;

/** Calls `work` on consecutive ranges that cover 0 to `length`, and pauses between them. Each item costs `samplesPerItem`. */
export function* inBlocks(length: number, work: (from: number, to: number) => void, samplesPerItem = 1): Work {
    const size = Math.ceil(BLOCK_SAMPLES / samplesPerItem);
    for (let from = 0; from < length; from += size) {
        work(from, Math.min(length, from + size));
        yield;
    }
}

/** Does all of the work at once. */
export function finishNow<Result>(work: Work<Result>): Result {
    for (;;) {
        const step = work.next();
        if (step.done) {
            return step.value;
        }
    }
}
