import { KINDS } from "../../core/kinds.js";
import type { Touch } from "../../core/touch.js";
import type { Voice } from "../voices/voice.js";
import type { CuedTouch } from "./cued-touch.js";
import type { IEffectsSink } from "./effects-sink.js";
import { intensityOf } from "./events.js";

/** Seconds between updates of a loop that has no voice. Longer is cheaper, and slower to give it one. */
const FOLLOW_SECONDS = 0.08;

/** The slides, rolls and walking loops that are under way, and their updates in each frame. Times are the scene's. */
export class RunningLoops extends Map<Touch, CuedTouch> {
    /** Those that may shed particles, with the time and the intensity of their starts. */
    private readonly trails = new Map<CuedTouch, { since: number; intensity: number }>();
    private followedAllAt = 0;

    constructor(private readonly effects: IEffectsSink) {
        super();
    }

    /** Returns false if it had ended already. */
    end(loop: CuedTouch): boolean {
        this.trails.delete(loop);
        return this.isRunning(loop) && this.delete(loop.touch);
    }

    noteDrawn(loop: CuedTouch, time: number): void {
        loop.followedAt = time;
        if (this.effects.mayShow(loop.sides) && this.isRunning(loop) && !this.trails.has(loop)) {
            this.trails.set(loop, { since: time, intensity: intensityOf(loop.touch, loop.sides[0]) });
        }
    }

    /** Calls `follow` for those that are heard, and now and then for the others. */
    forEachDue(time: number, sounding: readonly Voice[], follow: (loop: CuedTouch) => void): void {
        const isTimeForAll = time - this.followedAllAt >= FOLLOW_SECONDS;
        if (isTimeForAll) {
            this.followedAllAt = time;
        }
        const due = isTimeForAll
            ? this.values()
            : sounding.map(({ isLoop, request }) => isLoop && this.get(request.touch as Touch));
        for (const loop of due) {
            if (loop && loop.followedAt < time) {
                follow(loop);
            }
        }
    }

    /** `seconds` is the length of the frame that ends at `time`. */
    shed(time: number, seconds: number): void {
        for (const [{ touch, sides }, { since, intensity }] of this.trails) {
            const { trailInterval } = KINDS[touch.kind];
            const age = time - since;
            if (age >= trailInterval && age % trailInterval < seconds) {
                touch.refresh?.();
                this.effects.show(touch, sides, intensity, true);
            }
        }
    }

    private isRunning(loop: CuedTouch): boolean {
        return this.get(loop.touch) === loop;
    }
}
