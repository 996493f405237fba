import { tokens } from "@fluentui/react-components";
import { useEffect, useState, type ReactElement } from "react";

import { compileClips } from "../../database/clip-sets.js";
import type { FoleyDatabase } from "../../database/database.js";
import type { IFoleyClip } from "../../database/format.js";
import type { SceneFoley } from "../../foley.js";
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
    const { foley } = useView().workspace;
    const [outline, setOutline] = useState<ReturnType<typeof outlineOf>>("loading");
    const text = JSON.stringify(written);
    useEffect(() => {
        // The wait also spares the synthesiser each value that a slider passes through.
        const timer = setInterval(() => {
            const next = outlineOf(foley, database, list, JSON.parse(text) as string | IFoleyClip);
            if (next !== "loading") {
                clearInterval(timer);
                setOutline(next);
            }
        }, RETRY_MILLISECONDS);
        return () => clearInterval(timer);
    }, [foley, database, list, text]);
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

interface IOutline {
    /** The peak of each column, over the highest. */
    readonly peaks: readonly number[];
    readonly seconds: number;
}

/** The waveform of a clip's first take, as its list plays it. */
function outlineOf(
    foley: SceneFoley,
    database: FoleyDatabase,
    list: RowList,
    written: string | IFoleyClip,
): IOutline | "loading" | "failed" {
    const set = compileClips(database, { clips: [written] });
    const use = isSteady(list) ? "texture" : list === "sounds" ? "whole" : "attack";
    const source = foley.clips?.sourceOf(set.database, set.clips[0], use);
    const take = source?.take(0);
    if (!take) {
        return source && source.status !== "failed" ? "loading" : "failed";
    }
    const samples = take.buffer.getChannelData(0);
    const peaks = new Array<number>(COLUMNS).fill(0);
    samples.forEach((sample, at) => {
        const column = Math.floor((at * COLUMNS) / samples.length);
        peaks[column] = Math.max(peaks[column], Math.abs(sample));
    });
    const highest = Math.max(...peaks) || 1;
    return { peaks: peaks.map((peak) => peak / highest), seconds: take.seconds };
}
