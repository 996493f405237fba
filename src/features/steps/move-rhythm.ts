import { TRAVEL } from "./thresholds.js";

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
    /** Seconds of this frame. */
    private frame = 0;
    /** Seconds of the still frames since the last move. */
    private idle = 0;
    /** Average seconds of the still frames between two moves. */
    private pause = 0;

    /** Average seconds from one move to the next. */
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

    /** Whether the next update is so late that the walker has probably stopped. */
    get isOverdue(): boolean {
        return this.idle > TRAVEL.overduePeriods * this.period;
    }

    /** Seconds without a move after which the walker stands. */
    private get patience(): number {
        return Math.max(
            TRAVEL.overduePeriods * this.period,
            this.isOpening ? TRAVEL.longestFirstPause : this.isUneven ? TRAVEL.longestStall : 0,
        );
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
            // Cap what one stall adds to the average, and let it fall faster once the walker moves on every frame.
            this.pause += (Math.min(idle, 2 * this.period) - this.pause) * (idle > 0 ? 0.25 : 0.4);
        }
        // A packet that comes right after a late one still holds a whole period's travel.
        this.span += Math.max(idle, this.pause);
        this.idle = 0;
        this.moves++;
    }
}
