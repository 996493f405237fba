import type { Scene } from "@babylonjs/core/scene.js";

import { areSame, entryOf } from "../../core/collections.js";
import { delayAsync } from "../../core/delay.js";

/**
 * A computation that can be put down and taken up again. It yields the cost of each piece that it has done, in units
 * of about a microsecond of code that the compiler has not yet optimised.
 */
export type Work<Result> = Generator<number, Result, void>;

/** What one frame may spend on all of a scene's rigs. Counted and not timed, so that every run gives the same steps. */
const FRAME_ALLOWANCE = 1800;

/** What a stage of the search pays for having its code compiled. */
export const FIRST_USE = 800;

const allowances = new WeakMap<Scene, { frameId: number; left: number }>();

/** Work whose result many may wait for, as the clones of one model do. Whoever waits carries it on. */
export class Job<Result> {
    /** Undefined until it is done. */
    result: Result | undefined;
    private work: Work<Result> | null;
    private failure: unknown;

    constructor(work: Work<Result>) {
        this.work = work;
    }

    *wait(): Work<Result> {
        while (this.work) {
            yield this.step(this.work);
        }
        return this.finish();
    }

    /** Does all that is left now. Throws if the work did, now or earlier. */
    finish(): Result {
        this.spend(Infinity);
        if (this.failure) {
            throw this.failure;
        }
        return this.result!;
    }

    /** Does all that is left, a frame's allowance in each task. It makes no task for work that fits in one. */
    async finishAsync(): Promise<void> {
        for (this.spend(FRAME_ALLOWANCE); this.work; this.spend(FRAME_ALLOWANCE)) {
            await delayAsync(0);
        }
    }

    /** Does as much as is left of the scene's allowance for this frame. */
    advanceIn(scene: Scene): void {
        if (!this.work) {
            return;
        }
        // The first frame has none: it has just set the walker up.
        const allowance = entryOf(allowances, scene, () => ({ frameId: scene.getFrameId(), left: 0 }));
        if (allowance.frameId !== scene.getFrameId()) {
            allowance.frameId = scene.getFrameId();
            allowance.left = FRAME_ALLOWANCE;
        }
        allowance.left = this.spend(allowance.left);
    }

    /** Returns what is left of `units`. */
    private spend(units: number): number {
        while (this.work && units > 0) {
            units -= this.step(this.work);
        }
        return units;
    }

    private step(work: Work<Result>): number {
        try {
            const step = work.next();
            if (!step.done) {
                return step.value;
            }
            this.result = step.value;
            this.work = null;
            return 0;
        } catch (error) {
            this.work = null;
            throw (this.failure = error);
        }
    }
}

/** How many differently built rigs, or cuts of one clip, may share an owner before the oldest is worked out again. */
const REMEMBERED = 8;

/** Jobs that clones share. Two are the same if they have one owner and their identities are equal, item by item. */
export class SharedJobs<Result> {
    private readonly known = new WeakMap<object, { identity: readonly unknown[]; job: Job<Result> }[]>();

    of(owner: object, identity: readonly unknown[], start: () => Work<Result>): Job<Result> {
        const entries = entryOf(this.known, owner, () => []);
        let entry = entries.find((other) => areSame(other.identity, identity));
        if (!entry) {
            entries.push((entry = { identity, job: new Job(start()) }));
            entries.splice(0, entries.length - REMEMBERED);
        }
        return entry.job;
    }
}
