import { Button } from "@babylonjs/inspector";
import { DeleteRegular, PlayRegular } from "@fluentui/react-icons";
import type { ReactElement } from "react";

import type { IFoleyRow } from "../../sound/database/format.js";
import { countOf, titleOf } from "../words.js";
import { Fields } from "./controls-view.js";
import { ROW_KEYS } from "./controls.js";
import type { IDroppedFile } from "./dropped-files.js";
import { Effects } from "./effects-view.js";
import { useView } from "./fields.js";
import { DropZone, Upload } from "./file-inputs.js";
import { Fold, Group, Line, Note } from "./parts.js";
import { RowNotes } from "./row-notes.js";
import { patched, rowAt, summaryOf, type IRowPlace } from "./rows.js";
import { ScrollTarget } from "./scroll-target.js";
import { LiftView, SoundView } from "./sound-view.js";
import type { INotice } from "./view-state.js";

/** A built-in row shows, and edits, the user's row that is heard in its place. */
export function RowView({ place, written }: { place: IRowPlace; written: IFoleyRow }): ReactElement {
    const view = useView();
    const { editor } = view;
    const { database, list, id } = place;
    const effective = editor.effectivePlace(place);
    const row = effective === place ? written : rowAt(effective)!;
    const isBuiltIn = editor.isBuiltIn(database);
    const title = list === "sounds" ? id : titleOf(row);

    const set = (changes: Partial<IFoleyRow>): void => {
        const changed = editor.changeRow(place, (current) => patched(current, changes));
        if (changed.id !== id) {
            view.reveal(changed);
        }
    };
    const takeAsync = async (files: IDroppedFile[]): Promise<INotice> => {
        const [changed, clips] = await editor.dropOnRowAsync(place, files);
        view.setOpen(true, database, list, id);
        view.play(changed, { clipIndex: -clips.length });
        return {
            intent: "success",
            message: `Added ${countOf(clips.length, "clip")} to ${title}. Export to keep the audio.`,
        };
    };
    const section = { place: effective, row, set };
    return (
        <DropZone data-foley="row" data-list={list} data-title={title} onFiles={takeAsync}>
            <ScrollTarget {...place} />
            <Fold
                title={title}
                summary={summaryOf(row) + (effective === place ? "" : ` · in ${editor.nameOf(effective.database)}`)}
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
                    <SoundView {...section} />
                    <Note>Drop audio files here. They replace recipes, and join other recordings.</Note>
                </Group>
                {list === "steps" && <LiftView {...section} />}
                {list !== "sounds" && <Effects row={row} set={set} />}
                {list !== "sounds" && !isBuiltIn && (
                    <Group title="Plays for" summary={title}>
                        <Fields controls={ROW_KEYS} value={row} set={set} />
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
