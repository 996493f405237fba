import { IS_TOUCH_SCREEN, isTyping, showControl, showKeys } from "./hud.js";
import type { IStage } from "./stage.js";
import { showTouchStick } from "./touch-stick.js";

/** How far the stick is pushed, from 0 to 1, where each gait begins. */
const PUSH = { tiptoe: 0.15, walk: 0.45, run: 0.95 };
/** Radians per second, while an arrow key is held. */
const LOOK_SPEED = { across: 2, up: 1 };

export type Gait = "walk" | "run" | "tiptoe";

/** What a character is asked to do in this frame. */
export interface IIntent {
    /** Radians from +z towards +x; null to stand still. */
    heading: number | null;
    gait: Gait;
    jump: boolean;
    /** Given while it is afloat: metres per second upwards, in place of gravity. */
    lift?: number;
}

/** Reads the keys and the touch stick, with directions as the camera sees them. Call the result once a frame. */
export function createSteering({ camera, onFrame, isHeld: isTimeHeld }: IStage): () => IIntent {
    const held = new Set<string>();
    // Latched, so that a press shorter than a frame still counts.
    let jumpPressed = false;
    addEventListener("keydown", (event) => {
        if (!isTyping(event)) {
            held.add(event.code);
            jumpPressed ||= event.code === "Space" && !event.repeat && !isTimeHeld();
        }
    });
    addEventListener("keyup", (event) => held.delete(event.code));
    addEventListener("blur", () => held.clear());
    const stick = showTouchStick(() => (jumpPressed = !isTimeHeld()));
    showKeys("WASD", "walk");
    showKeys("Arrows", "look");
    showKeys("Shift", "run");
    showKeys("C", "tiptoe");
    showKeys("Space", "jump");
    if (IS_TOUCH_SCREEN) {
        showControl("Push gently", "tiptoe");
    }

    const isHeld = (...codes: string[]): boolean => codes.some((code) => held.has(code));
    const axis = (less: string, more: string): number => Number(isHeld(more)) - Number(isHeld(less));
    onFrame((seconds) => {
        camera.alpha -= axis("ArrowLeft", "ArrowRight") * LOOK_SPEED.across * seconds;
        camera.beta += axis("ArrowDown", "ArrowUp") * LOOK_SPEED.up * seconds;
    });
    return () => {
        const [right, ahead] = [axis("KeyA", "KeyD"), axis("KeyS", "KeyW")];
        const cameraHeading = -camera.alpha - Math.PI / 2;
        const jump = jumpPressed;
        jumpPressed = false;
        const push = Math.hypot(stick.right, stick.ahead);
        if (push > PUSH.tiptoe) {
            const gait = push > PUSH.run ? "run" : push > PUSH.walk ? "walk" : "tiptoe";
            return { heading: cameraHeading + Math.atan2(stick.right, stick.ahead), gait, jump };
        }
        return {
            heading: right === 0 && ahead === 0 ? null : cameraHeading + Math.atan2(right, ahead),
            gait: isHeld("ShiftLeft", "ShiftRight") ? "run" : isHeld("KeyC") ? "tiptoe" : "walk",
            jump,
        };
    };
}
