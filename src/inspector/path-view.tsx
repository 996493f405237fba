import { mergeClasses } from "@fluentui/react-components";
import type { ReactElement, ReactNode } from "react";

import type { IPathSnapshot, IWallSnapshot } from "../diagnostics/snapshots.js";
import { useListStyles } from "./list-styles.js";
import { NodeLink } from "./node-link.js";
import { countOf } from "./words.js";
import type { Workspace } from "./workspace.js";

/** How a sound reaches the listener, what is in its way, and what that takes. */
export function PathView({ workspace, path }: { workspace: Workspace; path: IPathSnapshot }): ReactElement {
    const list = useListStyles();
    const { legs, length, walls, avoided, loss, doppler } = path;
    const isRound = legs.length > 1;
    const lossLine = (label: ReactNode, bands: readonly number[], key?: number): ReactElement => (
        <div key={key} className={list.line}>
            <span className={list.wrap}>{label}</span>
            <span className={list.figure} title="Taken at 250 Hz, 1 kHz and 4 kHz">
                {bands.map(Math.round).join(" / ")} dB
            </span>
        </div>
    );
    const wallLines = (verb: string, all: readonly IWallSnapshot[]): ReactElement[] =>
        all.map((wall, index) =>
            lossLine(
                <>
                    {verb} <NodeLink workspace={workspace} node={wall.node} /> ({wall.surface ?? "no surface"})
                </>,
                wall.loss,
                index,
            ),
        );
    const way = isRound ? `Round ${countOf(legs.length - 1, "corner")}, ${length.toFixed(1)} m` : "Straight";
    return (
        <div data-foley="path">
            {isRound || walls.length > 0 ? (
                <div className={list.warning}>{lossLine(way, loss)}</div>
            ) : (
                <div className={list.faint}>Nothing is in the way.</div>
            )}
            {wallLines("Through", walls)}
            <div className={list.faint}>{wallLines("Avoids", avoided)}</div>
            {Math.abs(doppler - 1) >= 0.005 && (
                <div className={mergeClasses(list.wrap, list.faint)}>Doppler: pitch × {doppler.toFixed(2)}</div>
            )}
        </div>
    );
}
