import type { IFoleyVoice } from "../../audio/voice.js";
import { NO_CHANGES } from "../../cues/clip-library.js";
import { playSound } from "../../cues/named-sounds.js";
import type { FoleyDatabase } from "../../database/database.js";
import type { IFoleyClip, IFoleyClipSet } from "../../database/format.js";
import { clipSetOf } from "../../database/layers.js";
import type { SceneFoley } from "../../foley.js";
import type { RowList } from "./rows.js";

const STEADY_MILLISECONDS = 1500;

function isSteady(list: RowList): boolean {
    return list === "slides" || list === "rolls";
}

/** Plays one row or clip at a time, in the background, whatever its limits. */
export class Audition {
    private voice: IFoleyVoice | undefined;
    /** Grows with each stop, so that an audition that is still loading gives up. */
    private turn = 0;
    private timer: ReturnType<typeof setTimeout> | undefined;

    constructor(private readonly foley: SceneFoley) {}

    /** Readies recordings first: they are cut differently for an audition than for a step. */
    async playAsync(
        database: FoleyDatabase,
        list: RowList,
        row: IFoleyClipSet,
        only?: string | IFoleyClip,
    ): Promise<void> {
        this.stop();
        const { spareCaster, voicer, layers, library } = this.foley.stage;
        const set = clipSetOf(database, only ? { ...row, clips: [only] } : row);
        const use = isSteady(list) ? "loop" : "whole";
        const sources = set.clips.map((clip) => library?.sourceOf(set, clip, use, NO_CHANGES));
        const { turn } = this;
        while (turn === this.turn && sources.some((source) => source?.status === "loading")) {
            await new Promise((resolve) => setTimeout(resolve, 10));
        }
        if (turn === this.turn) {
            this.voice = playSound(spareCaster, voicer, layers.project, set, { loop: isSteady(list) });
            this.timer = isSteady(list) ? setTimeout(() => this.stop(), STEADY_MILLISECONDS) : undefined;
        }
    }

    stop(): void {
        this.turn++;
        clearTimeout(this.timer);
        this.voice?.stop();
    }
}

export interface IOutline {
    /** The peak of each column, over the highest. */
    readonly peaks: readonly number[];
    readonly seconds: number;
}

/** The waveform of a clip's first take, as its list plays it. */
export function outlineOf(
    foley: SceneFoley,
    database: FoleyDatabase,
    list: RowList,
    written: string | IFoleyClip,
    columns: number,
): IOutline | "loading" | "failed" {
    const set = clipSetOf(database, { clips: [written] });
    const use = isSteady(list) ? "texture" : list === "sounds" ? "whole" : "attack";
    const source = foley.stage.library?.sourceOf(set, set.clips[0], use, NO_CHANGES);
    const take = source?.take(0);
    if (!take) {
        return source && source.status !== "failed" ? "loading" : "failed";
    }
    const samples = take.buffer.getChannelData(0);
    const peaks = new Array<number>(columns).fill(0);
    samples.forEach((sample, at) => {
        const column = Math.floor((at * columns) / samples.length);
        peaks[column] = Math.max(peaks[column], Math.abs(sample));
    });
    const highest = Math.max(...peaks) || 1;
    return { peaks: peaks.map((peak) => peak / highest), seconds: take.seconds };
}
