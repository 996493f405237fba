import { Button, StringDropdownPropertyLine } from "@babylonjs/inspector";
import { Checkbox, makeStyles, tokens } from "@fluentui/react-components";
import { useEffect, useRef, useState, type ReactElement } from "react";

import { TABLES } from "../../sound/database/tables.js";
import { clipOf } from "../../sound/database/written-clips.js";
import { capitalise, countOf, titleOf } from "../words.js";
import { useView } from "./fields.js";
import type { IFoleyRecordingRow } from "./file-names.js";
import type { LayerDrop } from "./layer-drop.js";
import { Line, Note } from "./parts.js";
import type { IRowEffect } from "./row-effect.js";
import type { RowList } from "./rows.js";
import type { INotice } from "./view-state.js";

const LIST_OPTIONS = ["sounds", ...TABLES].map((value) => ({ label: capitalise(value), value }));

const useStyles = makeStyles({
    frame: { margin: "4px", border: `1px solid ${tokens.colorBrandStroke1}`, borderRadius: tokens.borderRadiusMedium },
    rows: { maxHeight: "50vh", overflowY: "auto", overflowWrap: "anywhere" },
    detail: { display: "block", color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
});

/** The rows that a drop would make and what they would hide, to be accepted or cancelled. */
export function DropPreview({ drop, onClose }: { drop: LayerDrop; onClose(): void }): ReactElement {
    const view = useView();
    const styles = useStyles();
    const frame = useRef<HTMLDivElement>(null);
    const [isAdding, setAdding] = useState(false);
    useEffect(() => void frame.current?.scrollIntoView({ block: "nearest" }), [drop]);
    const { rows, chosen, undecodable } = drop;
    const effects = drop.effects();

    const toggle = (made: IFoleyRecordingRow): void =>
        view.attempt(() => void (chosen.delete(made) || chosen.add(made)));
    const addAsync = async (): Promise<INotice> => {
        setAdding(true);
        view.setOpen(true, await drop.applyAsync().finally(() => setAdding(false)));
        onClose();
        const clips = countOf([...chosen].flatMap(({ row }) => row.clips!).length, "clip");
        return {
            intent: "success",
            message: `${clips} went into ${countOf(chosen.size, "row")}. Export to keep the audio.`,
        };
    };
    // What needs a decision comes first.
    const order = [...rows.keys()].sort((a, b) => Number(isForAnySurface(rows[b])) - Number(isForAnySurface(rows[a])));
    return (
        <div ref={frame} className={styles.frame} data-foley="drop-preview">
            <Note>These files would make {countOf(rows.length, "row")}. Nothing has changed yet.</Note>
            {drop.needsKind && (
                <div data-foley="drop-kind" style={{ padding: "0 6px" }}>
                    <StringDropdownPropertyLine
                        label="Take files as"
                        description="For the files whose names and folders give no kind."
                        options={LIST_OPTIONS}
                        value={drop.usualList}
                        onChange={(list) => view.attempt(() => drop.sortInto(list as RowList))}
                    />
                </div>
            )}
            <div className={styles.rows}>
                {order.map((at) => {
                    const made = rows[at];
                    const title = `${capitalise(made.list)}: ${made.name ?? titleOf(made.row)}`;
                    const isWarning = isForAnySurface(made) || !effects[at].isHeard;
                    const color = isWarning ? tokens.colorStatusWarningForeground1 : undefined;
                    return (
                        <div key={at} data-foley="drop-row" data-title={title}>
                            <Checkbox
                                checked={chosen.has(made)}
                                disabled={isAdding}
                                onChange={() => toggle(made)}
                                label={
                                    <>
                                        {title}
                                        <span className={styles.detail}>{describeClips(made)}</span>
                                        <span className={styles.detail} style={{ color }}>
                                            {describeEffect(made, effects[at])}
                                        </span>
                                    </>
                                }
                            />
                        </div>
                    );
                })}
                {undecodable.length > 0 && <Note>Left out, as they do not decode: {undecodable.join(", ")}.</Note>}
            </div>
            <Line>
                <Button
                    appearance="primary"
                    label={`Add ${countOf(chosen.size, "row")}`}
                    disabled={isAdding || chosen.size === 0}
                    onClick={() => view.attempt(addAsync)}
                />
                <Button label="Cancel" disabled={isAdding} onClick={onClose} />
            </Line>
        </div>
    );
}

function isForAnySurface({ list, row }: IFoleyRecordingRow): boolean {
    return list !== "sounds" && !row.surface;
}

function describeClips({ row }: IFoleyRecordingRow): string {
    const clips = row.clips!.map(clipOf);
    const sliced = clips.filter(({ slice }) => slice).length;
    const first = clips[0].url!.split("/").at(-1);
    return `${first}${clips.length > 1 ? ` and ${clips.length - 1} more` : ""}${sliced > 0 ? ` (${sliced} sliced)` : ""}`;
}

function describeEffect(made: IFoleyRecordingRow, { joins, hides, hidesInPart, isHeard }: IRowEffect): string {
    const titles = hides.map(titleOf).join(", ");
    const hidden = made.name ? "the sound by that name" : `${countOf(hides.length, "row")}: ${titles}`;
    return [
        isForAnySurface(made) && "Names no surface, so it plays for all.",
        joins && "Joins the layer's row, in place of any recipes.",
        hides.length > 0 && `Hides ${hidden}.`,
        hidesInPart.length > 0 && `Takes some events from: ${hidesInPart.map(titleOf).join(", ")}.`,
        !isHeard && "Would not be heard: an earlier layer has a row for it.",
    ]
        .filter(Boolean)
        .join(" ");
}
