import { showControl } from "./hud.js";
import type { IStage } from "./stage.js";

export type Gait = "walk" | "run" | "tiptoe";

/** What a character is asked to do in this frame. */
export interface IIntent {
    /** Radians from +z towards +x; null to stand still. */
    heading: number | null;
    gait: Gait;
    jump: boolean;
}

/** Reads the keys, with directions as the camera sees them. Call the result once a frame. */
export function createKeyboardSteering({ camera }: IStage): () => IIntent {
    const held = new Set<string>();
    // Latched, so that a press shorter than a frame still counts.
    let jumpPressed = false;
    addEventListener("keydown", (event) => {
        held.add(event.code);
        jumpPressed ||= event.code === "Space" && !event.repeat;
    });
    addEventListener("keyup", (event) => held.delete(event.code));
    addEventListener("blur", () => held.clear());
    showControl("WASD", "walk");
    showControl("Shift", "run");
    showControl("C", "tiptoe");
    showControl("Space", "jump");

    const isHeld = (...codes: string[]): boolean => codes.some((code) => held.has(code));
    return () => {
        const right = Number(isHeld("KeyD", "ArrowRight")) - Number(isHeld("KeyA", "ArrowLeft"));
        const ahead = Number(isHeld("KeyW", "ArrowUp")) - Number(isHeld("KeyS", "ArrowDown"));
        const cameraHeading = -camera.alpha - Math.PI / 2;
        const jump = jumpPressed;
        jumpPressed = false;
        return {
            heading: right === 0 && ahead === 0 ? null : cameraHeading + Math.atan2(right, ahead),
            gait: isHeld("ShiftLeft", "ShiftRight") ? "run" : isHeld("KeyC") ? "tiptoe" : "walk",
            jump,
        };
    };
}
