import { delayAsync } from "../core/delay.js";
import { Random, seedFrom } from "../core/random.js";
import { playSound } from "../sound/cues/named-sounds.js";
import { Picker } from "../sound/cues/picker.js";
import type { FoleyDatabase } from "../sound/database/database.js";
import type { IFoleyClipSet } from "../sound/database/format.js";
import type { SceneFoley } from "../foley.js";
import type { IFoleyVoice } from "../sound/voices/voice.js";

const LOOP_MILLISECONDS = 1500;

/** Plays one set of clips at a time, apart from the game's sounds: it shares neither their draws nor their groups. */
export class Audition {
    private readonly picker = new Picker(new Random(seedFrom("auditions")));
    private voice: IFoleyVoice | undefined;
    /** Grows with each stop, so that an audition that is still loading gives up. */
    private turn = 0;
    private timer: ReturnType<typeof setTimeout> | undefined;

    constructor(private readonly foley: SceneFoley) {}

    /** Readies recordings first: they are cut differently for an audition than for a step. */
    async playAsync(database: FoleyDatabase, set: IFoleyClipSet, isLoop: boolean): Promise<string | null> {
        this.stop();
        const { banks, mixer } = this.foley.sound;
        const sound = banks.project.asSound(database, { ...set, concurrency: undefined });
        const sources = sound.set.choices.map((choice) => sound.sourceOf(choice, isLoop ? "loop" : "whole"));
        const { turn } = this;
        while (turn === this.turn && sources.some((source) => source?.status === "loading")) {
            await delayAsync(10);
        }
        if (turn !== this.turn) {
            return null;
        }
        this.voice = playSound(sound, this.picker, mixer, { loop: isLoop });
        this.timer = isLoop ? setTimeout(() => this.stop(), LOOP_MILLISECONDS) : undefined;
        return this.explainSilence(this.voice, sound.rules.category);
    }

    stop(): void {
        this.turn++;
        clearTimeout(this.timer);
        this.voice?.stop();
    }

    private explainSilence(voice: IFoleyVoice, categoryName: string): string | null {
        const { mixer, controls } = this.foley.sound;
        const category = this.foley.category(categoryName);
        const causes: [holds: boolean | undefined, reason: string][] = [
            [!mixer, "There is no Web Audio here."],
            [!voice.clip, "None of its clips can play: they failed to load, or have no weight."],
            [controls.paused, "The game has paused Foley."],
            [category.paused, `The category "${categoryName}" is paused: see the Voices tab.`],
            [mixer?.muted.has("sound"), "It plays as a named sound, which Mute or Solo silences in the Voices tab."],
            [controls.volume === 0, "Foley's volume is 0."],
            [category.volume === 0, `The volume of the category "${categoryName}" is 0: see the Voices tab.`],
            [voice.volume === 0, "Its volume is 0."],
        ];
        return causes.find(([holds]) => holds)?.[1] ?? null;
    }
}
