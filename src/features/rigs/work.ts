import type { Scene } from "@babylonjs/core/scene.js";

import { areSame, entryOf } from "../../core/collections.js";
import { delayAsync } from "../../core/delay.js";

/** A computation that can be paused. It yields after each piece: one stage of the search, or one batch. */
export type Work<Result> = Generator<void, Result, void>;

/**
 * The pieces that one frame may do for all of a scene's rigs. More find the feet sooner, in longer frames. They are
 * counted and not timed, so that every run gives the same steps. Spreading cuts the worst frame of the `rig-setup`
 * benchmark to about a third.
 */
const PIECES_PER_FRAME = 4;

/** How many of each thing make one piece, so that pieces take about the same time. */
export const BATCH = { clips: 16, vertices: 300, poses: 8 } as const;

const budgets = new WeakMap<Scene, { frameId: number; piecesLeft: number }>();

/** Runs a `Work` a little at a time, and keeps its result. The call in which the work throws passes the error on. */
export class Job<Result> {
    private state:
        | { readonly kind: "running"; readonly work: Work<Result> }
        | { readonly kind: "done"; readonly result: Result }
        | { readonly kind: "failed"; readonly error: unknown };

    constructor(work: Work<Result>) {
        this.state = { kind: "running", work };
    }

    /** Undefined until it is done. */
    get result(): Result | undefined {
        return this.state.kind === "done" ? this.state.result : undefined;
    }

    get isRunning(): boolean {
        return this.state.kind === "running";
    }

    /** Runs it as a part of other work. */
    *wait(): Work<Result> {
        for (this.run(1); this.isRunning; this.run(1)) {
            yield;
        }
        return this.finish();
    }

    /** Does all that is left now. Throws if the work did, now or earlier. */
    finish(): Result {
        this.run(Infinity);
        if (this.state.kind === "failed") {
            throw this.state.error;
        }
        return this.result!;
    }

    /** Does all that is left, a frame's budget in each task. It makes no task for work that fits in one. */
    async finishAsync(): Promise<void> {
        for (this.run(PIECES_PER_FRAME); this.isRunning; this.run(PIECES_PER_FRAME)) {
            await delayAsync(0);
        }
    }

    /** Does as much as is left of the scene's budget for this frame. */
    advanceIn(scene: Scene): void {
        if (!this.isRunning) {
            return;
        }
        const frameId = scene.getFrameId();
        const budget = budgets.get(scene);
        const pieces = budget?.frameId === frameId ? budget.piecesLeft : PIECES_PER_FRAME;
        budgets.set(scene, { frameId, piecesLeft: pieces - this.run(pieces) });
    }

    /** Returns how many pieces it did. */
    private run(mostPieces: number): number {
        let pieces = 0;
        try {
            for (; pieces < mostPieces && this.state.kind === "running"; pieces++) {
                const step = this.state.work.next();
                if (step.done) {
                    this.state = { kind: "done", result: step.value };
                }
            }
        } catch (error) {
            this.state = { kind: "failed", error };
            throw error;
        }
        return pieces;
    }
}

/** How many differently built rigs, or cuts of one clip, may share an owner before the oldest is worked out again. */
const REMEMBERED = 8;

/**
 * Results that clones share. Only finished results are shared, so that a clone which is disposed in the middle of its
 * work cannot spoil the result for the others.
 */
export class SharedResults<Result> {
    private readonly known = new WeakMap<object, { identity: readonly unknown[]; result: Result }[]>();

    /**
     * Does `work`, until it ends or a clone has the result.
     *
     * @param identify Lists the inputs. Clones have the same owner, and lists that are equal item by item.
     */
    *of(owner: object, identify: () => readonly unknown[], work: Work<Result>): Work<Result> {
        const entries = entryOf(this.known, owner, () => []);
        const identity = identify();
        for (;;) {
            const entry = entries.find((other) => areSame(other.identity, identity));
            if (entry) {
                return entry.result;
            }
            const step = work.next();
            if (step.done) {
                if (areSame(identify(), identity)) {
                    entries.push({ identity, result: step.value });
                    entries.splice(0, entries.length - REMEMBERED);
                }
                return step.value;
            }
            yield;
        }
    }
}
