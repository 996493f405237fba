import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { areSame } from "../../core/collections.js";
import type { ITouchLoop, ITouchSink, Touch } from "../../core/touch.js";
import { STEPS } from "./thresholds.js";

/** The one looping clip of a walker in `loop` mode. */
export class WalkingLoop {
    private running: { loop: ITouchLoop; touch: Touch } | null = null;
    private untilLook = 0;
    private sawChange = false;

    constructor(
        private readonly sink: ITouchSink,
        /** A step at the walker's soles; null in the air. */
        private readonly look: () => Touch | null,
    ) {}

    /** Call while the walker moves. False when its row is not a loop. */
    advance(seconds: number, soles: Vector3, speed: number): boolean {
        this.untilLook -= seconds;
        if (this.untilLook <= 0) {
            this.follow(this.look());
            this.untilLook = STEPS.loopLookEvery;
        } else if (this.running) {
            this.running.touch.position.copyFrom(soles);
            this.running.touch.speed = speed;
        }
        return this.running !== null;
    }

    stop(): void {
        this.running?.loop.stop();
        this.running = null;
        this.untilLook = 0;
    }

    private follow(touch: Touch | null): void {
        const row = touch && this.sink.loopRowOf(touch);
        const loops = touch !== null && row !== null;
        if (this.running) {
            const sawChangeBefore = this.sawChange;
            this.sawChange =
                !loops ||
                !areSame(identityOf(touch), identityOf(this.running.touch)) ||
                row !== this.sink.loopRowOf(this.running.touch);
            if (!this.sawChange || !sawChangeBefore) {
                return;
            }
            this.stop();
        }
        this.sawChange = false;
        this.running = loops ? { loop: this.sink.start(touch), touch } : null;
    }
}

/** A change of pace restarts a loop only if the new pace has a row of its own. */
function identityOf({ state, surface, condition, striker }: Touch): unknown[] {
    return [state === "run" ? "walk" : state, surface, condition, striker];
}
