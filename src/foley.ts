import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import type { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IAcousticsContext, LevelAcoustics } from "./features/acoustics/level-acoustics.js";
import { Listeners } from "./sound/space/listeners.js";
import type { IFoleyAcoustics } from "./features/acoustics/options.js";
import type { Foley, IFoleyAuditEntry, IFoleyOptions, IFoleyStrikeOptions, IFoleyTrigger } from "./api.js";
import { audibilityOf } from "./features/acoustics/audibility.js";
import { auditScene } from "./features/levels/audit.js";
import type { IClipSource } from "./sound/clips/clip.js";
import { ClipLibrary } from "./sound/clips/library.js";
import { frameSeconds } from "./core/clock.js";
import type { FoleyEvent, FoleyKind, IFoleyQuery } from "./core/event.js";
import { isBreak } from "./core/kinds.js";
import type { Remix } from "./core/mix-rules.js";
import { foldName } from "./core/names.js";
import { Random, seedFrom } from "./core/random.js";
import { Stopwatch } from "./core/stopwatch.js";
import type { ITouchOwner, Touch } from "./core/touch.js";
import { Cues } from "./sound/cues/cues.js";
import { sidesOf } from "./sound/cues/draw.js";
import { type IFoleyPlayOptions, playSound } from "./sound/cues/named-sounds.js";
import { Preloader } from "./sound/cues/preloader.js";
import { Publisher } from "./sound/cues/publisher.js";
import { shapedSourcesOf } from "./sound/cues/shaping.js";
import { Bank } from "./sound/database/bank.js";
import type { Banks } from "./sound/database/banks.js";
import { createBuiltInDatabase } from "./sound/database/built-in.js";
import type { FoleyDatabase } from "./sound/database/database.js";
import type { DatabaseSource } from "./sound/database/load.js";
import type { IFoleyResolution } from "./sound/database/resolution.js";
import { tableOf, TABLES } from "./sound/database/tables.js";
import { Effects } from "./features/effects/effects.js";
import { Footsteps } from "./features/steps/footsteps.js";
import { walkers } from "./features/steps/registry.js";
import { sideOfNode } from "./scene/body-side.js";
import { FormsAhead } from "./features/props/forms-ahead.js";
import { Levels } from "./features/levels/levels.js";
import { Movables } from "./features/props/movables.js";
import { movers } from "./features/props/registry.js";
import type { Output } from "./sound/output/output.js";
import { touchOfStrike } from "./features/blows/strike.js";
import { touchOfTrigger } from "./features/blows/trigger.js";
import { Controls, type IFoleyCategory } from "./sound/voices/controls.js";
import { Mixer } from "./sound/voices/mixer.js";
import type { IFoleyVoice } from "./sound/voices/voice.js";
import { effectsGround } from "./features/effects/effects-ground.js";
import { releaseMeshIndex } from "./scene/mesh-index.js";
import { isDynamic } from "./scene/nodes.js";
import { surfaceAndConditionAt } from "./scene/precedence.js";
import { prepareLevel } from "./scene/prepare-level.js";
import type { IDetectorContext } from "./scene/surface-finder.js";
import { Surfaces } from "./scene/surfaces.js";

/** Makes the parts, and wires them to each other and to the scene's frame. `Foley` documents its members. */
export class SceneFoley implements Foley {
    readonly onDisposeObservable = new Observable<void>();
    readonly publisher = new Publisher();
    readonly controls = new Controls(this.publisher.reportOnce);
    readonly unitsPerMeter: number;
    /** Both null without audio, as on a server. */
    readonly clips: ClipLibrary | null;
    readonly mixer: Mixer | null;
    readonly preloader: Preloader;
    readonly banks: Banks;
    readonly cues: Cues;
    readonly surfaces: Surfaces;
    readonly movables: Movables;
    /** Null without the option. */
    readonly levelAcoustics: LevelAcoustics | null;
    readonly stopwatch = new Stopwatch();
    condition: string | null = null;
    private readonly ears: Listeners;
    private readonly effects: Effects;
    private readonly footsteps: Footsteps;
    private readonly levels: Levels;
    private readonly world: IDetectorContext;
    private readonly formsAhead: FormsAhead | null;
    private isDisposed = false;

    constructor(
        readonly scene: Scene,
        options: IFoleyOptions,
        databases: readonly FoleyDatabase[],
        output: Output | null,
        createAcoustics: ((context: IAcousticsContext) => LevelAcoustics) | null,
    ) {
        const { builtInSounds = true, builtInEffects = false, maxVoices = 32, unitsPerMeter = 1, seed = 1 } = options;
        const { listener, listeners = listener ? [listener] : [], resolveUrl } = options;
        const reportError = this.publisher.reportOnce;
        this.unitsPerMeter = unitsPerMeter;
        this.ears = new Listeners(scene, listeners, unitsPerMeter);
        this.clips =
            output && new ClipLibrary(output.context, { isOffline: output.isOffline, resolveUrl, reportError });
        this.mixer =
            output && new Mixer(output, this.ears, this.controls, new Random(seedFrom(`${seed} grains`)), maxVoices);
        this.preloader = new Preloader(
            databases,
            builtInSounds ? createBuiltInDatabase() : null,
            this.clips,
            this.publisher,
        );
        this.banks = this.preloader.banks;
        this.effects = new Effects({
            scene,
            ground: effectsGround,
            unitsPerMeter,
            builtInEffects,
            reportOnce: reportError,
        });
        this.cues = new Cues(this.banks, this.mixer, this.effects, this.publisher, seed);
        this.surfaces = new Surfaces(scene, {
            unitsPerMeter,
            reportError,
            matchName: (name) => this.banks.project.matchSurface(name),
            behaviorSurface: (node) => movers.of(scene).get(node)?.surface ?? undefined,
        });
        const condition = (): string | null => this.condition;
        const context = { sink: this.cues, surfaces: this.surfaces, unitsPerMeter, condition, reportError };
        this.world = context;
        // Offline, a take is made when it is wanted.
        this.formsAhead =
            output?.isOffline === false
                ? new FormsAhead(scene, (body, kind) => this.shapedSourcesOf(body.transformNode, kind))
                : null;
        const sceneWalkers = walkers.of(scene);
        const isWalker = (node: Node): boolean => {
            const behavior = sceneWalkers.get(node);
            // A controller has a body of its own, which is not dynamic.
            return behavior !== undefined && behavior.enabled && !behavior.controller;
        };
        this.movables = new Movables(
            scene,
            { ...context, isWalker, hasWalkers: () => sceneWalkers.size > 0, stopwatch: this.stopwatch },
            options,
        );
        this.footsteps = new Footsteps(scene, {
            ...context,
            warn: (message) => this.publisher.warn(message),
            playLoop: (name, owner, at, volume, remix) =>
                this.playFrom(this.banks.of(owner), name, { at, loop: true, volume }, remix),
        });
        this.levels = new Levels(scene, reportError);
        this.levelAcoustics =
            createAcoustics?.({
                ...context,
                scene,
                output,
                listeners: this.ears,
                characters: sceneWalkers,
                settingsOf: (surface) => this.banks.project.lookup({ kind: "hit", surface }).surface,
                faderOf: (category) => (this.isDisposed ? 0 : this.controls.gainOf(category)),
            }) ?? null;
        if (this.mixer) {
            this.mixer.medium = this.levelAcoustics;
        }

        const observers = [
            scene.onBeforeAnimationsObservable.add(
                this.inTurn(
                    () => this.levels.update(),
                    (seconds) => this.beginFrame(seconds),
                    () => this.movables.beforeFrame(),
                ),
            ),
            // After the render, so that all the game's own code for the frame has run, whenever it was added.
            scene.onAfterRenderObservable.add(
                this.inTurn(
                    (seconds) => this.movables.afterFrame(seconds),
                    (seconds) => this.footsteps.afterFrame(seconds),
                    (seconds) => this.cues.endFrame(seconds),
                    () => this.mixer?.update(this.cues.time),
                    (seconds) => this.levelAcoustics?.endFrame(seconds),
                    () => this.formsAhead?.update(),
                    (seconds) => this.clips?.endFrame(seconds),
                ),
            ),
            scene.onDisposeObservable.add(() => this.dispose()),
        ];
        this.onDisposeObservable.add(() => observers.forEach((observer) => observer.remove(true)));
        this.onDisposeObservable.add(() => releaseMeshIndex(scene));
    }

    get onEventObservable(): Observable<FoleyEvent> {
        return this.publisher.onEventObservable;
    }

    get onErrorObservable(): Observable<Error> {
        return this.publisher.onErrorObservable;
    }

    get databases(): readonly FoleyDatabase[] {
        return [...this.banks.project.databases];
    }

    get voices(): readonly IFoleyVoice[] {
        this.mixer?.reclaim();
        return [...(this.mixer?.sounding ?? [])];
    }

    get volume(): number {
        return this.controls.volume;
    }

    set volume(volume: number) {
        this.controls.volume = volume;
    }

    get paused(): boolean {
        return this.controls.paused;
    }

    set paused(paused: boolean) {
        this.controls.paused = paused;
    }

    get playbackRate(): number {
        return this.controls.playbackRate;
    }

    set playbackRate(playbackRate: number) {
        this.controls.playbackRate = playbackRate;
    }

    get listeners(): readonly Node[] {
        return this.ears.nodes;
    }

    set listeners(listeners: readonly Node[]) {
        this.ears.nodes = listeners;
    }

    get acoustics(): IFoleyAcoustics | null {
        return this.levelAcoustics?.settings ?? null;
    }

    audibility(event: FoleyEvent, at: Vector3): number {
        return audibilityOf(event, at, this);
    }

    category(name: string): IFoleyCategory {
        return this.controls.category(name);
    }

    loadDatabaseAsync(source: DatabaseSource): Promise<FoleyDatabase> {
        return this.preloader.addAsync(source);
    }

    removeDatabase(database: FoleyDatabase): void {
        this.preloader.remove(database);
    }

    async whenReadyAsync(): Promise<void> {
        await this.levels.whenReadyAsync();
        await Promise.all([this.preloader.whenReadyAsync(this.owners()), this.footsteps.whenReadyAsync()]);
        if (!this.isDisposed) {
            prepareLevel(this.scene, walkers.of(this.scene).size > 0);
            this.movables.prepare();
            this.levelAcoustics?.prepare();
            this.formsAhead?.update();
        }
    }

    resolve(query: IFoleyQuery, firstLayers: readonly FoleyDatabase[] = []): IFoleyResolution {
        if (!TABLES.includes(tableOf(query.kind))) {
            throw new TypeError(`A query's kind is "step", "hit", "slide" or "roll", not "${query.kind}".`);
        }
        return new Bank([...firstLayers, ...this.databases]).resolve(query);
    }

    getSurface(node: Node, point?: Vector3): string | null {
        const isMover = isDynamic(node) || movers.of(this.scene).get(node)?.source === "motion";
        const spot = { node, point, normal: point && Vector3.UpReadOnly, isMover };
        return surfaceAndConditionAt(this.world, spot).surface?.name ?? null;
    }

    audit(): IFoleyAuditEntry[] {
        return auditScene(this.scene, this.surfaces);
    }

    trigger(trigger: IFoleyTrigger): FoleyEvent {
        return this.perform(touchOfTrigger(trigger, this.scene, this.world));
    }

    strike(at: PhysicsRaycastResult | PickingInfo | null, options: IFoleyStrikeOptions = {}): FoleyEvent | null {
        const touch = touchOfStrike(at, options, this.scene, this.world);
        return touch && this.perform(touch);
    }

    play(name: string, options: IFoleyPlayOptions = {}): IFoleyVoice {
        return this.playFrom(this.banks.project, name, options);
    }

    registerAction(name: string, action: (event: FoleyEvent) => void): void {
        this.publisher.actions.set(foldName(name), action);
    }

    registerParticle(name: string, create: (scene: Scene) => IParticleSystem): void {
        this.effects.factories.set(foldName(name), create);
    }

    registerDecal(name: string, material: Material): void {
        this.effects.materials.set(foldName(name), material);
    }

    dispose(): void {
        if (this.isDisposed) {
            return;
        }
        this.isDisposed = true;
        this.onDisposeObservable.notifyObservers();
        this.onDisposeObservable.clear();
        this.levels.dispose();
        this.movables.dispose();
        this.footsteps.dispose();
        // Before the loops stop, so that whatever their observers ask for stays silent.
        this.mixer?.dispose();
        this.effects.dispose();
        this.cues.stopLoops();
        this.preloader.dispose();
        this.clips?.dispose();
        this.publisher.close();
    }

    private perform(touch: Touch): FoleyEvent {
        if (isBreak(touch)) {
            this.movables.noteBreak(touch.position, touch.mover.size ?? 0);
        }
        return this.cues.trigger(touch);
    }

    private playFrom(bank: Bank, name: string, options: IFoleyPlayOptions, remix?: Remix): IFoleyVoice {
        const row = bank.sound(name);
        if (!row) {
            this.publisher.reportOnce(new Error(`No database has "${name}" under "sounds".`));
        }
        return playSound(row, this.cues.sparePicker, this.isDisposed ? null : this.mixer, options, remix);
    }

    private beginFrame(seconds: number): void {
        this.publisher.forgetEarlyErrors();
        this.cues.time += seconds;
        if (this.mixer) {
            this.mixer.output.sceneTime = this.cues.time;
        }
        this.levelAcoustics?.beginFrame(this.cues.time);
        this.preloader.catchUp(this.owners());
    }

    /** What a body would play on its own modes, as things stand. */
    private shapedSourcesOf(node: Node, kind: FoleyKind): IClipSource[] {
        const tuning = movers.of(this.scene).get(node);
        const mover = sideOfNode(node, 0, tuning, this.unitsPerMeter);
        const surface = this.surfaces.find(node, 0)?.name;
        const query = { kind, surface, state: tuning?.state ?? undefined, condition: this.condition ?? undefined };
        return shapedSourcesOf(sidesOf({ ...query, mover, other: null, speed: 0, oneSided: true }, this.banks)[0]);
    }

    /** A fault in one part of the frame stops neither the others nor the game. */
    private inTurn(...parts: ((seconds: number) => void)[]): () => void {
        return () => {
            const start = this.stopwatch.start();
            for (const part of parts) {
                try {
                    part(frameSeconds(this.scene));
                } catch (error) {
                    this.publisher.reportOnce(error);
                }
            }
            this.stopwatch.stop(start);
        };
    }

    /** The behaviors that bring databases of their own. */
    private owners(): ITouchOwner[] {
        const owners: ITouchOwner[] = [];
        const collect = (owner: ITouchOwner): void => void (owner.databases.length > 0 && owners.push(owner));
        movers.of(this.scene).forEach(collect);
        walkers.of(this.scene).forEach(collect);
        return owners;
    }
}
