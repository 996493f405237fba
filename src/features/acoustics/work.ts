import { clamp } from "../../core/range.js";

/** Rays in the average frame, and in the busiest. One through Havok takes about 0.02 ms. */
const RAYS_PER_FRAME = 20;
const MOST_PER_FRAME = 36;
/** What quiet frames may put by, for the start of a scene or a camera cut. */
const MOST_SAVED = 2500;

/** Counts work in rays. A budget in milliseconds would make the sound differ from run to run. */
export class Work {
    /** Since the last frame ended. */
    spent = 0;
    private saved = MOST_SAVED;

    /** The count at which work that can wait stops for this frame. */
    get allowance(): number {
        return Math.min(MOST_PER_FRAME, RAYS_PER_FRAME + this.saved / 20);
    }

    endFrame(): void {
        this.saved = clamp(this.saved + RAYS_PER_FRAME - this.spent, -MOST_PER_FRAME, MOST_SAVED);
        this.spent = 0;
    }
}
