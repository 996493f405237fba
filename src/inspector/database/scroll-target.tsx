import { useEffect, useRef, type ReactElement } from "react";

import { useView } from "./fields.js";
import type { IItemPlace } from "./view-state.js";

/** Stands at the top of an item, and scrolls there when the item has been revealed. */
export function ScrollTarget({ database, list, id }: IItemPlace): ReactElement {
    const view = useView();
    const top = useRef<HTMLDivElement>(null);
    useEffect(() => {
        const { wanted } = view;
        if (wanted?.database === database && wanted.list === list && wanted.id === id) {
            view.wanted = null;
            top.current?.scrollIntoView({ block: "start" });
        }
    });
    return <div ref={top} />;
}
