import type { Scene } from "@babylonjs/core/scene.js";

/** Seconds. Babylon's physics simulates no more than this in one frame. */
const LONGEST_FRAME = 0.1;

/** The seconds that the frame being rendered adds to scene time. */
export function frameSeconds(scene: Scene): number {
    const seconds = scene.getEngine().getDeltaTime() / 1000;
    return seconds > 0 ? Math.min(seconds, LONGEST_FRAME) : 0;
}
