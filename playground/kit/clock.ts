import { Scene } from "@babylonjs/core/scene.js";

/** No more than this many seconds of a slow frame are simulated. */
const LONGEST_FRAME = 0.1;

/** The game's time. */
export interface IClock {
    /** Calls back before each frame is animated, with the seconds that the frame simulates. Not while time is held. */
    onFrame(update: (seconds: number) => void): void;
    /** Stops time, while the scene is still drawn, until the result is called. */
    hold(): () => void;
    isHeld(): boolean;
}

export function createClock(scene: Scene): IClock {
    const engine = scene.getEngine();
    Scene.MaxDeltaTime = 1000 * LONGEST_FRAME;
    const holds = new Set<symbol>();
    const isHeld = (): boolean => holds.size > 0;

    let seconds = 0;
    scene.onBeforeAnimationsObservable.add(() => {
        seconds = isHeld() ? 0 : Math.min(engine.getDeltaTime() / 1000, LONGEST_FRAME);
        // Animations follow the wall clock. Slowing them as physics slows keeps feet planted through a long frame.
        scene.animationTimeScale = seconds && (1000 * seconds) / engine.getDeltaTime();
        scene.physicsEnabled = scene.particlesEnabled = !isHeld();
    });

    return {
        onFrame: (update) => void scene.onBeforeAnimationsObservable.add(() => seconds > 0 && update(seconds)),
        hold() {
            const key = Symbol();
            holds.add(key);
            return () => void holds.delete(key);
        },
        isHeld,
    };
}
