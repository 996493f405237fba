import type { IFoleyVoice } from "../../voices/voice.js";
import { playSound } from "../../cues/named-sounds.js";
import type { FoleyDatabase } from "../../database/database.js";
import type { IFoleyClip, IFoleyClipSet } from "../../database/format.js";
import type { SceneFoley } from "../../foley.js";
import { isSteady, type RowList } from "./rows.js";

const STEADY_MILLISECONDS = 1500;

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
        const { banks, cues, mixer } = this.foley;
        const sound = banks.project.asSound(database, only ? { ...row, clips: [only] } : row);
        const use = isSteady(list) ? "loop" : "whole";
        const sources = sound.set.choices.map((choice) => sound.sourceOf(choice, use));
        const { turn } = this;
        while (turn === this.turn && sources.some((source) => source?.status === "loading")) {
            await new Promise((resolve) => setTimeout(resolve, 10));
        }
        if (turn === this.turn) {
            this.voice = playSound(sound, cues.sparePicker, mixer, { loop: isSteady(list) });
            this.timer = isSteady(list) ? setTimeout(() => this.stop(), STEADY_MILLISECONDS) : undefined;
        }
    }

    stop(): void {
        this.turn++;
        clearTimeout(this.timer);
        this.voice?.stop();
    }
}
