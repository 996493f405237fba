import { Accordion, AccordionSection, MessageBar, TextPropertyLine } from "@babylonjs/inspector";
import { mergeClasses, ToggleButton } from "@fluentui/react-components";
import type { ReactElement } from "react";

import type { Mixer } from "../../voices/mixer.js";
import { usePolling, useRender } from "../hooks.js";
import { useListStyles } from "../list-styles.js";
import { Markers } from "../markers/markers.js";
import { MarkerSwitches } from "../markers/switches.js";
import { NodeLink } from "../node-link.js";
import { formatGain } from "../words.js";
import type { IPanel, Workspace } from "../workspace.js";
import { Desk, KIND_LABELS } from "./desk.js";
import { addVoicesToExplorer } from "./explorer.js";
import { FrameTime, OutputMeter } from "./gauges.js";

/** Milliseconds. */
const REDRAW_EVERY = 400;

export function createVoicesPanel(workspace: Workspace): IPanel {
    const { foley } = workspace;
    const { mixer } = foley;
    const markers = new Markers(foley);
    const desk = mixer && new Desk(mixer);
    const explorer = mixer && addVoicesToExplorer(workspace, mixer);
    return {
        Content: () => (
            <Accordion>
                <AccordionSection title="Output">
                    {mixer ? (
                        <OutputMeter node={mixer.output.node} />
                    ) : (
                        <MessageBar intent="info" message="There is no Web Audio here, so nothing plays." />
                    )}
                    {mixer && <Budget mixer={mixer} />}
                    <FrameTime foley={foley} />
                </AccordionSection>
                {desk && (
                    <AccordionSection title="Mute and solo">
                        <Kinds desk={desk} />
                    </AccordionSection>
                )}
                {mixer && (
                    <AccordionSection title="Playing now">
                        <Playing workspace={workspace} mixer={mixer} />
                    </AccordionSection>
                )}
                <AccordionSection title="Show in the scene">
                    <MarkerSwitches markers={markers} />
                </AccordionSection>
            </Accordion>
        ),
        dispose() {
            markers.hideAll();
            desk?.dispose();
            explorer?.dispose();
        },
    };
}

function Budget({ mixer }: { mixer: Mixer }): ReactElement {
    usePolling(REDRAW_EVERY);
    return (
        <>
            {mixer.output.isLocked && (
                <MessageBar intent="warning" message="The browser has not allowed audio yet. Click the page." />
            )}
            <TextPropertyLine
                label="Voices in use"
                description="The budget is the maxVoices option."
                value={`${mixer.sounding.length} of ${mixer.maxVoices}`}
            />
            <TextPropertyLine
                label="Virtual"
                description="Sounds that wait, unheard, for a voice or for the listener to come near."
                value={`${mixer.waiting.size}`}
            />
            <TextPropertyLine
                label="Stolen so far"
                description="Sounds that lost their voice to a more important one."
                value={`${mixer.stolen}`}
            />
            <TextPropertyLine
                label="Dropped so far"
                description="One-shots that never played, for want of room in the budget or in their group."
                value={`${mixer.dropped}`}
            />
        </>
    );
}

function Kinds({ desk }: { desk: Desk }): ReactElement {
    usePolling(REDRAW_EVERY);
    const list = useListStyles();
    const render = useRender();
    const { sounding, muted } = desk.mixer;
    return (
        <div className={list.block}>
            {[...KIND_LABELS].map(([kind, label]) => (
                <div key={kind} className={list.line} style={{ height: 28 }}>
                    <span className={list.grow}>{label}</span>
                    <span className={mergeClasses(list.figure, muted.has(kind) ? list.warning : list.faint)}>
                        {sounding.filter(({ request }) => request.label === kind).length}{" "}
                        {muted.has(kind) ? "playing, muted" : "playing"}
                    </span>
                    {(["mute", "solo"] as const).map((button) => {
                        const name = button === "mute" ? "Mute" : "Solo";
                        const isOn = desk[button].has(kind);
                        return (
                            <ToggleButton
                                key={button}
                                size="small"
                                style={{ minWidth: 48 }}
                                appearance={isOn ? "primary" : "secondary"}
                                aria-label={`${name} ${label.toLowerCase()}`}
                                checked={isOn}
                                onClick={() => {
                                    desk.set(button, kind, !isOn);
                                    render();
                                }}
                            >
                                {name}
                            </ToggleButton>
                        );
                    })}
                </div>
            ))}
        </div>
    );
}

function Playing({ workspace, mixer }: { workspace: Workspace; mixer: Mixer }): ReactElement {
    usePolling(REDRAW_EVERY);
    const list = useListStyles();
    return (
        // Of a fixed height, so that what is under it stands still.
        <div data-foley="voices" className={list.block} style={{ height: 160, overflowY: "auto" }}>
            {mixer.sounding.length === 0 && <span className={list.faint}>Nothing is playing.</span>}
            {mixer.sounding.map(({ request, clip, volume, distance }, index) => (
                <div key={index} data-foley="voice" style={{ marginBottom: 4 }}>
                    <div className={list.line}>
                        <span className={list.grow}>
                            <span className={list.strong}>{request.label}</span>{" "}
                            <NodeLink workspace={workspace} node={request.node} />
                        </span>
                        <span className={list.figure}>
                            {request.position ? `${distance.toFixed(1)} m away` : "background"}
                        </span>
                    </div>
                    <div className={mergeClasses(list.line, list.faint)}>
                        <span className={list.grow} title={clip}>
                            {clip}
                        </span>
                        <span className={list.figure}>volume {formatGain(volume)}</span>
                    </div>
                </div>
            ))}
        </div>
    );
}
