import { useLayoutEffect, useRef, type RefObject, type SyntheticEvent } from "react";

interface ISteadyScroll {
    /** For the element that scrolls, which must have one child. */
    readonly scroller: RefObject<HTMLDivElement>;
    /** Names the control that is in use. */
    hold(event: SyntheticEvent): void;
}

/**
 * Keeps the control that is in use where it is on screen, when an edit adds rows above it. The browser's own scroll
 * anchoring holds the topmost element instead, and does nothing at the top of a list.
 */
export function useSteadyScroll(): ISteadyScroll {
    const scroller = useRef<HTMLDivElement>(null);
    const held = useRef<Element | null>(null);
    const topOfHeld = (): number => (held.current?.isConnected ? held.current.getBoundingClientRect().top : NaN);
    const before = topOfHeld();
    useLayoutEffect(() => {
        const shift = topOfHeld() - before;
        const box = scroller.current;
        if (box && shift) {
            const scrollTop = box.scrollTop + shift;
            // A short list could not scroll that far.
            (box.firstElementChild as HTMLElement).style.minHeight = `${scrollTop + box.clientHeight}px`;
            box.scrollTop = scrollTop;
        }
    });
    return { scroller, hold: ({ target }) => void (held.current = target as Element) };
}
