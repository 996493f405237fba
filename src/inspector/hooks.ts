import type { Observable } from "@babylonjs/core/Misc/observable.js";
import { useEffect, useReducer } from "react";

/** Renders the component again whenever `observable` notifies. */
export function useChanges<Value>(observable: Observable<Value>): void {
    const [, render] = useReducer((count: number) => count + 1, 0);
    useEffect(() => {
        const observer = observable.add(() => render());
        return () => observer.remove();
    }, [observable]);
}

/** Renders the component again every `milliseconds`: for what changes with every frame, or tells no one. */
export function usePolling(milliseconds = 250): void {
    const [, render] = useReducer((count: number) => count + 1, 0);
    useEffect(() => {
        const timer = setInterval(render, milliseconds);
        return () => clearInterval(timer);
    }, [milliseconds]);
}
