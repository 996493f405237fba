import type { Material } from "@babylonjs/core/Materials/material.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Observable, type Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { Foley, IFoleyOptions, IFoleyTrigger } from "./api.js";
import type { Output } from "./output/output.js";
import type { IFoleyCategory } from "./voices/controls.js";
import type { IFoleyVoice } from "./voices/voice.js";
import { frameSeconds } from "./core/clock.js";
import type { FoleyEvent, IFoleyQuery } from "./core/event.js";
import { foldName } from "./core/names.js";
import type { ITouchOwner } from "./core/touch.js";
import type { IFoleyPlayOptions } from "./cues/named-sounds.js";
import { Stage } from "./cues/stage.js";
import type { FoleyDatabase } from "./database/database.js";
import { LayerStack } from "./database/layers.js";
import { toDatabaseAsync, type DatabaseSource } from "./database/load.js";
import type { IFoleyResolution } from "./database/resolution.js";
import { tableOf, TABLES } from "./database/tables.js";
import { effectsGround } from "./world/effects-ground.js";
import { Footsteps } from "./footsteps/footsteps.js";
import { walkers } from "./footsteps/registry.js";
import { Movables } from "./movables/movables.js";
import { movers } from "./movables/registry.js";
import { isDynamic } from "./world/nodes.js";
import { surfaceAndConditionAt } from "./world/precedence.js";
import { Surfaces } from "./world/surfaces.js";
import { touchOfTrigger } from "./trigger.js";

/** Wires the detectors to the stage, and both to the scene's frame. `Foley` documents its members. */
export class SceneFoley implements Foley {
    readonly onDisposeObservable = new Observable<void>();
    readonly stage: Stage;
    readonly surfaces: Surfaces;
    readonly movables: Movables;
    readonly sceneObservers: readonly Observer<Scene>[];
    condition: string | null = null;
    private readonly footsteps: Footsteps;
    private isDisposed = false;

    constructor(
        readonly scene: Scene,
        options: IFoleyOptions,
        databases: readonly FoleyDatabase[],
        output: Output | null,
    ) {
        const stage = (this.stage = new Stage(scene, options, databases, output, effectsGround));
        const { unitsPerMeter } = stage;
        const reportError = stage.publisher.reportOnce;
        this.surfaces = new Surfaces(scene, {
            unitsPerMeter,
            reportError,
            matchName: (name) => stage.layers.project.matchSurface(name),
            behaviorSurface: (node) => movers.of(scene).get(node)?.surface ?? undefined,
        });
        const condition = (): string | null => this.condition;
        const context = { sink: stage.cues, surfaces: this.surfaces, unitsPerMeter, condition, reportError };
        const sceneWalkers = walkers.of(scene);
        const isWalker = (node: Node): boolean => {
            const behavior = sceneWalkers.get(node);
            // A controller has a body of its own, which is not dynamic.
            return behavior !== undefined && behavior.enabled && !behavior.controller;
        };
        this.movables = new Movables(scene, { ...context, isWalker }, options);
        this.footsteps = new Footsteps(scene, context);

        this.sceneObservers = [
            scene.onBeforeAnimationsObservable.add(
                this.inTurn(
                    (seconds) => stage.beginFrame(seconds, this.owners()),
                    () => this.movables.beforeFrame(),
                ),
            ),
            // After the render, so that all the game's own code for the frame has run, whenever it was added.
            scene.onAfterRenderObservable.add(
                this.inTurn(
                    (seconds) => this.movables.afterFrame(seconds),
                    (seconds) => this.footsteps.afterFrame(seconds),
                    (seconds) => stage.endFrame(seconds),
                ),
            ),
            scene.onDisposeObservable.add(() => this.dispose()),
        ];
        this.onDisposeObservable.add(() => this.sceneObservers.forEach((observer) => observer.remove(true)));
    }

    get onEventObservable(): Observable<FoleyEvent> {
        return this.stage.publisher.onEventObservable;
    }

    get onErrorObservable(): Observable<Error> {
        return this.stage.publisher.onErrorObservable;
    }

    get databases(): readonly FoleyDatabase[] {
        return [...this.stage.layers.project.layers];
    }

    get voices(): readonly IFoleyVoice[] {
        this.stage.mixer?.reclaim();
        return [...(this.stage.mixer?.sounding ?? [])];
    }

    get volume(): number {
        return this.stage.master.volume;
    }

    set volume(volume: number) {
        this.stage.master.volume = volume;
    }

    get paused(): boolean {
        return this.stage.master.paused;
    }

    set paused(paused: boolean) {
        this.stage.master.paused = paused;
    }

    get playbackRate(): number {
        return this.stage.master.playbackRate;
    }

    set playbackRate(playbackRate: number) {
        this.stage.master.playbackRate = playbackRate;
    }

    get listeners(): readonly Node[] {
        return this.stage.listeners.nodes;
    }

    set listeners(listeners: readonly Node[]) {
        this.stage.listeners.nodes = listeners;
    }

    category(name: string): IFoleyCategory {
        return this.stage.master.category(name);
    }

    async loadDatabaseAsync(source: DatabaseSource): Promise<FoleyDatabase> {
        return this.stage.addDatabaseAsync(toDatabaseAsync(source));
    }

    removeDatabase(database: FoleyDatabase): void {
        this.stage.layers.remove(database);
    }

    async whenReadyAsync(): Promise<void> {
        await Promise.all([this.stage.whenReadyAsync(this.owners()), this.footsteps.whenReadyAsync()]);
    }

    resolve(query: IFoleyQuery, firstLayers: readonly FoleyDatabase[] = []): IFoleyResolution {
        if (!TABLES.includes(tableOf(query.kind))) {
            throw new TypeError(`A query's kind is "step", "hit", "slide" or "roll", not "${query.kind}".`);
        }
        return new LayerStack([...firstLayers, ...this.databases]).resolve(query);
    }

    getSurface(node: Node, point?: Vector3): string | null {
        const isMover = isDynamic(node) || movers.of(this.scene).get(node)?.source === "motion";
        const spot = { node, point, normal: point && Vector3.UpReadOnly, isMover };
        return surfaceAndConditionAt({ surfaces: this.surfaces, condition: () => null }, spot).surface?.name ?? null;
    }

    trigger(trigger: IFoleyTrigger): FoleyEvent {
        return this.stage.cues.trigger(touchOfTrigger(trigger, this.scene, this.surfaces, this.condition));
    }

    play(name: string, options: IFoleyPlayOptions = {}): IFoleyVoice {
        return this.stage.play(name, options);
    }

    registerAction(name: string, action: (event: FoleyEvent) => void): void {
        this.stage.publisher.actions.set(foldName(name), action);
    }

    registerParticle(name: string, create: (scene: Scene) => IParticleSystem): void {
        this.stage.effects.factories.set(foldName(name), create);
    }

    registerDecal(name: string, material: Material): void {
        this.stage.effects.materials.set(foldName(name), material);
    }

    dispose(): void {
        if (this.isDisposed) {
            return;
        }
        this.isDisposed = true;
        this.onDisposeObservable.notifyObservers();
        this.onDisposeObservable.clear();
        this.movables.dispose();
        this.footsteps.dispose();
        this.stage.dispose();
    }

    /** A fault in one part of the frame stops neither the others nor the game. */
    private inTurn(...parts: ((seconds: number) => void)[]): () => void {
        return () => {
            for (const part of parts) {
                try {
                    part(frameSeconds(this.scene));
                } catch (error) {
                    this.stage.publisher.reportOnce(error);
                }
            }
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
