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
import type {
    Foley,
    IFoleyAuditEntry,
    IFoleyContact,
    IFoleyContactOptions,
    IFoleyOptions,
    IFoleyStrikeOptions,
    IFoleySurfaceGuess,
    IFoleyTrigger,
} from "./api.js";
import { audibilityOf } from "./features/acoustics/audibility.js";
import { withArea } from "./features/areas/area.js";
import { auditScene, auditSurfaces } from "./features/levels/audit.js";
import type { IClipSource } from "./core/clip.js";
import type { FoleyEvent, FoleyKind, IFoleyQuery } from "./core/event.js";
import { isBreak } from "./core/kinds.js";
import { foldName } from "./core/names.js";
import { Stopwatch } from "./core/stopwatch.js";
import type { ITouchOwner, Touch } from "./core/touch.js";
import { FrameLoop } from "./frame-loop.js";
import { SoundPath } from "./sound/sound-path.js";
import { sidesOf } from "./sound/cues/draw.js";
import type { IFoleyPlayOptions } from "./sound/cues/named-sounds.js";
import { Publisher } from "./sound/cues/publisher.js";
import { shapedSourcesOf } from "./sound/cues/shaping.js";
import { Bank } from "./sound/database/bank.js";
import type { FoleyDatabase } from "./sound/database/database.js";
import type { DatabaseSource } from "./sound/database/load.js";
import type { IFoleyResolution } from "./sound/database/resolution.js";
import { tableOf, TABLES } from "./sound/database/tables.js";
import { Effects } from "./features/effects/effects.js";
import { Focus } from "./features/focus/focus.js";
import { Footsteps } from "./features/steps/footsteps.js";
import { walkers } from "./features/steps/registry.js";
import { sideOfNode } from "./scene/body-side.js";
import { FormsAhead } from "./features/props/forms-ahead.js";
import { Levels } from "./features/levels/levels.js";
import { Movables } from "./features/movables.js";
import { movers } from "./features/props/registry.js";
import type { Output } from "./sound/output/output.js";
import { DrivenContacts } from "./features/blows/driven-contacts.js";
import { touchOfStrike } from "./features/blows/strike.js";
import { touchOfTrigger } from "./features/blows/trigger.js";
import type { IFoleyCategory } from "./sound/voices/controls.js";
import type { IFoleyVoice } from "./sound/voices/voice.js";
import { Indexes } from "./scene/indexes.js";
import { isDynamic } from "./scene/nodes.js";
import { surfaceAndConditionAt } from "./scene/precedence.js";
import type { IDetectorContext } from "./scene/surface-finder.js";
import { Surfaces } from "./scene/surfaces.js";

/** Makes the parts, and wires them to each other. `Foley` documents its members. */
export class SceneFoley implements Foley {
    readonly onDisposeObservable = new Observable<void>();
    readonly publisher = new Publisher();
    readonly stopwatch = new Stopwatch();
    readonly unitsPerMeter: number;
    readonly sound: SoundPath;
    readonly surfaces: Surfaces;
    readonly movables: Movables;
    /** Null without the option. */
    readonly levelAcoustics: LevelAcoustics | null;
    readonly ears: Listeners;
    condition: string | null = null;
    private readonly focusing: Focus;
    private readonly contacts: DrivenContacts;
    private readonly effects: Effects;
    private readonly world: IDetectorContext;
    private readonly frameLoop: FrameLoop;
    private isDisposed = false;

    constructor(
        readonly scene: Scene,
        options: IFoleyOptions,
        databases: readonly FoleyDatabase[],
        output: Output | null,
        createAcoustics: ((context: IAcousticsContext) => LevelAcoustics) | null,
    ) {
        const { builtInEffects = false, unitsPerMeter = 1, listener, listeners = listener ? [listener] : [] } = options;
        const { publisher, stopwatch } = this;
        const reportError = publisher.reportOnce;
        const sceneWalkers = walkers.of(scene);
        const sceneMovers = movers.of(scene);
        this.unitsPerMeter = unitsPerMeter;
        this.ears = new Listeners(scene, listeners, unitsPerMeter);
        this.ears.focus = this.focusing = new Focus(this.ears, { scene, unitsPerMeter, walkers: sceneWalkers });
        this.focus = options.focus ?? null;
        this.effects = new Effects({
            scene,
            unitsPerMeter,
            builtInEffects,
            reportOnce: reportError,
        });
        const owners = (): ITouchOwner[] => {
            const layered: ITouchOwner[] = [];
            const note = (owner: ITouchOwner): unknown => owner.databases.length > 0 && layered.push(owner);
            sceneMovers.forEach(note);
            sceneWalkers.forEach(note);
            return layered;
        };
        const sound = (this.sound = new SoundPath(
            { databases, output, listeners: this.ears, publisher, effects: this.effects, owners },
            options,
        ));
        const surfaces = (this.surfaces = new Surfaces(scene, {
            unitsPerMeter,
            reportError,
            matchName: (name) => sound.banks.project.matchSurface(name),
            listedSurface: (list, name) => sound.banks.project.listedSurface(list, name),
            behaviorSurface: (node) => sceneMovers.get(node)?.surface ?? undefined,
        }));
        const condition = (): string | null => this.condition;
        const world = (this.world = { sink: sound.cues, surfaces, unitsPerMeter, condition, reportError });
        const isWalker = (node: Node): boolean => {
            const behavior = sceneWalkers.get(node);
            // A controller has a body of its own, which is not dynamic.
            return behavior !== undefined && behavior.enabled && !behavior.controller;
        };
        this.movables = new Movables(
            scene,
            { ...world, isWalker, hasWalkers: () => sceneWalkers.size > 0, stopwatch },
            options,
        );
        this.contacts = new DrivenContacts(scene, world);
        const footsteps = new Footsteps(scene, {
            ...world,
            warn: (message) => publisher.warn(message),
            playLoop: (name, owner, at, volume, remix) => sound.play(name, { at, loop: true, volume }, owner, remix),
        });
        this.levelAcoustics =
            createAcoustics?.({
                ...world,
                scene,
                output,
                listeners: this.ears,
                characters: sceneWalkers,
                settingsOf: (surface) => sound.banks.project.lookup({ kind: "hit", surface }).surface,
                faderOf: (category) => sound.faderOf(category),
            }) ?? null;
        if (sound.mixer) {
            sound.mixer.medium = this.levelAcoustics;
            sound.mixer.diving.findLiquids = () => surfaces.liquids();
            sound.mixer.warn = (message) => publisher.warn(message);
        }
        // Offline, a take is made when it is wanted.
        const formsAhead =
            output?.isOffline === false
                ? new FormsAhead(scene, (body, kind) => this.shapedSourcesOf(body.transformNode, kind))
                : null;

        // Levels give nodes their behaviors, detectors make touches, the sound path voices them, and acoustics follows.
        const features = [
            // With neither audio nor acoustics, as on a server, nothing would use the focus.
            output || this.levelAcoustics ? this.focusing : null,
            new Levels(scene, reportError),
            this.movables,
            this.contacts,
            footsteps,
            this.effects,
            sound,
            new Indexes(scene, () => sceneWalkers.size > 0, reportError),
            this.levelAcoustics,
            formsAhead,
        ];
        this.frameLoop = new FrameLoop(
            scene,
            features.filter((feature) => feature !== null),
            stopwatch,
            reportError,
        );
        const observer = scene.onDisposeObservable.add(() => this.dispose());
        this.onDisposeObservable.add(() => observer.remove(true));
    }

    get onEventObservable(): Observable<FoleyEvent> {
        return this.publisher.onEventObservable;
    }

    get onErrorObservable(): Observable<Error> {
        return this.publisher.onErrorObservable;
    }

    get databases(): readonly FoleyDatabase[] {
        return [...this.sound.banks.project.databases];
    }

    get audioContext(): BaseAudioContext | null {
        return this.sound.mixer?.output.context ?? null;
    }

    get voices(): readonly IFoleyVoice[] {
        this.sound.mixer?.reclaim();
        return [...(this.sound.mixer?.sounding ?? [])];
    }

    get volume(): number {
        return this.sound.controls.volume;
    }

    set volume(volume: number) {
        this.sound.controls.volume = volume;
    }

    get paused(): boolean {
        return this.sound.controls.paused;
    }

    set paused(paused: boolean) {
        this.sound.controls.paused = paused;
    }

    get playbackRate(): number {
        return this.sound.controls.playbackRate;
    }

    set playbackRate(playbackRate: number) {
        this.sound.controls.playbackRate = playbackRate;
    }

    get listeners(): readonly Node[] {
        return this.ears.nodes;
    }

    set listeners(listeners: readonly Node[]) {
        this.ears.nodes = listeners;
    }

    get focus(): Node | null {
        return this.focusing.node;
    }

    set focus(focus: Node | null) {
        this.focusing.node = focus;
    }

    get acoustics(): IFoleyAcoustics | null {
        return this.levelAcoustics?.settings ?? null;
    }

    audibility(event: FoleyEvent, at: Vector3): number {
        return audibilityOf(event, at, { ...this, banks: this.sound.banks });
    }

    category(name: string): IFoleyCategory {
        return this.sound.controls.category(name);
    }

    loadDatabaseAsync(source: DatabaseSource): Promise<FoleyDatabase> {
        return this.sound.preloader.addAsync(source);
    }

    removeDatabase(database: FoleyDatabase): void {
        this.sound.preloader.remove(database);
    }

    whenReadyAsync(): Promise<void> {
        return this.frameLoop.prepareAsync();
    }

    resolve(query: IFoleyQuery, firstLayers: readonly FoleyDatabase[] = []): IFoleyResolution {
        if (!TABLES.includes(tableOf(query.kind))) {
            throw new TypeError(`A query's kind is "step", "hit", "slide" or "roll", not "${query.kind}".`);
        }
        return new Bank([...firstLayers, ...this.databases]).resolve(query);
    }

    getSurface(node: Node, point?: Vector3): string | null {
        const isMover = isDynamic(node) || (movers.of(this.scene).get(node)?.source ?? "contacts") !== "contacts";
        const spot = { node, point, normal: point && Vector3.UpReadOnly, isMover };
        return surfaceAndConditionAt(this.world, spot).surface?.name ?? null;
    }

    audit(): IFoleyAuditEntry[] {
        return auditScene(this.scene, this.surfaces);
    }

    auditSurfaces(): IFoleySurfaceGuess[] {
        return auditSurfaces(this.scene, this.surfaces);
    }

    trigger(trigger: IFoleyTrigger): FoleyEvent {
        return this.perform(touchOfTrigger(trigger, this.scene, this.world));
    }

    strike(at: PhysicsRaycastResult | PickingInfo | null, options: IFoleyStrikeOptions = {}): FoleyEvent | null {
        const touch = touchOfStrike(at, options, this.scene, this.world);
        return touch && this.perform(touch);
    }

    startContact(touch: IFoleyContactOptions): IFoleyContact {
        return this.contacts.start(touch);
    }

    resimulate(steps: () => void): void {
        this.movables.resimulate(steps);
    }

    play(name: string, options: IFoleyPlayOptions = {}): IFoleyVoice {
        return this.sound.play(name, withArea(options));
    }

    playNode(source: AudioNode, options: IFoleyPlayOptions = {}): IFoleyVoice {
        return this.sound.playNode(source, withArea(options));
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
        this.frameLoop.dispose();
        this.publisher.close();
    }

    private perform(touch: Touch): FoleyEvent {
        if (isBreak(touch)) {
            this.movables.noteBreak(touch);
        }
        return this.sound.cues.trigger(touch);
    }

    /** What a body would play on its own modes, as things stand. */
    private shapedSourcesOf(node: Node, kind: FoleyKind): IClipSource[] {
        const tuning = movers.of(this.scene).get(node);
        const mover = sideOfNode(node, 0, tuning, this.unitsPerMeter);
        const surface = this.surfaces.find(node, 0)?.name;
        const query = { kind, surface, state: tuning?.state ?? undefined, condition: this.condition ?? undefined };
        return shapedSourcesOf(
            sidesOf({ ...query, mover, other: null, speed: 0, oneSided: true }, this.sound.banks)[0],
        );
    }
}
