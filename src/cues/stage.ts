import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { Listeners } from "../acoustics/listeners.js";
import { Controls } from "../voices/controls.js";
import { Mixer } from "../voices/mixer.js";
import type { Output } from "../output/output.js";
import type { IFoleyVoice } from "../voices/voice.js";
import { Random, seedFrom } from "../core/random.js";
import type { ITouchOwner } from "../core/touch.js";
import { createBuiltInDatabase } from "../database/built-in.js";
import type { FoleyDatabase } from "../database/database.js";
import { findMisspellings } from "../database/misspellings.js";
import type { LayerStack } from "../database/layers.js";
import type { IEffectsGround } from "../effects/context.js";
import { Effects } from "../effects/effects.js";
import { Caster } from "./caster.js";
import { ClipLibrary } from "../clips/library.js";
import { Cues } from "./cues.js";
import { LayerSet } from "./layer-set.js";
import { playSound, type IFoleyPlayOptions } from "./named-sounds.js";
import { Publisher } from "./publisher.js";
import { Voicer } from "./cued-voices.js";

/** The options of `CreateFoleyAsync` that concern what comes after a touch. */
export interface IStageOptions {
    readonly builtInSounds?: boolean;
    readonly builtInEffects?: boolean;
    readonly listener?: Node;
    readonly listeners?: readonly Node[];
    readonly maxVoices?: number;
    readonly unitsPerMeter?: number;
    readonly resolveUrl?: (path: string) => string;
    readonly seed?: number;
}

/** Holds together all that comes after a touch: layers, clips, voices and events. The audio parts are null on a server. */
export class Stage {
    readonly publisher = new Publisher();
    readonly master = new Controls(this.publisher.reportOnce);
    readonly listeners: Listeners;
    readonly unitsPerMeter: number;
    readonly layers: LayerSet;
    readonly cues: Cues;
    readonly effects: Effects;
    readonly library: ClipLibrary | null;
    readonly mixer: Mixer | null;
    readonly voicer: Voicer | null;
    readonly spareCaster: Caster;
    /** Databases become layers in the order in which they were asked for, whichever arrives first. */
    private additions: Promise<unknown> = Promise.resolve();
    /** The revision at which each stack was last made ready. */
    private readonly readyRevisions = new WeakMap<LayerStack, number>();
    private isDisposed = false;

    constructor(
        scene: Scene,
        options: IStageOptions,
        databases: readonly FoleyDatabase[],
        output: Output | null,
        ground: IEffectsGround,
    ) {
        const { builtInSounds = true, maxVoices = 32, seed = 1 } = options;
        const unitsPerMeter = (this.unitsPerMeter = options.unitsPerMeter ?? 1);
        const { reportError, reportOnce } = this.publisher;
        const stream = (name: string): Random => new Random(seedFrom(`${seed} ${name}`));
        this.listeners = new Listeners(
            scene,
            options.listeners ?? (options.listener ? [options.listener] : []),
            unitsPerMeter,
        );
        this.layers = new LayerSet(databases, builtInSounds ? createBuiltInDatabase() : null, reportError);
        this.library =
            output &&
            new ClipLibrary(output.context, {
                isOffline: output.isOffline,
                resolveUrl: options.resolveUrl,
                reportError: reportOnce,
            });
        this.mixer = output && new Mixer(output, this.listeners, this.master, stream("grains"), maxVoices);
        this.voicer = this.mixer && new Voicer(this.mixer, reportOnce);
        this.spareCaster = new Caster(this.layers, this.library, stream("sounds"));
        const caster = new Caster(this.layers, this.library, stream("events"));
        const { builtInEffects = false } = options;
        this.effects = new Effects({ scene, ground, unitsPerMeter, builtInEffects, reportOnce });
        this.cues = new Cues(caster, this.spareCaster, this.voicer, this.publisher, this.effects);
    }

    addDatabaseAsync(loading: Promise<FoleyDatabase>): Promise<FoleyDatabase> {
        const prepared = loading.then(async (database) => {
            await this.library?.loadAsync(database);
            return database;
        });
        const added = Promise.all([prepared, this.additions]).then(([database]) => {
            this.layers.addFirst(database);
            return database;
        });
        this.additions = Promise.allSettled([added, this.additions]).then(() => undefined);
        return added;
    }

    async whenReadyAsync(owners: readonly ITouchOwner[]): Promise<void> {
        await this.additions;
        const stacks = await Promise.all(owners.map((owner) => this.layers.loadForAsync(owner)));
        this.layers.project.prepare();
        const databases = [this.layers.project, ...stacks].flatMap((stack) => stack.layers);
        await Promise.all(databases.map((database) => this.library?.loadAsync(database)));
    }

    play(name: string, options: IFoleyPlayOptions): IFoleyVoice {
        const stack = this.layers.project;
        const set = stack.sound(name);
        if (!set) {
            this.publisher.reportOnce(new Error(`No database has "${name}" under "sounds".`));
        }
        return playSound(this.spareCaster, this.isDisposed ? null : this.voicer, stack, set, options);
    }

    beginFrame(seconds: number, owners: readonly ITouchOwner[]): void {
        this.publisher.forgetEarlyErrors();
        this.cues.time += seconds;
        if (this.mixer) {
            this.mixer.output.sceneTime = this.cues.time;
        }
        for (const owner of owners) {
            this.catchUp(this.layers.stackFor(owner));
        }
        if (this.catchUp(this.layers.project)) {
            this.cues.recastLoops();
        }
    }

    endFrame(seconds: number): void {
        this.cues.flush();
        this.cues.followLoops(seconds);
        this.cues.trailLoops(seconds);
        this.mixer?.update(this.cues.time);
        this.library?.endFrame(seconds);
    }

    dispose(): void {
        // Whatever is asked for from here on, by a stop's observer too, stays silent.
        this.isDisposed = true;
        this.mixer?.dispose();
        this.effects.dispose();
        this.cues.stopLoops();
        this.library?.dispose();
        this.publisher.close();
    }

    /** Loads clips as soon as a behavior or an edit names them. Returns whether the stack is new or has changed. */
    private catchUp(stack: LayerStack): boolean {
        if (this.readyRevisions.get(stack) === stack.revision) {
            return false;
        }
        this.readyRevisions.set(stack, stack.revision);
        stack.layers.forEach((database) => void this.library?.loadAsync(database));
        const { builtIn } = this.layers;
        if (builtIn) {
            const files = stack.layers.map(({ json }) => json);
            findMisspellings(files, builtIn.json).forEach((warning) => this.publisher.warn(warning));
        }
        return true;
    }
}
