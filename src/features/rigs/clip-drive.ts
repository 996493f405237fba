import { PLAYBACK } from "./thresholds.js";

/** Tells play from seeks in a clip that the game moves by `goToFrame`. Distances are in the clip's frames. */
export class ClipDrive {
    /** How far it played in this rendered frame; negative in reverse, and 0 for a seek. */
    played = 0;
    /** Frames a second; negative in reverse, and 0 at rest or after a seek. */
    velocity = 0;
    private restSeconds = Infinity;
    /** The last move, whether it was play or a seek, and its frames a second. */
    private lastMove = 0;
    private lastSpeed = 0;
    private wasSeek = false;

    /** Starts afresh, from a clip that Babylon has been playing at `speed` frames a second. */
    reset(speed: number): void {
        this.played = this.velocity = 0;
        this.restSeconds = speed > 0 ? 0 : Infinity;
        this.lastSpeed = speed;
        this.wasSeek = false;
    }

    /** The move to expect in a rendered frame of `seconds`, if there is one. */
    expectedMove(seconds: number): number {
        return this.velocity === 0 ? 0 : this.velocity * (this.restSeconds + seconds);
    }

    advance(move: number, seconds: number, framesPerSecond: number): void {
        this.played = 0;
        if (move === 0) {
            this.restSeconds += seconds;
            this.velocity = this.restSeconds > PLAYBACK.longestTick ? 0 : this.velocity;
            return;
        }
        const distance = Math.abs(move);
        const isUnderWay = this.restSeconds <= PLAYBACK.longestTick && this.restSeconds + seconds > 0;
        const elapsed = isUnderWay ? this.restSeconds + seconds : Math.max(seconds, distance / framesPerSecond);
        const steadySpeed = isUnderWay ? Math.min(2 * this.lastSpeed, PLAYBACK.fastest * framesPerSecond) : 0;
        const isSeek = distance > PLAYBACK.seek * framesPerSecond + steadySpeed * elapsed;
        if (!isSeek) {
            // At a low frame rate the first move looks like a seek, until a second one like it follows.
            const ratio = this.lastMove / move;
            this.played = isUnderWay && this.wasSeek && ratio > 0.5 && ratio < 2 ? this.lastMove + move : move;
        }
        this.velocity = isSeek ? 0 : move / elapsed;
        this.lastMove = move;
        // A first move has no known duration: it is taken at the clip's own pace.
        this.lastSpeed = distance / elapsed;
        this.wasSeek = isSeek;
        this.restSeconds = 0;
    }
}
