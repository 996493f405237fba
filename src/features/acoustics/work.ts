import { clamp } from "../../core/range.js";

/** Rays in the average frame, and in the busiest. More follow a changing level sooner, and make each frame dearer. */
const RAYS_PER_FRAME = 20;
const MOST_PER_FRAME = 36;
/** Unspent rays that quiet frames may save, for the start of a scene or a camera cut. */
const MOST_SAVED = 2500;
/** Frames over which saved rays are spent. */
const SPENDING_FRAMES = 20;
/** Rays kept for a new sound in a part of the level that is not yet known, and those added in each frame. */
const MOST_RESERVED = 150;
const RESERVED_PER_FRAME = 5;

/** What other work counts as, in rays at the physics world. A higher figure leaves fewer rays for the same frame. */
export const COST = {
    /** A search of the mesh index, and a ray at each mesh that it finds. */
    meshQuery: 0.5,
    meshRay: 0.5,
    /** Finding a surface: of one mesh, and of a body that stands for several. */
    surface: 0.1,
    compoundSurface: 0.5,
    routeStep: 0.004,
} as const;

/** Counts work in rays. A budget in milliseconds would make the sound differ from run to run. */
export class Work {
    /** Since the last frame ended. */
    spent = 0;
    private saved = MOST_SAVED;
    private reserved = MOST_RESERVED;

    /** The count at which work that can wait stops for this frame. */
    get allowance(): number {
        return Math.min(MOST_PER_FRAME, RAYS_PER_FRAME + this.saved / SPENDING_FRAMES);
    }

    /** Runs a job whose rays do not count against the frame, so that it does not starve the sounds that start next. */
    uncounted<Result>(job: () => Result): Result {
        const { spent } = this;
        const result = job();
        this.spent = spent;
        return result;
    }

    /** Runs a job that cannot wait, on the reserve. `limit` is the count at which it should stop. */
    fromReserve<Result>(job: (limit: number) => Result): Result {
        const { spent } = this;
        return this.uncounted(() => {
            const result = job(spent + this.reserved);
            this.reserved -= this.spent - spent;
            return result;
        });
    }

    endFrame(): void {
        this.reserved = Math.min(MOST_RESERVED, this.reserved + RESERVED_PER_FRAME);
        this.saved = clamp(this.saved + RAYS_PER_FRAME - this.spent, -MOST_PER_FRAME, MOST_SAVED);
        this.spent = 0;
    }
}
