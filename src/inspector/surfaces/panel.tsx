import { Button as SmallButton } from "@fluentui/react-components";
import { Button } from "@babylonjs/inspector";
import { useEffect, useState, type ReactElement } from "react";

import { EditingTab } from "../database/editing-tab.js";
import { DropZone } from "../database/file-inputs.js";
import { Line, Note } from "../database/parts.js";
import { dropOnSurfaceAsync } from "../database/surface-drop.js";
import type { ViewState } from "../database/view-state.js";
import { useChanges, usePolling } from "../hooks.js";
import { useListStyles } from "../list-styles.js";
import { Markers } from "../markers/markers.js";
import type { IPanel, Workspace } from "../workspace.js";
import { ItemView } from "./item-view.js";
import { nameSurface } from "./naming.js";
import { meshesOf, surveyOf, type ISurveyItem } from "./survey.js";

/** Milliseconds between surveys: nothing tells when a tag, a name or a material changes. */
const SURVEY_EVERY = 2000;
const PAGE = 50;

interface ILine {
    readonly key: string;
    readonly item: ISurveyItem;
    readonly isNested: boolean;
}

export function createSurfacesPanel(workspace: Workspace): IPanel {
    const { view } = workspace;
    const markers = new Markers(workspace.diagnostics);
    return { Content: () => <SurfacesPanel view={view} markers={markers} />, dispose: () => markers.hideAll() };
}

function SurfacesPanel({ view, markers }: { view: ViewState; markers: Markers }): ReactElement {
    const { editor, diagnostics } = view;
    const list = useListStyles();
    usePolling(SURVEY_EVERY);
    useChanges(view.onChangedObservable);
    const [selectedKey, select] = useState<string>();
    const [unfoldedKey, unfold] = useState<string>();
    const [limit, setLimit] = useState(PAGE);

    const lines = surveyOf(diagnostics).flatMap((item): ILine[] => {
        const key = `${item.list}\t${item.name}`;
        const meshes = key === unfoldedKey ? meshesOf(item) : [];
        return [
            { key, item, isNested: false },
            ...meshes.map((mesh) => ({ key: `${key}\t${mesh.name}`, item: mesh, isNested: true })),
        ];
    });
    const index = Math.max(
        0,
        lines.findIndex(({ key }) => key === selectedKey),
    );
    const selected = lines.at(index)?.item;
    const shown = lines.slice(0, Math.max(limit, index + 2));
    useEffect(() => {
        markers.highlighted = selected?.parts.flatMap(({ shape }) => shape ?? []) ?? [];
    });
    useEffect(() => {
        markers.show("highlight", true);
        return () => markers.hideAll();
    }, [markers]);

    const choose = (surface: string): void =>
        view.attempt(() => {
            nameSurface(editor, selected!, surface);
            select((lines.at(index + 1) ?? lines[index]).key);
        });
    const palette = (
        <div data-foley="palette" className={list.block} style={{ display: "flex", flexWrap: "wrap", gap: 4 }}>
            {editor.surfaceNames.map((surface) => (
                <DropZone
                    key={surface}
                    onFiles={(files) => dropOnSurfaceAsync(editor, editor.projectLayers.at(-1)!, surface, files)}
                >
                    <SmallButton size="small" style={{ minWidth: 0 }} onClick={() => selected && choose(surface)}>
                        {surface}
                    </SmallButton>
                </DropZone>
            ))}
            <SmallButton
                size="small"
                appearance="subtle"
                disabled={!selected || !diagnostics.listedSurface(selected.list, selected.name)}
                onClick={() => view.attempt(() => nameSurface(editor, selected!, null))}
            >
                Back to the guess
            </SmallButton>
        </div>
    );
    const hint = (
        <span className={list.block} style={{ flex: 1, padding: 2 }}>
            Click the surface of what is yellow in the scene.
        </span>
    );
    return (
        <EditingTab name="surfaces" view={view} tools={hint} header={palette}>
            {lines.length === 0 && <Note>The scene itself gives a surface to all that can be touched.</Note>}
            <div role="listbox" aria-label="Materials and meshes">
                {shown.map(({ key, item, isNested }, position) => (
                    <ItemView
                        key={key}
                        item={item}
                        isNested={isNested}
                        isSelected={position === index}
                        onSelect={() => select(key)}
                        onUnfold={() => unfold(key === unfoldedKey ? undefined : key)}
                    />
                ))}
            </div>
            {lines.length > shown.length && (
                <Line>
                    <Button
                        label={`Show more (${lines.length - shown.length} left)`}
                        onClick={() => setLimit(shown.length + PAGE)}
                    />
                </Line>
            )}
        </EditingTab>
    );
}
