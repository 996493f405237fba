import { tokens } from "@fluentui/react-components";
import { useEffect, useState, type ReactElement } from "react";

import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyClip } from "../../sound/database/format.js";
import type { IWaveform } from "../../diagnostics/snapshots.js";
import { useView } from "./fields.js";
import { Note } from "./parts.js";
import { isSteady, type RowList } from "./rows.js";

const COLUMNS = 150;
const RETRY_MILLISECONDS = 120;

export interface IWaveformProps {
    readonly database: FoleyDatabase;
    readonly list: RowList;
    readonly written: string | IFoleyClip;
}

export function Waveform({ database, list, written }: IWaveformProps): ReactElement {
    const { diagnostics } = useView();
    const [outline, setOutline] = useState<IWaveform | "loading" | "failed">("loading");
    const text = JSON.stringify(written);
    useEffect(() => {
        const use = isSteady(list) ? "texture" : list === "sounds" ? "whole" : "attack";
        // The wait also spares the synthesiser each value that a slider passes through.
        const timer = setInterval(() => {
            const next = diagnostics.waveformOf(database, JSON.parse(text) as string | IFoleyClip, use, COLUMNS);
            if (next !== "loading") {
                clearInterval(timer);
                setOutline(next);
            }
        }, RETRY_MILLISECONDS);
        return () => clearInterval(timer);
    }, [diagnostics, database, list, text]);
    if (typeof outline === "string") {
        return <Note>{outline === "loading" ? "Loading…" : "This clip cannot be played: check its path."}</Note>;
    }
    const bars = outline.peaks.map((peak, at) => `M${at + 0.5} ${-peak - 0.03}V${peak + 0.03}`).join("");
    return (
        <div style={{ display: "flex", alignItems: "center", paddingLeft: 22 }}>
            <svg
                role="img"
                aria-label="Waveform"
                viewBox={`0 -1 ${COLUMNS} 2`}
                preserveAspectRatio="none"
                style={{ flex: 1, minWidth: 0, height: 24 }}
            >
                <path d={bars} stroke={tokens.colorBrandForeground1} />
            </svg>
            <Note>{outline.seconds.toFixed(2)} s</Note>
        </div>
    );
}
