import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { IDisposable } from "@babylonjs/core/scene.js";
import { LinkPropertyLine, TextPropertyLine } from "@babylonjs/inspector";
import { Speaker2Regular } from "@fluentui/react-icons";
import type { ReactElement } from "react";

import type { IVoiceSnapshot } from "../../diagnostics/snapshots.js";
import { usePolling } from "../hooks.js";
import { formatGain, nameNode } from "../words.js";
import type { Workspace } from "../workspace.js";

/** Milliseconds between looks at the voices. The explorer rebuilds its whole tree at each change. */
const LOOK_EVERY = 500;

/** The explorer knows an entity by its identity, so this outlasts the snapshots of its voice. */
class VoiceEntity {
    constructor(public voice: IVoiceSnapshot) {}
}

/** Lists the sounding voices in the scene explorer, and gives each its properties. */
export function addVoicesToExplorer(workspace: Workspace): IDisposable {
    const { explorer, properties } = workspace.services;
    const onAdded = new Observable<VoiceEntity>();
    const onRemoved = new Observable<VoiceEntity>();
    let listed: readonly VoiceEntity[] = [];
    const timer = setInterval(() => {
        const before = listed;
        listed = (workspace.diagnostics.mixer()?.sounding ?? []).map(
            (voice) => before.find((entity) => entity.voice.id === voice.id) ?? new VoiceEntity(voice),
        );
        before.filter((voice) => !listed.includes(voice)).forEach((voice) => onRemoved.notifyObservers(voice));
        listed.filter((voice) => !before.includes(voice)).forEach((voice) => onAdded.notifyObservers(voice));
    }, LOOK_EVERY);
    const section = explorer.addSection<VoiceEntity>({
        displayName: "Foley Voices",
        // Last, so that its coming and going moves nothing else.
        order: 10_000,
        getRootEntities: () => listed,
        getEntityDisplayInfo: ({ voice }) => ({
            name: `${voice.name} · ${nameNode(voice.node)} · ${voice.clip}`,
        }),
        entityIcon: () => <Speaker2Regular />,
        getEntityAddedObservables: () => [onAdded],
        getEntityRemovedObservables: () => [onRemoved],
    });
    const content = properties.addSectionContent({
        key: "Foley Voice",
        predicate: (entity): entity is VoiceEntity => entity instanceof VoiceEntity,
        content: [
            {
                section: "Foley Voice",
                component: ({ context }) => <VoiceProperties workspace={workspace} entity={context} />,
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

function VoiceProperties({ workspace, entity }: { workspace: Workspace; entity: VoiceEntity }): ReactElement {
    usePolling();
    const mixer = workspace.diagnostics.mixer();
    const isSelected = ({ id }: IVoiceSnapshot): boolean => id === entity.voice.id;
    const [playing, waiting] = [mixer?.sounding.find(isSelected), mixer?.waiting.find(isSelected)];
    const voice = (entity.voice = playing ?? waiting ?? entity.voice);
    const { kind, node } = voice;
    return (
        <>
            <TextPropertyLine label="Kind" value={kind} />
            {kind === "sound" && <TextPropertyLine label="Name" value={voice.name} />}
            {node && (
                <LinkPropertyLine label="Plays for" value={nameNode(node)} onLink={() => workspace.showEntity(node)} />
            )}
            <TextPropertyLine label="Clip" value={voice.clip} />
            <TextPropertyLine label="State" value={playing ? "playing" : waiting ? "virtual" : "ended"} />
            <TextPropertyLine label="Volume" value={formatGain(voice.volume)} />
            <TextPropertyLine label="Pitch" value={voice.pitch.toFixed(2)} />
            <TextPropertyLine label="Distance" value={`${voice.distance.toFixed(1)} m`} />
            <TextPropertyLine label="Group" value={voice.concurrency.name} />
        </>
    );
}
