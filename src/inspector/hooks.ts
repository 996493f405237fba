import type { Observable } from "@babylonjs/core/Misc/observable.js";
import { useEffect, useReducer } from "react";

/** Gives a function that renders the component again: for after a change to what React does not hold. */
export function useRender(): () => void {
    return useReducer((count: number) => count + 1, 0)[1];
}

/** Renders the component again whenever `observable` notifies. */
export function useChanges<Value>(observable: Observable<Value>): void {
    const render = useRender();
    useEffect(() => {
        const observer = observable.add(() => render());
        return () => observer.remove();
    }, [observable]);
}

/** Renders the component again every `milliseconds`: for what changes with every frame, or tells no one. */
export function usePolling(milliseconds = 250): void {
    const render = useRender();
    useEffect(() => {
        const timer = setInterval(render, milliseconds);
        return () => clearInterval(timer);
    }, [milliseconds]);
}
