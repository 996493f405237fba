import { Button, MessageBar } from "@babylonjs/inspector";
import type { ReactElement } from "react";

import { usePolling, useRender } from "./hooks.js";
import { KeptTuning } from "./properties/kept-tuning.js";
import type { IKept } from "./draft-store.js";
import { Drafts } from "./database/drafts.js";
import { Line } from "./database/parts.js";
import type { Workspace } from "./workspace.js";

/** Names in one offer of tuning. */
const MOST_NAMES = 5;

/** Offers to bring back the work of earlier visits: the edits of each layer as it arrives, and the scene's tuning. */
export function DraftOffers({ workspace }: { workspace: Workspace }): ReactElement {
    usePolling(500);
    const render = useRender();
    const { view } = workspace;
    const drafts = Drafts.of(view.editor);
    const tuning = KeptTuning.of(workspace.diagnostics);
    const act = (action: () => void): void => {
        view.attempt(action);
        render();
    };
    return (
        <div style={{ flex: "none", maxHeight: "40vh", overflowY: "auto" }}>
            {drafts.findOffers().map((offer) => (
                <Offer
                    key={`${view.keyOf(offer.database)} ${offer.draft.visit}`}
                    message={`${workspace.editor.nameOf(offer.database)} has unsaved edits from ${timeOf(offer.draft)}.`}
                    warning={offer.isOutdated && "It has changed since: they would replace those changes."}
                    onRestore={() => {
                        act(() => drafts.restore(offer));
                        workspace.showTab("Database");
                    }}
                    onDiscard={() => act(() => drafts.discard(offer.draft))}
                />
            ))}
            {tuning.offers.map((offer) => {
                const names = offer.targets.map(({ address }) => address.name || "an unnamed node");
                const listed = names.slice(0, MOST_NAMES).join(", ") + (names.length > MOST_NAMES ? " and more" : "");
                return (
                    <Offer
                        key={offer.visit}
                        message={`There are unsaved changes to ${listed} from ${timeOf(offer)}.`}
                        warning={
                            tuning.leftOver.has(offer) &&
                            "These are not in the scene now, or cannot be told from others of the same name."
                        }
                        onRestore={() => act(() => tuning.restore(offer))}
                        onDiscard={() => act(() => tuning.discard(offer))}
                    />
                );
            })}
        </div>
    );
}

interface IOfferProps {
    readonly message: string;
    readonly warning: string | false;
    onRestore(): void;
    onDiscard(): void;
}

function Offer({ message, warning, onRestore, onDiscard }: IOfferProps): ReactElement {
    return (
        <div data-foley="draft">
            <MessageBar intent={warning ? "warning" : "info"} message={warning ? `${message} ${warning}` : message} />
            <Line>
                <Button appearance="primary" label="Bring them back" onClick={onRestore} />
                <Button label="Discard" onClick={onDiscard} />
            </Line>
        </div>
    );
}

function timeOf({ savedAt }: IKept): string {
    return savedAt ? new Date(savedAt).toLocaleString() : "before the reload";
}
