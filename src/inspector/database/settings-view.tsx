import { Button } from "@babylonjs/inspector";
import { DeleteRegular } from "@fluentui/react-icons";
import type { ReactElement } from "react";

import { foldName } from "../../core/names.js";
import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyStrikerSettings, IFoleySurfaceSettings } from "../../sound/database/format.js";
import { layerOf } from "../../sound/database/layer.js";
import { Fields } from "./controls-view.js";
import { FALLBACK, recipeControls, SETTINGS, type Controls } from "./controls.js";
import type { SettingsSection } from "./editor.js";
import { useView } from "./fields.js";
import { DropZone } from "./file-inputs.js";
import { Fold, Group, Line, Note } from "./parts.js";
import { patched } from "./rows.js";
import { ScrollTarget } from "./scroll-target.js";
import { dropOnSurfaceAsync } from "./surface-drop.js";

type Settings = IFoleySurfaceSettings & IFoleyStrikerSettings;

/** One entry of a section. A built-in one shows what the project's layers make of it. */
export function SettingsView(props: { database: FoleyDatabase; section: SettingsSection; name: string }): ReactElement {
    const { database, section, name } = props;
    const view = useView();
    const { editor } = view;
    const isBuiltIn = editor.isBuiltIn(database);
    const mergedOf = (layers: readonly FoleyDatabase[]): Settings =>
        Object.assign(
            {},
            ...layers.map((layer) => layerOf(layer).sections[section].get(foldName(name))).reverse(),
        ) as Settings;
    const stack = editor.projectLayers;
    const settings = mergedOf(isBuiltIn ? stack : [database]);
    const set = (changes: Settings | null): void => editor.changeSettings(database, section, name, changes);
    const namesKey = section !== "attenuations" && section !== "concurrencies";
    // An attenuation or a concurrency is taken whole from one layer.
    const inherited = mergedOf(namesKey ? stack.slice(isBuiltIn ? -1 : stack.indexOf(database) + 1) : []);
    const synth = settings.synth ?? inherited.synth ?? {};
    const volume = settings.volume !== undefined && `volume ${[settings.volume].flat().join("–")}`;
    const summary = [...(settings.tags ?? []), volume, settings.fallback && "fallback"];
    const body = (
        <div data-foley="settings" data-title={name}>
            <ScrollTarget database={database} list={section} id={name} />
            <Fold
                title={name}
                summary={summary.filter(Boolean).join(" · ")}
                isOpen={view.isOpen(database, section, name) ?? false}
                onToggle={(isOpen) => view.setOpen(isOpen, database, section, name)}
            >
                <Fields
                    controls={SETTINGS[section] as Controls<Settings>}
                    value={settings}
                    inherited={inherited}
                    set={set}
                />
                {namesKey && !isBuiltIn && <Fields<Settings> controls={FALLBACK} value={settings} set={set} />}
                {namesKey && section !== "surfaces" && (
                    <Group title="Recipe changes" summary={Object.keys(synth).join(" · ") || "none"}>
                        <Note>A filled field replaces that of every recipe that plays for this name.</Note>
                        <Fields
                            controls={recipeControls()}
                            value={synth}
                            set={(changes) => set({ synth: patched(synth, changes) })}
                        />
                    </Group>
                )}
                {!isBuiltIn && (
                    <Line>
                        <Button label="Delete" icon={DeleteRegular} onClick={() => view.attempt(() => set(null))} />
                    </Line>
                )}
            </Fold>
        </div>
    );
    return section === "surfaces" ? (
        <DropZone onFiles={(files) => dropOnSurfaceAsync(editor, database, name, files)}>{body}</DropZone>
    ) : (
        body
    );
}
