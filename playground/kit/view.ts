import { isTyping, showKeys } from "./hud.js";
import type { Triple } from "./props.js";
import { type IStage, wideningOf } from "./stage.js";

/** Radians of turn about and down from the vertical, for each press or repeat of a key. */
const TURNS: Record<string, readonly [number, number] | undefined> = {
    ArrowLeft: [-0.06, 0],
    ArrowRight: [0.06, 0],
    ArrowUp: [0, -0.04],
    ArrowDown: [0, 0.04],
};

/** Points the camera at `target` from `from`, further back on an upright screen. The arrow keys then turn it. */
export function frameView({ camera }: IStage, from: Triple, target: Triple): void {
    camera.target.set(...target);
    camera.upperRadiusLimit = null;
    camera.position.set(...from);
    camera.rebuildAnglesAndRadius();
    camera.radius *= wideningOf(camera);
    camera.upperRadiusLimit = 2 * camera.radius;

    showKeys("Arrows", "look");
    addEventListener("keydown", (event) => {
        const turn = TURNS[event.code];
        if (turn && !isTyping(event)) {
            camera.alpha += turn[0];
            camera.beta += turn[1];
        }
    });
}
