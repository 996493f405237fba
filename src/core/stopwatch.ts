/** Adds up the time that Foley's callbacks take, while the Inspector has given it a clock. */
export class Stopwatch {
    /** Gives milliseconds. While it is null, no clock is read. */
    now: (() => number) | null = null;
    milliseconds = 0;

    /** Returns what `stop` needs. */
    start(): number | undefined {
        return this.now?.();
    }

    /** `weight` is the number of calls that this one stands for. */
    stop(start: number | undefined, weight = 1): void {
        if (start !== undefined && this.now) {
            this.milliseconds += weight * (this.now() - start);
        }
    }
}
