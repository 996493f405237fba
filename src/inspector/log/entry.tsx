import { makeStyles, mergeClasses, tokens } from "@fluentui/react-components";
import { memo, type ReactElement } from "react";

import { useListStyles } from "../list-styles.js";
import type { IEventRecord } from "../../diagnostics/snapshots.js";
import { summarise } from "./summary.js";

const useStyles = makeStyles({
    entry: {
        display: "block",
        width: "100%",
        border: "none",
        borderBottom: `1px solid ${tokens.colorNeutralStroke3}`,
        backgroundColor: "transparent",
        color: "inherit",
        fontFamily: "inherit",
        textAlign: "left",
        cursor: "pointer",
        // Entries that are scrolled out of sight are not laid out: a pile replaces them all at each look.
        contentVisibility: "auto",
        containIntrinsicHeight: "auto 48px",
        ":hover": { backgroundColor: tokens.colorNeutralBackground1Hover },
    },
    selected: { backgroundColor: tokens.colorBrandBackground2, boxShadow: `inset 3px 0 ${tokens.colorBrandStroke1}` },
});

interface IEntryProps {
    readonly record: IEventRecord;
    readonly isSelected: boolean;
    onSelect(record: IEventRecord): void;
}

export const Entry = memo(function Entry({ record, isSelected, onSelect }: IEntryProps): ReactElement {
    const [list, styles] = [useListStyles(), useStyles()];
    const { what, nodes, surfaces, speed, clip, volume, outcome } = summarise(record);
    const tone = outcome === "played" ? list.good : outcome === "stopped" ? list.faint : list.warning;
    return (
        <button
            data-foley="log-entry"
            data-kind={record.event.kind}
            aria-pressed={isSelected}
            className={mergeClasses(list.block, styles.entry, isSelected && styles.selected)}
            // The list may move on between the press and the release.
            onPointerDown={({ pointerType }) => pointerType === "mouse" && onSelect(record)}
            onClick={() => onSelect(record)}
        >
            <span className={list.line}>
                <span className={list.grow} title={nodes}>
                    <span className={list.strong}>{what}</span> {nodes}
                </span>
                <span className={mergeClasses(list.figure, tone)}>{outcome}</span>
            </span>
            <span className={mergeClasses(list.line, list.faint)}>
                <span className={list.grow} title={surfaces}>
                    {surfaces}
                </span>
                <span className={list.figure}>{speed}</span>
            </span>
            {volume && (
                <span className={mergeClasses(list.line, list.faint)}>
                    <span className={list.grow} title={clip}>
                        {clip}
                    </span>
                    <span className={list.figure}>volume {volume}</span>
                </span>
            )}
        </button>
    );
});
