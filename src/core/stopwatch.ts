/** Adds up the time that Foley's callbacks take, while the Inspector has given it a clock. */
export class Stopwatch {
    /** Gives milliseconds. While it is null, no clock is read. */
    now: (() => number) | null = null;
    milliseconds = 0;

    /** Returns what `stop` needs. */
    start(): number | undefined {
        return this.now?.();
    }

    stop(start: number | undefined): void {
        if (start !== undefined && this.now) {
            this.milliseconds += this.now() - start;
        }
    }
}
