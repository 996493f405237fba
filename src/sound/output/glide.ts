/** Seconds in which a glide covers 63% of its way. */
const TIME_CONSTANT = 0.015;
/** Seconds for which a small change waits for more, and the share of a small change that is left out altogether. */
const PATIENCE = 0.06;
const NEGLIGIBLE = 0.05;
/** Seconds in which a fade moves to a new level. */
const TURN_SECONDS = 0.02;

/**
 * An audio parameter that remembers its course. Calls into Web Audio are the costliest part of a frame, so small
 * changes are gathered into one; and an offline context cannot be asked for a value that it has not rendered.
 */
export class Glide {
    private from: number;
    private since = 0;
    private hasFutureEvent = false;
    /** Two straight lines: from `from` at `since`, through `turn` at `turnAt`, to 0 at `until`. */
    private fade: { since: number; from: number; turnAt: number; turn: number; until: number } | null = null;

    /** A change is small when it is within `share` of the old one plus `margin`. */
    constructor(
        private readonly parameter: AudioParam,
        private readonly isOffline: boolean,
        private readonly share: number,
        private readonly margin = 0,
        private target = NaN,
    ) {
        this.from = target;
    }

    jump(value: number, now: number): void {
        this.fade = null;
        if (value !== this.from || value !== this.target) {
            this.dropFuture(now);
            this.parameter.setValueAtTime(value, now);
            this.from = this.target = value;
            this.since = now;
        }
    }

    glide(target: number, now: number): void {
        const small = Math.abs(this.target) * this.share + this.margin;
        if (Math.abs(target - this.target) <= (now - this.since < PATIENCE ? small : NEGLIGIBLE * small)) {
            return;
        }
        this.dropFuture(now);
        this.from = this.valueAt(now);
        this.target = target;
        this.since = now;
        if (this.isOffline) {
            // Without this, node-web-audio-api runs the curve backwards to before its start.
            this.parameter.setValueAtTime(this.from, now);
        }
        this.parameter.setTargetAtTime(target, now, TIME_CONSTANT);
        if (target === 0) {
            // The curve never arrives by itself, and a volume of 0 must be digital silence.
            this.parameter.setValueAtTime(0, now + 7 * TIME_CONSTANT);
            this.hasFutureEvent = true;
        }
    }

    /**
     * A straight line to 0 at the time `until`. With a `slope`, in units per second, it first moves to the line that
     * falls so steeply. Only another fade may follow, and `jump` once the fade is over.
     */
    fadeOut(now: number, until: number, slope?: number): void {
        const { parameter, fade } = this;
        const turnAt = now + TURN_SECONDS;
        if (slope !== undefined && turnAt >= until) {
            return;
        }
        const from = this.valueAt(now);
        if (fade) {
            // Cancelling takes away the whole of a ramp, so the part up to now is put back.
            parameter.cancelScheduledValues(now + 1e-6).linearRampToValueAtTime(from, now);
        } else {
            this.dropFuture(now);
            parameter.setValueAtTime(from, now);
        }
        this.fade = { since: now, from, turnAt: now, turn: from, until };
        if (slope !== undefined) {
            this.fade.turnAt = turnAt;
            this.fade.turn = slope * (until - turnAt);
            parameter.linearRampToValueAtTime(this.fade.turn, turnAt);
        }
        parameter.linearRampToValueAtTime(0, until);
        this.from = this.target = 0;
    }

    private valueAt(now: number): number {
        if (!this.fade) {
            return this.target + (this.from - this.target) * Math.exp((this.since - now) / TIME_CONSTANT);
        }
        const { since, from, turnAt, turn, until } = this.fade;
        return now < turnAt
            ? from + ((turn - from) * (now - since)) / (turnAt - since)
            : (turn * (until - now)) / (until - turnAt);
    }

    private dropFuture(now: number): void {
        if (this.hasFutureEvent) {
            // Events at `now` are kept, because the current curve starts from them.
            this.parameter.cancelScheduledValues(now + 1e-6);
            this.hasFutureEvent = false;
        }
    }
}
