import type { PrimaryAudioBus } from "@babylonjs/core/AudioV2/abstractAudio/audioBus.js";
import type { AudioEngineV2 } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";
import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import type { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFoleyAcoustics, IFoleyAcousticsOptions } from "./features/acoustics/options.js";
import type { IFoleyRoute } from "./sound/output/connect.js";
import type { IFoleyCategory } from "./sound/voices/controls.js";
import type { IFoleyVoice } from "./sound/voices/voice.js";
import type { FoleyEvent, IFoleyQuery } from "./core/event.js";
import type { IFoleyPlayOptions } from "./sound/cues/named-sounds.js";
import type { FoleyDatabase } from "./sound/database/database.js";
import type { DatabaseSource } from "./sound/database/load.js";
import type { IFoleyResolution } from "./sound/database/resolution.js";

/** Options of `CreateFoleyAsync`. */
export interface IFoleyOptions {
    /** Project-wide layers, searched in order. Default none. */
    databases?: readonly DatabaseSource[];
    /** Whether the built-in database is the last layer. Default true. */
    builtInSounds?: boolean;
    /** Shows dust, splashes, sparks and prints wherever the winning row names no effect. Default false. */
    builtInEffects?: boolean;
    /** `"marked"`: only nodes with a `MovableSoundBehavior` make contact sounds. Default `"all"`. */
    movables?: "all" | "marked";
    /** Default: that of `outBus`, else the last one created, else a new one. Foley never disposes it. */
    audioEngine?: AudioEngineV2;
    /** Default: the audio engine's main bus. */
    outBus?: PrimaryAudioBus;
    /** A node of the game's own Web Audio graph to play into, in place of `outBus`. It needs no audio engine. */
    destination?: AudioNode;
    /** Sends categories, by name, to a bus or a node of their own, in the same audio context. Default none. */
    categories?: Record<string, IFoleyRoute>;
    /**
     * Alone: play to its destination, with no Babylon audio engine. With an `OfflineAudioContext`, every sound is
     * scheduled at its scene time, so stepping the scene and then rendering gives the scene's audio.
     */
    audioContext?: BaseAudioContext;
    /** Where the ears are. Default: the active camera, or that of the scene's frame graph. */
    listener?: Node;
    /** For split screen, in place of `listener`: the nearest one hears each sound. */
    listeners?: readonly Node[];
    /** Distance is measured from here, and direction from the listener. Default: what the camera shows. */
    focus?: Node | null;
    /** Pans for headphones, with front, back and height, at several times the cost per voice. Default false. */
    hrtf?: boolean;
    /** Walls, doorways, rooms and Doppler, from the level itself. Its code is fetched on demand. Default false. */
    acoustics?: boolean | IFoleyAcousticsOptions;
    /** How many sounds may play at once. Default 32. */
    maxVoices?: number;
    /** Metres per second of approach under which a contact is no hit. Default 0.35. */
    minHitSpeed?: number;
    /** Scene units in one metre: 100 for a scene in centimetres, whether or not its gravity is scaled. Default 1. */
    unitsPerMeter?: number;
    /** Maps a clip's URL to the one to fetch, for bundlers that hash file names. */
    resolveUrl?: (path: string) => string;
    /** The same seed, databases and simulation give the same events, clips, volumes and pitches. Default 1. */
    seed?: number;
}

/** A step or a hit that the game reports itself. */
export interface IFoleyTrigger extends IFoleyQuery {
    /** For a slide or a roll, see `Foley.startContact`. */
    kind: "step" | "hit";
    /** World space, in scene units. */
    position: Vector3;
    /** Default: up. */
    normal?: Vector3;
    /** Metres per second. Default 3. */
    speed?: number;
    /**
     * The walker or the mover. Its behavior's databases and volume apply, and a walker's `striker` and `condition`
     * where those are omitted. Its `state`, `surface` and `enabled` do not.
     */
    node?: Node | null;
    /**
     * What was touched. It gives an omitted `surface`; for a hit that has one, an omitted `striker`. Pass `""` for
     * either to say that there is none.
     */
    other?: Node | null;
    /** Which of `node`'s thin instances. Default 0. */
    instanceIndex?: number;
    /** Which of `other`'s thin instances. Default 0. */
    otherInstanceIndex?: number;
    /** Hits: the mover's kilograms. Default: those of `node`'s body, if that is dynamic. */
    mass?: number;
    /** Hits: the mover's metres across. Default: those of `node`'s body, if that is dynamic. */
    size?: number;
}

/** A slide or a roll that the game reports itself. `mass` and `size` apply as they do to a hit. */
export interface IFoleyContactOptions extends Omit<IFoleyTrigger, "kind"> {
    /** It cannot change: stop the contact, and start another. */
    kind: "slide" | "roll";
    /** The mover. It gives an omitted `surface`, and its behavior applies. The contact ends when it is disposed. */
    node?: Node | null;
    /** What it moves over. It gives an omitted `striker`. */
    other?: Node | null;
}

/** A running slide or roll. Foley reads it after each frame; a bad value is reported, and the last good ones stay. */
export interface IFoleyContact {
    /** Metres per second: of slip for a slide, of travel for a roll. */
    speed: number;
    /** The pressing force over the mover's weight. Default 1. */
    load: number;
    /** World space, in scene units. It starts as a copy of the option. */
    position: Vector3;
    /** What it moves over. A change of surface stops the sound and starts another, with their events. */
    other: Node | null;
    /** Ends it for good. Safe to call twice. */
    stop(): void;
}

/** Something that can be touched and has no surface. */
export interface IFoleyAuditEntry {
    /** The mesh, or the node of a body that has no mesh. */
    node: Node;
    /** Null if it has no material. */
    materialName: string | null;
}

/** Something that can be touched and whose surface the game does not state. */
export interface IFoleySurfaceGuess extends IFoleyAuditEntry {
    /** Null if no guess is safe. */
    surface: string | null;
    /** The evidence, in words. */
    reason: string;
}

/** What strikes, for `Foley.strike`. */
export interface IFoleyStrikeOptions {
    /** Such as `"bullet"`, or the surface of a weapon. Default: none. */
    striker?: string;
    /** `"break"` breaks what is struck. Default: none. */
    state?: string;
    /** Metres per second. Default: 350 for a bullet, else 3. */
    speed?: number;
    /** The striker's kilograms. The lighter of the two sets the loudness. Default: those of `node`'s dynamic body. */
    mass?: number;
    /** The weapon, or who wields it: the event's `node`. What is struck is the event's `other`. Default: none. */
    node?: Node | null;
}

/** The hits, slides, rolls and footsteps of one scene. */
export interface Foley {
    /** Every event, heard or not: game logic can rely on it. */
    readonly onEventObservable: Observable<FoleyEvent>;
    /** A clip that will not load, or an action or observer that throws. Unobserved, each is logged once. */
    readonly onErrorObservable: Observable<Error>;
    /** The project's layers in the order of search; the built-in one is last. */
    readonly databases: readonly FoleyDatabase[];
    /** The context that Foley plays into, in which to make nodes for `playNode`. Null without audio. */
    readonly audioContext: BaseAudioContext | null;
    /** Those sounding now, less any that are fading out. */
    readonly voices: readonly IFoleyVoice[];
    /** Linear gain on every sound. Default 1. */
    volume: number;
    /** Silences everything. Events go on; loops, and sounds from `play`, resume afterwards. Default false. */
    paused: boolean;
    /** Multiplies every sound's pitch and speed, as for slow motion. Default 1. */
    playbackRate: number;
    /** The nearest one hears each sound. While it is empty, or all are disposed, the camera hears. Default empty. */
    listeners: readonly Node[];
    /** Distance is measured from here. While it is null or disposed, from what the camera shows. Default null. */
    focus: Node | null;
    /** Null unless the option `acoustics` is on. */
    readonly acoustics: IFoleyAcoustics | null;
    /**
     * 0 to 1: what is left of an event's `intensity` at a point in world space, after distance and, with acoustics,
     * walls. It needs no audio.
     */
    audibility(event: FoleyEvent, at: Vector3): number;
    /** The volume and pause of `"steps"`, `"props"` (hits, slides and rolls), `"sounds"`, or a row's own `category`. */
    category(name: string): IFoleyCategory;
    /** The condition everywhere, as in rain. A zone's wins over it, and a walker's over both. Default null. */
    condition: string | null;
    /**
     * Makes a database the first layer, in place of any that was loaded from the same URL. Resolves with its clips
     * ready; rejects, changing nothing, if it is invalid.
     */
    loadDatabaseAsync(source: DatabaseSource): Promise<FoleyDatabase>;
    /** Takes a database out of the project's layers. */
    removeDatabase(database: FoleyDatabase): void;
    /**
     * Resolves when every database, those of behaviors too, has its clips ready or reported as faulty, and every walker
     * knows its feet.
     */
    whenReadyAsync(): Promise<void>;
    /** Looks a query up, in `firstLayers` and then the project's, with no sound and no side effect. */
    resolve(query: IFoleyQuery, firstLayers?: readonly FoleyDatabase[]): IFoleyResolution;
    /**
     * The surface of a node, at a point in world space if it has several; null if nothing names one. A zone at the
     * point replaces the ground's, but a mover keeps its own.
     */
    getSurface(node: Node, point?: Vector3): string | null;
    /** Lists what can be touched and has no surface. It walks the whole scene, so do not call it in every frame. */
    audit(): IFoleyAuditEntry[];
    /** Like `audit`, but also lists each surface that was guessed from names, looks or physics, with the reason. */
    auditSurfaces(): IFoleySurfaceGuess[];
    /** Plays and publishes a step or a hit at once. */
    trigger(touch: IFoleyTrigger): FoleyEvent;
    /** Plays and publishes a hit on what a physics raycast or a pick met. Null, with no event, for a miss. */
    strike(at: PhysicsRaycastResult | PickingInfo | null, options?: IFoleyStrikeOptions): FoleyEvent | null;
    /** Starts a slide or a roll that the game steers and stops. Its `start` event comes by the end of the frame. */
    startContact(touch: IFoleyContactOptions): IFoleyContact;
    /**
     * Runs `steps`, in which the game rolls physics back and steps it up to the present again. What was heard is not
     * heard again, loops go on, and an impact that only the corrected past has is heard as it returns.
     */
    resimulate(steps: () => void): void;
    /** Plays an entry of a database's `sounds`. An unknown name is reported on `onErrorObservable`. */
    play(name: string, options?: IFoleyPlayOptions): IFoleyVoice;
    /**
     * Plays a node of `audioContext`, such as a voice chat's stream, as a loop is played: until it is stopped, or the
     * node that it follows is disposed. Pitch does not act on it. Throws for a node of another context.
     */
    playNode(source: AudioNode, options?: IFoleyPlayOptions): IFoleyVoice;
    /** Runs `action` for every event whose row lists `name` under `actions`, whether or not it is heard. */
    registerAction(name: string, action: (event: FoleyEvent) => void): void;
    /**
     * Gives rows a `particle`, or replaces a built-in one. `create` makes a new system in scene units, emitting along
     * +y, and is called up to 8 times. Foley places, starts and disposes the systems, and textures made in `create`.
     */
    registerParticle(name: string, create: (scene: Scene) => IParticleSystem): void;
    /**
     * Gives rows a `decal`, or replaces a built-in one. Its texture shows a right foot, toes up. Foley never changes or
     * disposes the material.
     */
    registerDecal(name: string, material: Material): void;
    /** Stops every sound and loop, and removes every effect. Disposing the scene does this too. */
    dispose(): void;
}
