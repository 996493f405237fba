import type { Scene } from "@babylonjs/core/scene.js";

import type { Stopwatch } from "../core/stopwatch.js";
import type { IFrameTimer } from "./diagnostics.js";

const FRAMES_KEPT = 60;

/** Runs Foley's stopwatch, and reads it after each frame. `now` gives milliseconds. */
export function timeFrames(scene: Scene, stopwatch: Stopwatch, now = (): number => performance.now()): IFrameTimer {
    const frames: number[] = [];
    stopwatch.now = now;
    stopwatch.milliseconds = 0;
    const observer = scene.onAfterRenderObservable.add(() => {
        if (frames.push(stopwatch.milliseconds) > FRAMES_KEPT) {
            frames.shift();
        }
        stopwatch.milliseconds = 0;
    });
    return {
        read: () => [...frames],
        dispose() {
            observer.remove(true);
            stopwatch.now = null;
        },
    };
}
