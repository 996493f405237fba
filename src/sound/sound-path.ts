import type { IFeature } from "../core/feature.js";
import type { Remix } from "../core/mix-rules.js";
import { Random, seedFrom } from "../core/random.js";
import type { ITouchOwner } from "../core/touch.js";
import type { IEffectsSink } from "./cues/effects-sink.js";
import { ClipLibrary } from "./clips/library.js";
import { Cues } from "./cues/cues.js";
import { checkPlayOptions, type IFoleyPlayOptions, playSound } from "./cues/named-sounds.js";
import { playNode } from "./cues/node-sounds.js";
import { Preloader } from "./cues/preloader.js";
import type { Publisher } from "./cues/publisher.js";
import type { Banks } from "./database/banks.js";
import { createBuiltInDatabase } from "./database/built-in.js";
import type { FoleyDatabase } from "./database/database.js";
import type { Output } from "./output/output.js";
import type { Listeners } from "./space/listeners.js";
import { Controls } from "./voices/controls.js";
import { Mixer } from "./voices/mixer.js";
import type { IFoleyVoice } from "./voices/voice.js";

export interface ISoundContext {
    readonly databases: readonly FoleyDatabase[];
    /** Null without audio, as on a server. */
    readonly output: Output | null;
    readonly listeners: Listeners;
    readonly publisher: Publisher;
    readonly effects: IEffectsSink;
    /** The behaviors that bring databases of their own. */
    owners(): ITouchOwner[];
}

/** Those of `IFoleyOptions`. */
export interface ISoundOptions {
    builtInSounds?: boolean;
    maxVoices?: number;
    seed?: number;
    resolveUrl?: (path: string) => string;
}

/** Touches in, events and audio out. */
export class SoundPath implements IFeature {
    readonly controls: Controls;
    /** Both null without audio. */
    readonly clips: ClipLibrary | null;
    readonly mixer: Mixer | null;
    readonly preloader: Preloader;
    readonly banks: Banks;
    readonly cues: Cues;
    private isDisposed = false;

    constructor(
        private readonly context: ISoundContext,
        { builtInSounds = true, maxVoices = 32, seed = 1, resolveUrl }: ISoundOptions,
    ) {
        const { databases, output, listeners, publisher, effects } = context;
        const reportError = publisher.reportOnce;
        const builtIn = builtInSounds ? createBuiltInDatabase() : null;
        const grains = new Random(seedFrom(`${seed} grains`));
        this.controls = new Controls(reportError);
        this.clips =
            output && new ClipLibrary(output.context, { isOffline: output.isOffline, resolveUrl, reportError });
        this.mixer = output && new Mixer(output, listeners, this.controls, grains, maxVoices);
        this.preloader = new Preloader(databases, builtIn, this.clips, publisher);
        this.banks = this.preloader.banks;
        this.cues = new Cues(this.banks, this.mixer, effects, publisher, seed);
    }

    /** Plays an entry of `sounds`, from the owner's layers and the project's. */
    play(name: string, options: IFoleyPlayOptions, owner?: ITouchOwner, remix?: Remix): IFoleyVoice {
        checkPlayOptions("play", options);
        const row = this.banks.of(owner).sound(name);
        if (!row) {
            this.context.publisher.reportOnce(new Error(`No database has "${name}" under "sounds".`));
        }
        return playSound(row, this.cues.sparePicker, this.isDisposed ? null : this.mixer, options, remix);
    }

    playNode(source: AudioNode, options: IFoleyPlayOptions): IFoleyVoice {
        checkPlayOptions("playNode", options);
        return playNode(source, this.banks.project.soundRules(), this.isDisposed ? null : this.mixer, options);
    }

    /** The linear gain of a category and the master together; 0 while either is paused, and once disposed. */
    faderOf(category: string): number {
        return this.isDisposed ? 0 : this.controls.gainOf(category);
    }

    prepareAsync(): Promise<void> {
        return this.preloader.whenReadyAsync(this.context.owners());
    }

    beforeFrame(seconds: number): void {
        this.context.publisher.forgetEarlyErrors();
        this.cues.time += seconds;
        if (this.mixer) {
            this.mixer.output.sceneTime = this.cues.time;
        }
        this.preloader.catchUp(this.context.owners());
    }

    afterFrame(seconds: number): void {
        try {
            this.cues.endFrame(seconds);
        } finally {
            // Voices that already sound must go on following the listener.
            this.mixer?.update(this.cues.time);
            this.clips?.endFrame(seconds);
        }
    }

    dispose(): void {
        this.isDisposed = true;
        // Before the loops stop, so that whatever their observers ask for stays silent.
        this.mixer?.dispose();
        this.cues.stopLoops();
        this.preloader.dispose();
        this.clips?.dispose();
    }
}
