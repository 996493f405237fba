import { Button } from "@babylonjs/inspector";
import { DeleteRegular } from "@fluentui/react-icons";
import type { ReactElement } from "react";

import { foldName } from "../../core/names.js";
import { DEFAULT_HARDNESS, DEFAULT_ROUGHNESS } from "../../core/response.js";
import type { FoleyDatabase } from "../../database/database.js";
import type { IFoleyStrikerSettings, IFoleySurfaceSettings } from "../../database/format.js";
import { layerOf } from "../../database/layer.js";
import type { SettingsSection } from "./editor.js";
import { NamesField, NumbersField, SliderField, SwitchField, useView } from "./fields.js";
import { Group, Line } from "./parts.js";

type Settings = IFoleySurfaceSettings & IFoleyStrikerSettings;
type ByBand = Settings["absorption"];

/** A surface, or the volume adjustment of a state, a condition or a striker. */
export function SettingsView({
    database,
    section,
    name,
}: {
    database: FoleyDatabase;
    section: SettingsSection;
    name: string;
}): ReactElement {
    const view = useView();
    const { editor } = view;
    const isBuiltIn = editor.isBuiltIn(database);
    const settingsIn = (layer?: FoleyDatabase | null): Settings | undefined =>
        layer ? (layerOf(layer).sections[section].get(foldName(name)) as Settings) : undefined;
    const settings: Settings = { ...settingsIn(database), ...(isBuiltIn ? settingsIn(editor.userLayer) : {}) };
    const inherited = settingsIn(editor.diagnostics.builtIn) ?? {};
    const set = (changes: Settings | null): void => editor.changeSettings(database, section, name, changes);
    const isSurface = section === "surfaces";
    const summary = isSurface
        ? settings.tags?.join(" · ")
        : settings.volume !== undefined && `volume ${[settings.volume].flat().join("–")}`;
    return (
        <div data-foley="settings" data-title={name}>
            <Group title={name} summary={[summary, settings.fallback && "fallback"].filter(Boolean).join(" · ")}>
                {!isSurface && (
                    <SliderField
                        label="Volume"
                        hint="Linear gain on every event with this name."
                        value={settings.volume}
                        byDefault={[inherited.volume ?? 1].flat().at(-1)!}
                        max={2}
                        onChange={(volume) => set({ volume })}
                    />
                )}
                {(isSurface || section === "strikers") && (
                    <SliderField
                        label="Hardness"
                        value={settings.hardness}
                        byDefault={inherited.hardness ?? DEFAULT_HARDNESS}
                        max={1}
                        onChange={(hardness) => set({ hardness })}
                    />
                )}
                {isSurface && (
                    <>
                        <SliderField
                            label="Roughness"
                            hint="The grain of slides and rolls on it."
                            value={settings.roughness}
                            byDefault={inherited.roughness ?? DEFAULT_ROUGHNESS}
                            max={1}
                            onChange={(roughness) => set({ roughness })}
                        />
                        <BandsField
                            label="Absorption"
                            hint="With acoustics, 0 to 1: the share of a sound that it absorbs."
                            value={settings.absorption}
                            inherited={inherited.absorption}
                            onChange={(absorption) => set({ absorption })}
                        />
                        <BandsField
                            label="Transmission loss"
                            hint="With acoustics: the decibels that a wall of it takes."
                            value={settings.transmissionLoss}
                            inherited={inherited.transmissionLoss}
                            onChange={(transmissionLoss) => set({ transmissionLoss })}
                        />
                        <NamesField
                            label="Matches"
                            hint="Words in the names of materials and nodes that have this surface."
                            value={settings.match}
                            onChange={(match) => set({ match })}
                        />
                        <NamesField
                            label="Things"
                            hint="Things that are usually made of it, such as chair. They yield to any match."
                            value={settings.things}
                            onChange={(things) => set({ things })}
                        />
                        <NamesField label="Tags" value={settings.tags} onChange={(tags) => set({ tags })} />
                    </>
                )}
                {!isBuiltIn && (
                    <>
                        <SwitchField
                            label="Fallback"
                            hint="Its steps serve when no other row of this layer does."
                            value={settings.fallback}
                            onChange={(fallback) => set({ fallback })}
                        />
                        <Line>
                            <Button label="Delete" icon={DeleteRegular} onClick={() => view.attempt(() => set(null))} />
                        </Line>
                    </>
                )}
            </Group>
        </div>
    );
}

interface IBandsField {
    readonly label: string;
    readonly hint: string;
    readonly value: ByBand;
    readonly inherited: ByBand;
    onChange(value: ByBand): void;
}

function BandsField({ label, hint, value, inherited, onChange }: IBandsField): ReactElement {
    return (
        <NumbersField
            label={label}
            hint={`${hint} One number, or three for 250 Hz, 1 kHz and 4 kHz.`}
            placeholder={[inherited ?? "one number, or three"].flat().join(", ")}
            joint=", "
            value={value === undefined ? undefined : [value].flat()}
            onChange={(numbers) => onChange((numbers?.length === 1 ? numbers[0] : numbers) as ByBand)}
        />
    );
}
