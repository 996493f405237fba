import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";

import type { IStage } from "./stage.js";

/** Whether the main button or a finger made this event. */
export const isMainButton = ({ button }: { button: number }): boolean => button === 0;

/** Calls back at a click or tap on the scene. One that begins while time is held, as the first may, is not a move. */
export function onTap(stage: IStage, act: () => void): void {
    let isMove = false;
    stage.scene.onPointerObservable.add(({ type, event }) => {
        if (type === PointerEventTypes.POINTERDOWN) {
            isMove = isMainButton(event) && !stage.isHeld();
        } else if (isMove) {
            act();
        }
    }, PointerEventTypes.POINTERDOWN | PointerEventTypes.POINTERTAP);
}
