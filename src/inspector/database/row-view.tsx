import { Button } from "@babylonjs/inspector";
import { DeleteRegular, PlayRegular } from "@fluentui/react-icons";
import { useEffect, useRef, type ReactElement } from "react";

import type { IFoleyRecipe } from "../../core/recipe.js";
import type { IFoleyClip, IFoleyRow } from "../../database/format.js";
import { KEYS } from "../../database/tables.js";
import { capitalise, countOf, titleOf } from "../words.js";
import { ClipView } from "./clip-view.js";
import type { IDroppedFile } from "./dropped-files.js";
import { Effects } from "./effects-view.js";
import { SliderField, SwitchField, TextField, useView } from "./fields.js";
import { DropZone, Upload } from "./file-inputs.js";
import { Fold, Group, Line, Note } from "./parts.js";
import { RowNotes } from "./row-notes.js";
import { patched, rowAt, summaryOf, type IRowPlace } from "./rows.js";
import type { INotice } from "./view-state.js";

interface ISectionProps {
    readonly place: IRowPlace;
    readonly row: IFoleyRow;
    set(changes: Partial<IFoleyRow>): void;
}

/** A built-in row shows, and edits, the user's row that is heard in its place. */
export function RowView({ place, written }: { place: IRowPlace; written: IFoleyRow }): ReactElement {
    const view = useView();
    const { editor, workspace } = view;
    const { database, list, id } = place;
    const effective = editor.effectivePlace(place);
    const row = effective === place ? written : rowAt(effective)!;
    const isBuiltIn = editor.isBuiltIn(database);
    const title = list === "sounds" ? id : titleOf(row);
    const top = useRef<HTMLDivElement>(null);
    useEffect(() => {
        const { wanted } = view;
        if (wanted?.database === database && wanted.list === list && wanted.id === id) {
            view.wanted = null;
            top.current?.scrollIntoView({ block: "start" });
        }
    });

    const set = (changes: Partial<IFoleyRow>): void => {
        const changed = editor.changeRow(place, (current) => patched(current, changes));
        if (changed.id !== id) {
            view.reveal(changed);
        }
    };
    const takeAsync = async (files: IDroppedFile[]): Promise<INotice> => {
        const [changed, clips] = await editor.dropOnRowAsync(place, files);
        view.setOpen(true, database, list, id);
        view.play(changed, clips[0]);
        return {
            intent: "success",
            message: `Added ${countOf(clips.length, "clip")} to ${title}. Export to keep the audio.`,
        };
    };
    const section = { place: effective, row, set };
    return (
        <DropZone data-foley="row" data-list={list} data-title={title} onFiles={takeAsync}>
            <div ref={top} />
            <Fold
                title={title}
                summary={summaryOf(row) + (effective === place ? "" : ` · in ${workspace.nameOf(effective.database)}`)}
                isOpen={view.isOpen(database, list, id) ?? false}
                onToggle={(isOpen) => view.setOpen(isOpen, database, list, id)}
                buttons={
                    <Button
                        appearance="subtle"
                        title="Play row"
                        icon={PlayRegular}
                        disabled={!row.clips?.length}
                        onClick={() => view.play(place)}
                    />
                }
            >
                <RowNotes place={effective} isBuiltIn={isBuiltIn} />
                <Group title="Sound" startsOpen buttons={<Upload onFiles={takeAsync} />}>
                    <Sound {...section} />
                </Group>
                {list !== "sounds" && <Effects row={row} set={set} />}
                {list !== "sounds" && !isBuiltIn && (
                    <Group title="Plays for" summary={title}>
                        {KEYS.map((key) => (
                            <TextField
                                key={key}
                                label={capitalise(key)}
                                placeholder="any"
                                value={row[key]}
                                onChange={(name) => set({ [key]: name })}
                            />
                        ))}
                        <SwitchField
                            label="Overlay"
                            hint="Plays on top of the row that wins."
                            value={row.overlay}
                            onChange={(overlay) => set({ overlay })}
                        />
                    </Group>
                )}
                {!isBuiltIn && (
                    <Line>
                        <Button
                            label="Delete row"
                            icon={DeleteRegular}
                            onClick={() => view.attempt(() => editor.deleteRow(place))}
                        />
                    </Line>
                )}
            </Fold>
        </DropZone>
    );
}

function Sound({ place, row, set }: ISectionProps): ReactElement {
    const view = useView();
    const { database, list } = place;
    const clips = row.clips ?? [];
    const onRelease = (): void => view.play(place);
    const setClip = (at: number, clip: string | IFoleyClip | null): void => {
        const next = clips.flatMap((other, index) => (index === at ? (clip ?? []) : [other]));
        if (next.length === 0 && view.editor.isBuiltIn(database)) {
            throw new Error("A built-in row keeps its last clip. Switch on Silent, or drop a recording on it.");
        }
        set({ clips: next });
    };
    const model = (list === "sounds" ? "hit" : list.slice(0, -1)) as IFoleyRecipe["model"];
    return (
        <>
            <SliderField
                label="Volume"
                hint="Linear gain. Type 0.8 to 1 for a range."
                value={row.volume}
                byDefault={1}
                max={2}
                onChange={(volume) => set({ volume })}
                onRelease={onRelease}
            />
            <SliderField
                label="Pitch"
                hint="Playback rate. Type 0.9 to 1.1 for a range."
                value={row.pitch}
                byDefault={1}
                min={0.25}
                max={4}
                onChange={(pitch) => set({ pitch })}
                onRelease={onRelease}
            />
            {list !== "sounds" && (
                <SwitchField label="Silent" value={row.silent} onChange={(silent) => set({ silent })} />
            )}
            {clips.map((written, at) => (
                <ClipView
                    key={at}
                    {...{ database, list, written }}
                    onChange={(clip) => setClip(at, clip)}
                    onPlay={() => view.play(place, rowAt(view.editor.effectivePlace(place))?.clips?.[at])}
                />
            ))}
            <Group title="More">
                <SwitchField
                    label="In order"
                    hint="Plays the clips in turn, not at random."
                    value={row.pick === "in-order"}
                    onChange={(isOn) => set({ pick: isOn ? "in-order" : undefined })}
                />
                {list === "steps" && (
                    <SwitchField
                        label="Loop"
                        hint="Plays as one loop for a walker in loop mode."
                        value={row.loop}
                        onChange={(loop) => set({ loop })}
                    />
                )}
                <TextField
                    label="Attenuation"
                    placeholder="as for its kind"
                    value={row.attenuation}
                    onChange={(attenuation) => set({ attenuation })}
                />
                <TextField
                    label="Concurrency"
                    placeholder="as for its kind"
                    value={row.concurrency}
                    onChange={(concurrency) => set({ concurrency })}
                />
                <Line>
                    <Button
                        label="Add a recipe"
                        onClick={() => view.attempt(() => set({ clips: [...clips, { synth: { model } }] }))}
                    />
                </Line>
            </Group>
            <Note>Drop audio files here. They replace recipes, and join other recordings.</Note>
        </>
    );
}
