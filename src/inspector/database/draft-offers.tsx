import { Button, MessageBar } from "@babylonjs/inspector";
import type { ReactElement } from "react";

import { usePolling, useRender } from "../hooks.js";
import type { Drafts, IOffer } from "./drafts.js";
import { Line } from "./parts.js";
import type { ViewState } from "./view-state.js";

/** Offers to bring back the edits of an earlier visit, for each layer as it arrives. */
export function DraftOffers({ view, drafts }: { view: ViewState; drafts: Drafts }): ReactElement {
    usePolling(500);
    const render = useRender();
    const { workspace } = view;
    const restore = (offer: IOffer): void => {
        view.attempt(() => drafts.restore(offer));
        workspace.showTab("Database");
    };
    const discard = (offer: IOffer): void => {
        drafts.discard(offer);
        render();
    };
    return (
        <>
            {drafts.findOffers().map((offer) => (
                <div key={view.keyOf(offer.database)} data-foley="draft">
                    <MessageBar
                        intent={offer.isOutdated ? "warning" : "info"}
                        message={
                            `${workspace.nameOf(offer.database)} has unsaved edits from before the reload.` +
                            (offer.isOutdated ? " It has changed since: they would replace those changes." : "")
                        }
                    />
                    <Line>
                        <Button appearance="primary" label="Bring them back" onClick={() => restore(offer)} />
                        <Button label="Discard" onClick={() => discard(offer)} />
                    </Line>
                </div>
            ))}
        </>
    );
}
