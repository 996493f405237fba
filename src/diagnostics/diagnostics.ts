import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { IDisposable, Scene } from "@babylonjs/core/scene.js";

import type { ClipUse } from "../core/clip.js";
import type { FoleyEvent, IFoleyQuery } from "../core/event.js";
import type { SoundKind } from "../core/kinds.js";
import type { IUntaggedPart } from "../features/levels/audit.js";
import type { FoleyDatabase } from "../sound/database/database.js";
import type { IFoleyClip, IFoleyClipSet } from "../sound/database/format.js";
import type { IFoleyCategory } from "../sound/voices/controls.js";
import type { IFoundSurface, SurfaceList } from "../scene/surface-finder.js";
import type {
    IAcousticsSnapshot,
    IChangedMix,
    IContactSample,
    IEventRecord,
    ILookupSnapshot,
    IMixerSnapshot,
    IPathSnapshot,
    IRinging,
    IWaveform,
    LoopSnapshot,
    Strength,
} from "./snapshots.js";

export interface IMeter extends IDisposable {
    /** The latest peaks, left and right, in decibels below full scale. */
    read(): number[];
}

export interface IFrameTimer extends IDisposable {
    /** Foley's milliseconds on the main thread in each of the latest frames. */
    read(): number[];
}

/** A node's latest contacts as the hit detector judged them, recorded between `start` and `stop`. */
export interface IContactRecorder {
    readonly hits: readonly IContactSample[];
    readonly others: readonly IContactSample[];
    start(): void;
    stop(): void;
    clear(): void;
}

/** All that the Inspector may read of one running Foley, and ask of it. Only the Inspector imports this folder. */
export interface Diagnostics {
    readonly scene: Scene;
    readonly unitsPerMeter: number;
    /** Scene time, in seconds. */
    readonly time: number;
    readonly onDisposeObservable: Observable<void>;
    /** Tells the game of a fault in the Inspector, once. */
    reportError(error: unknown): void;

    readonly onEventObservable: Observable<FoleyEvent>;
    /** Explains each event, and passes on each fault, those reported before included. */
    watchLog(onEvent: (record: IEventRecord) => void, onFault: (message: string) => void): IDisposable;
    loops(): LoopSnapshot[];
    /** Where the first listener measures distance from, in world space. Null while nothing hears. */
    focusPoint(): Vector3 | null;
    /** The node that is set as `foley.focus`. */
    focus: Node | null;
    timeFrames(): IFrameTimer;
    /** The thresholds of a hit where no behavior sets them: metres per second, and degrees at a speed. */
    readonly minHitSpeed: number;
    readonly slideAngle: (speed: number) => number;
    createContactRecorder(node: Node): IContactRecorder;

    /** The project's layers in the order of search; `builtIn` is the last. */
    readonly databases: readonly FoleyDatabase[];
    readonly builtIn: FoleyDatabase | null;
    /** The layers that only behaviors bring. */
    behaviorDatabases(): FoleyDatabase[];
    /** Makes a database the project's first layer at once. */
    addDatabase(database: FoleyDatabase): void;
    /** What the project's layers say about a query, or what `layers` would. */
    lookup(query: IFoleyQuery, layers?: readonly FoleyDatabase[]): ILookupSnapshot;
    /** The surface that a material's or a node's name suggests. */
    matchSurface(name: string): { readonly surface: string; readonly pattern: string } | null;
    listedSurface(list: SurfaceList, name: string): string | undefined;
    surfaceOf(node: Node): IFoundSurface | null;
    /** The folded names of the surfaces of all that can be touched. */
    surfacesInScene(): Set<string>;
    untaggedParts(): IUntaggedPart[];

    /** The built-in categories, and those that any layer names. */
    categories(): Readonly<IFoleyCategory & { name: string }>[];
    setCategory(name: string, changes: Partial<IFoleyCategory>): void;
    /** Null if a hit plays nothing on the modes of the node's body. */
    ringingOf(node: Node): IRinging | null;
    changedMix(): IChangedMix;

    /** Null while acoustics is off. */
    acoustics(): IAcousticsSnapshot | null;
    setStrength(strength: Strength, value: number): void;
    /** By the id of each voice that sounds, or has ended since the last frame. */
    paths(): ReadonlyMap<number, IPathSnapshot>;

    /** Without audio, as on a server, the members below give null or do nothing. */
    readonly hasAudio: boolean;
    mixer(): IMixerSnapshot | null;
    /** Voices of these kinds play on at no gain, and no others do. */
    mute(kinds: readonly SoundKind[]): void;
    createMeter(): IMeter | null;
    /**
     * Plays clips in the background, whatever their limits, in place of the last audition. A loop plays briefly.
     * Gives the reason if they cannot be heard.
     */
    auditionAsync(database: FoleyDatabase, set: IFoleyClipSet, isLoop: boolean): Promise<string | null>;
    stopAudition(): void;
    waveformOf(
        database: FoleyDatabase,
        clip: string | IFoleyClip,
        use: ClipUse,
        columns: number,
    ): IWaveform | "loading" | "failed";
    /** The length of a sound file. Null if it does not decode. */
    secondsOfAsync(bytes: Uint8Array): Promise<number | null>;
    /** From now on, the clip at `url` plays from these bytes. */
    serveClip(url: string, bytes: Uint8Array<ArrayBuffer>): void;
    /** Readies the clips of a database, which need not be a layer. */
    preloadAsync(database: FoleyDatabase): Promise<void>;
    /** The URL from which a path written in `database` is fetched. */
    urlOf(database: FoleyDatabase, path: string): string | null;
}
