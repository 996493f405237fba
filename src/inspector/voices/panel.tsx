import { Accordion, AccordionSection, MessageBar, TextPropertyLine } from "@babylonjs/inspector";
import { mergeClasses, ToggleButton } from "@fluentui/react-components";
import type { ReactElement } from "react";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { IMixerSnapshot } from "../../diagnostics/snapshots.js";
import { usePolling, useRender } from "../hooks.js";
import { useListStyles } from "../list-styles.js";
import { Markers } from "../markers/markers.js";
import { MarkerSwitches } from "../markers/switches.js";
import { NodeLink } from "../node-link.js";
import { PathView } from "../path-view.js";
import { formatGain } from "../words.js";
import type { IPanel, Workspace } from "../workspace.js";
import { Acoustics } from "./acoustics.js";
import { Categories } from "./categories.js";
import { addVoicesToExplorer } from "./explorer.js";
import { Focus } from "./focus.js";
import { FrameTime, OutputMeter } from "./gauges.js";
import { KIND_LABELS, MuteSolo } from "./mute-solo.js";

/** Milliseconds. */
const REDRAW_EVERY = 400;

export function createVoicesPanel(workspace: Workspace): IPanel {
    const { diagnostics } = workspace;
    const { hasAudio } = diagnostics;
    const markers = new Markers(diagnostics);
    const muteSolo = new MuteSolo(diagnostics);
    const explorer = hasAudio ? addVoicesToExplorer(workspace) : null;
    return {
        Content: () => (
            <Accordion>
                <AccordionSection title="Output">
                    {hasAudio ? (
                        <OutputMeter diagnostics={diagnostics} />
                    ) : (
                        <MessageBar intent="info" message="There is no Web Audio here, so nothing plays." />
                    )}
                    {hasAudio && <Budget diagnostics={diagnostics} />}
                    <FrameTime diagnostics={diagnostics} />
                </AccordionSection>
                {hasAudio && (
                    <AccordionSection title="Mute and solo">
                        <Kinds diagnostics={diagnostics} muteSolo={muteSolo} />
                    </AccordionSection>
                )}
                {hasAudio && (
                    <AccordionSection title="Playing now">
                        <Playing workspace={workspace} />
                    </AccordionSection>
                )}
                <AccordionSection title="Categories">
                    <Categories diagnostics={diagnostics} />
                </AccordionSection>
                <AccordionSection title="Focus">
                    <Focus workspace={workspace} />
                </AccordionSection>
                <AccordionSection title="Acoustics">
                    <Acoustics diagnostics={diagnostics} />
                </AccordionSection>
                <AccordionSection title="Show in the scene">
                    <MarkerSwitches markers={markers} />
                </AccordionSection>
            </Accordion>
        ),
        dispose() {
            markers.hideAll();
            muteSolo.dispose();
            explorer?.dispose();
        },
    };
}

/** For a Foley that has audio. */
function useMixer(diagnostics: Diagnostics): IMixerSnapshot {
    usePolling(REDRAW_EVERY);
    return diagnostics.mixer()!;
}

function Budget({ diagnostics }: { diagnostics: Diagnostics }): ReactElement {
    const mixer = useMixer(diagnostics);
    return (
        <>
            {mixer.isLocked && (
                <MessageBar intent="warning" message="The browser has not allowed audio yet. Click the page." />
            )}
            <TextPropertyLine
                label="Voices in use"
                description="The budget is the maxVoices option."
                value={`${mixer.sounding.length} of ${mixer.maxVoices}`}
            />
            <TextPropertyLine
                label="Virtual"
                description="Sounds that wait, unheard, for a voice or for the focus to come near."
                value={`${mixer.waiting.length}`}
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

function Kinds({ diagnostics, muteSolo }: { diagnostics: Diagnostics; muteSolo: MuteSolo }): ReactElement {
    const { sounding } = useMixer(diagnostics);
    const list = useListStyles();
    const render = useRender();
    return (
        <div className={list.block}>
            {[...KIND_LABELS].map(([kind, label]) => (
                <div key={kind} className={list.line} style={{ height: 28 }}>
                    <span className={list.grow}>{label}</span>
                    <span className={mergeClasses(list.figure, muteSolo.isSilenced(kind) ? list.warning : list.faint)}>
                        {sounding.filter((voice) => voice.kind === kind).length}{" "}
                        {muteSolo.isSilenced(kind) ? "playing, muted" : "playing"}
                    </span>
                    {(["mute", "solo"] as const).map((button) => {
                        const name = button === "mute" ? "Mute" : "Solo";
                        const isOn = muteSolo[button].has(kind);
                        return (
                            <ToggleButton
                                key={button}
                                size="small"
                                style={{ minWidth: 48 }}
                                appearance={isOn ? "primary" : "secondary"}
                                aria-label={`${name} ${label.toLowerCase()}`}
                                checked={isOn}
                                onClick={() => {
                                    muteSolo.set(button, kind, !isOn);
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

function Playing({ workspace }: { workspace: Workspace }): ReactElement {
    const mixer = useMixer(workspace.diagnostics);
    const list = useListStyles();
    return (
        // Of a fixed height, so that what is under it stands still.
        <div data-foley="voices" className={list.block} style={{ height: 160, overflowY: "auto" }}>
            {mixer.sounding.length === 0 && <span className={list.faint}>Nothing is playing.</span>}
            {mixer.sounding.map(({ name, node, position, clip, volume, distance, path }, index) => (
                <div key={index} data-foley="voice" style={{ marginBottom: 4 }}>
                    <div className={list.line}>
                        <span className={list.grow}>
                            <span className={list.strong}>{name}</span> <NodeLink workspace={workspace} node={node} />
                        </span>
                        <span className={list.figure}>{position ? `${distance.toFixed(1)} m away` : "background"}</span>
                    </div>
                    <div className={mergeClasses(list.line, list.faint)}>
                        <span className={list.grow} title={clip}>
                            {clip}
                        </span>
                        <span className={list.figure}>volume {formatGain(volume)}</span>
                    </div>
                    {path && <PathView workspace={workspace} path={path} />}
                </div>
            ))}
        </div>
    );
}
