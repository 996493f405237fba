/** Seconds after a first move within which a second shows a stream: 5 packets a second, one of them late. */
const SLOWEST_STREAM = 0.35;
/** Periods for which a stream may be silent and still be moving: two packets lost in a row. */
const LATEST = 3.5;
/** Seconds for which a fast stream may stall, and then catch up, without that being a teleport. */
const LONGEST_STALL = 0.45;

/**
 * Learns how often the game moves a walker, and so how long each move stands for. A local player moves on every
 * frame; a remote one, or one on a fixed time step, stands still between updates.
 */
export class MoveRhythm {
    /** Whether the walker moved in this frame. */
    hasMoved = false;
    /** Seconds that this frame's move stands for. */
    span = 0;
    /** Moves since the walker last stood. */
    private moves = 0;
    /** Seconds: of this frame, of the still frames since the last move, and of those between moves as a rule. */
    private frame = 0;
    private idle = 0;
    private pause = 0;

    /** Seconds from one move to the next, as a rule. */
    get period(): number {
        return this.pause + this.frame;
    }

    private get isUneven(): boolean {
        return this.pause > 0.1 * this.frame;
    }

    /** True from the first move after a stand until the second. One move alone has no speed. */
    get isOpening(): boolean {
        return this.moves === 1;
    }

    /** Whether a still frame may only be the wait for the next update. */
    get isWaiting(): boolean {
        return this.moves > 0 && (this.isOpening || this.isUneven);
    }

    get isOverdue(): boolean {
        return this.idle > LATEST * this.period;
    }

    private get patience(): number {
        return Math.max(LATEST * this.period, this.isOpening ? SLOWEST_STREAM : this.isUneven ? LONGEST_STALL : 0);
    }

    advance(seconds: number, hasMoved: boolean): void {
        this.frame = this.span = seconds;
        this.hasMoved = hasMoved;
        if (!hasMoved) {
            this.idle += seconds;
            this.moves = this.idle > this.patience ? 0 : this.moves;
            return;
        }
        const idle = this.moves > 0 ? this.idle : 0;
        if (this.moves === 1) {
            this.pause = idle;
        } else if (this.moves > 1) {
            // A stall must not pass for the rule, and a walker that moves on every frame again must soon count as one.
            this.pause += (Math.min(idle, 2 * this.period) - this.pause) * (idle > 0 ? 0.25 : 0.4);
        }
        // A packet on the heels of a late one still holds a whole period's travel.
        this.span += Math.max(idle, this.pause);
        this.idle = 0;
        this.moves++;
    }
}
