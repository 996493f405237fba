import { PrecisionDate } from "@babylonjs/core/Misc/precisionDate.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** Seconds. Babylon's physics simulates no more than this in one frame. */
const LONGEST_FRAME = 0.1;
/** Seconds: Babylon's frame under `useConstantAnimationDeltaTime`. */
const CONSTANT_FRAME = 0.016;

interface IFrameTimer {
    /** Once the engine has timed a frame, its 0 means that no time has passed. */
    isEngineTiming: boolean;
    frameId: number;
    /** Milliseconds on the wall clock. */
    startedAt: number;
    seconds: number;
}

const timers = /* @__PURE__ */ new WeakMap<Scene, IFrameTimer>();

/** The seconds that the frame being rendered adds to scene time. */
export function frameSeconds(scene: Scene): number {
    return Math.min(fullFrameSeconds(scene), LONGEST_FRAME);
}

/**
 * The seconds since the frame before, however many. The engine times frames in `beginFrame`, which a game's own render
 * loop may never call: those frames are timed as Babylon times their animations.
 */
export function fullFrameSeconds(scene: Scene): number {
    let timer = timers.get(scene);
    if (!timer) {
        timer = { isEngineTiming: false, frameId: scene.getFrameId(), startedAt: PrecisionDate.Now, seconds: 0 };
        timers.set(scene, timer);
    }
    const seconds = scene.getEngine().getDeltaTime() / 1000;
    timer.isEngineTiming ||= seconds > 0;
    if (timer.isEngineTiming) {
        return seconds > 0 ? seconds : 0;
    }
    if (timer.frameId !== scene.getFrameId()) {
        const now = PrecisionDate.Now;
        timer.seconds = Math.max(0, now - timer.startedAt) / 1000;
        timer.startedAt = now;
        timer.frameId = scene.getFrameId();
    }
    return scene.useConstantAnimationDeltaTime ? CONSTANT_FRAME : timer.seconds;
}
