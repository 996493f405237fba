import type { ITouchLoop, Touch } from "../../core/touch.js";
import type { Cue, ISide } from "./cue.js";
import { fitsLimits } from "./picker.js";

/** Seconds in which a loop follows 63% of a change. Havok's load jumps from step to step; its speed less so. */
const SPEED_LAG = 0.03;
const LOAD_LAG = 0.15;
/** Seconds that a loop keeps a clip which no longer fits, so that it does not flicker between two at a limit. */
const MISFIT_PATIENCE = 0.2;
const STOP_FADE = 0.05;

/** A touch with the cues that were drawn for it. A loop's goes on following the touch. */
export class CuedTouch implements ITouchLoop {
    readonly isLoop: boolean;
    /** 0 until its cues are drawn. */
    id = 0;
    /** The mover's first. */
    sides: readonly ISide[] = [];
    cues: Cue[] = [];
    /** For a loop: whether its `start` event was made, so that the next is its `stop`. */
    hasStarted = false;
    /** Scene time, in seconds. A loop cannot be followed until its cues are drawn. */
    followedAt = Infinity;
    private speed: number;
    private load: number;
    private misfitSeconds = 0;

    constructor(
        readonly touch: Touch,
        /** Null for a one-shot. */
        private readonly onStop: ((loop: CuedTouch) => void) | null,
    ) {
        this.isLoop = onStop !== null;
        this.speed = touch.speed;
        this.load = touch.load ?? 1;
    }

    stop(): void {
        this.onStop?.(this);
    }

    /** Makes a loop's voices follow its touch. Returns false when its clips should be picked anew. */
    follow(time: number): boolean {
        const seconds = time - this.followedAt;
        this.followedAt = time;
        this.touch.refresh?.();
        const { speed, load = 1 } = this.touch;
        if (Number.isFinite(speed + load)) {
            this.speed += ((speed - this.speed) * seconds) / (seconds + SPEED_LAG);
            this.load += ((load - this.load) * seconds) / (seconds + LOAD_LAG);
        }
        let fits = true;
        for (const cue of this.cues) {
            if (cue.voice) {
                cue.respond(this.speed, this.load);
                cue.voice.tune(cue.volume, cue.rate, cue.cutoff);
                cue.excite(cue.voice, this.touch.turnRate);
                const { clip } = cue.choice!;
                fits &&= cue.source!.status !== "failed" && (!clip.speed || fitsLimits(clip, { speed: this.speed }));
            }
        }
        this.misfitSeconds = fits ? 0 : this.misfitSeconds + seconds;
        return this.misfitSeconds < MISFIT_PATIENCE;
    }

    /** Ends the voices of a loop; one-shots ring out. */
    silence(): void {
        for (const { voice } of this.cues) {
            if (voice?.isLoop) {
                voice.stop(STOP_FADE);
            }
        }
        this.misfitSeconds = 0;
    }
}
