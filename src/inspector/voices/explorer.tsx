import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { IDisposable } from "@babylonjs/core/scene.js";
import { LinkPropertyLine, TextPropertyLine } from "@babylonjs/inspector";
import { Speaker2Regular } from "@fluentui/react-icons";
import type { ReactElement } from "react";

import type { Mixer } from "../../voices/mixer.js";
import { Voice } from "../../voices/voice.js";
import { usePolling } from "../hooks.js";
import { formatGain, nameNode } from "../words.js";
import type { Workspace } from "../workspace.js";

/** Milliseconds between looks at the voices. The explorer rebuilds its whole tree at each change. */
const LOOK_EVERY = 500;

/** Lists the sounding voices in the scene explorer, and gives each its properties. */
export function addVoicesToExplorer(workspace: Workspace, mixer: Mixer): IDisposable {
    const { explorer, properties } = workspace.services;
    const onAdded = new Observable<Voice>();
    const onRemoved = new Observable<Voice>();
    let listed: readonly Voice[] = [];
    const timer = setInterval(() => {
        const before = listed;
        mixer.reclaim();
        listed = [...mixer.sounding];
        before.filter((voice) => !listed.includes(voice)).forEach((voice) => onRemoved.notifyObservers(voice));
        listed.filter((voice) => !before.includes(voice)).forEach((voice) => onAdded.notifyObservers(voice));
    }, LOOK_EVERY);
    const section = explorer.addSection<Voice>({
        displayName: "Foley Voices",
        // Last, so that its coming and going moves nothing else.
        order: 10_000,
        getRootEntities: () => listed,
        getEntityDisplayInfo: ({ request, clip }) => ({
            name: `${request.label} · ${nameNode(request.node)} · ${clip}`,
        }),
        entityIcon: () => <Speaker2Regular />,
        getEntityAddedObservables: () => [onAdded],
        getEntityRemovedObservables: () => [onRemoved],
    });
    const content = properties.addSectionContent({
        key: "Foley Voice",
        predicate: (entity): entity is Voice => entity instanceof Voice,
        content: [
            {
                section: "Foley Voice",
                component: ({ context }) => <VoiceProperties workspace={workspace} voice={context} />,
            },
        ],
    });
    return {
        dispose() {
            clearInterval(timer);
            section.dispose();
            content.dispose();
        },
    };
}

function VoiceProperties({ workspace, voice }: { workspace: Workspace; voice: Voice }): ReactElement {
    usePolling();
    const { label: kind, node } = voice.request;
    return (
        <>
            <TextPropertyLine label="Kind" value={kind} />
            {node && (
                <LinkPropertyLine label="Plays for" value={nameNode(node)} onLink={() => workspace.showEntity(node)} />
            )}
            <TextPropertyLine label="Clip" value={voice.clip} />
            <TextPropertyLine
                label="State"
                value={voice.playback ? "playing" : voice.isPlaying ? "virtual" : "ended"}
            />
            <TextPropertyLine label="Volume" value={formatGain(voice.volume)} />
            <TextPropertyLine label="Pitch" value={voice.pitch.toFixed(2)} />
            <TextPropertyLine label="Distance" value={`${voice.distance.toFixed(1)} m`} />
            <TextPropertyLine label="Group" value={voice.concurrency.name} />
        </>
    );
}
