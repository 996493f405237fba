/** CSS pixels. */
const RADIUS = 56;

/** Where the thumb holds the stick: each from -1 to 1, and both 0 when it is let go. */
export interface IStick {
    right: number;
    ahead: number;
}

function createDisc(text: string, radius: number, style: string): HTMLElement {
    const disc = document.createElement("div");
    disc.textContent = text;
    disc.style.cssText = `width: ${2 * radius}px; height: ${2 * radius}px; border-radius: 50%; display: grid;
        place-items: center; touch-action: none; user-select: none; ${style}`;
    return disc;
}

/** Shows a thumb stick and a jump button, on touch screens only. */
export function showTouchStick(onJump: () => void): IStick {
    const stick = { right: 0, ahead: 0 };
    if (!matchMedia("(any-pointer: coarse)").matches) {
        return stick;
    }
    const look = "background: #17222e99; pointer-events: auto";
    const pad = createDisc("", RADIUS, look);
    const knob = createDisc("", 22, "background: #f2b134; pointer-events: none");
    const button = createDisc("Jump", 34, look);
    pad.id = "stick";
    pad.append(knob);
    document.querySelector("#thumbs")!.append(pad, button);

    const hold = (right: number, ahead: number): void => {
        const excess = Math.max(Math.hypot(right, ahead), 1);
        stick.right = right / excess;
        stick.ahead = ahead / excess;
        knob.style.translate = `${stick.right * RADIUS}px ${-stick.ahead * RADIUS}px`;
    };
    const follow = ({ clientX, clientY, pointerId }: PointerEvent): void => {
        if (pad.hasPointerCapture(pointerId)) {
            const { left, top } = pad.getBoundingClientRect();
            hold((clientX - left) / RADIUS - 1, 1 - (clientY - top) / RADIUS);
        }
    };
    pad.addEventListener("pointerdown", (event) => {
        pad.setPointerCapture(event.pointerId);
        follow(event);
    });
    pad.addEventListener("pointermove", follow);
    pad.addEventListener("lostpointercapture", () => hold(0, 0));
    button.addEventListener("pointerdown", onJump);
    return stick;
}
