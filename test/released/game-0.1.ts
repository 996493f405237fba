// Never edit this file. It is a game written against every export, member and option of version 0.1.0. If it stops
// compiling or running, the change broke released games: fix the library. A later release gets a file of its own.
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { PrimaryAudioBus } from "@babylonjs/core/AudioV2/abstractAudio/audioBus.js";
import type { AudioEngineV2 } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";
import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";
import {
    CreateFoleyAsync,
    FoleyDatabase,
    FoleyZoneBehavior,
    FootstepBehavior,
    GetFoley,
    MovableSoundBehavior,
    SetSurface,
} from "babylon-foley";
import type {
    DatabaseSource,
    Foley,
    FoleyEvent,
    FoleyKey,
    FoleyKind,
    FoleyOutcome,
    FoleyRange,
    IFoleyAttenuation,
    IFoleyClip,
    IFoleyClipSet,
    IFoleyConcurrency,
    IFoleyDatabaseJson,
    IFoleyDecal,
    IFoleyNameSettings,
    IFoleyOptions,
    IFoleyParticle,
    IFoleyPlayOptions,
    IFoleyQuery,
    IFoleyRecipe,
    IFoleyRecipeChanges,
    IFoleyResolution,
    IFoleyRow,
    IFoleySound,
    IFoleyStrikerSettings,
    IFoleySurfaceSettings,
    IFoleyTrigger,
    IFoleyVoice,
    IFoleyZoneOptions,
    IFootstepOptions,
    IMovableSoundOptions,
} from "babylon-foley";
import type { FoleyInspectorService, IFoleyInspectorHandle, ShowFoleyInspector } from "babylon-foley/inspector";

// Exhaustive tables: each stops compiling if its union gains or loses a member.
const VERBS: Record<FoleyKind, string> = { step: "steps", hit: "hits", slide: "slides", roll: "rolls" };
const IS_HEARD: Record<FoleyOutcome, boolean> = {
    played: true,
    virtual: false,
    silent: false,
    "no-match": false,
    "too-far": false,
    limit: false,
    merged: false,
    locked: false,
    loading: false,
    "no-audio": false,
};
const LOOPS_OPENED: Record<FoleyEvent["phase"], number> = { once: 0, start: 1, stop: -1 };
const KEY_LABELS: Record<FoleyKey, string> = { state: "as", surface: "on", condition: "when", striker: "with" };

function middleOf(range: FoleyRange): number {
    return typeof range === "number" ? range : (range[0] + range[1]) / 2;
}

function jsonOf(source: DatabaseSource): IFoleyDatabaseJson | null {
    return typeof source === "string" ? null : source instanceof FoleyDatabase ? source.json : source;
}

// What a game passes in may gain choices, so these are lists.
const MODES: NonNullable<IFootstepOptions["mode"]>[] = ["animation", "distance", "interval", "loop", "manual"];
const MODELS: IFoleyRecipe["model"][] = ["hit", "step", "slide", "roll", "creak"];
const STEALS: IFoleyConcurrency["steal"][] = ["oldest", "quietest", "farthest", "none"];

const changes: IFoleyRecipeChanges = {
    frequency: 300,
    topFrequency: 5000,
    modes: 12,
    damping: 60,
    lossFactor: 0.02,
    ring: 0.6,
    noise: 0.4,
    thump: 0.7,
    thumpFrequency: 100,
    rattle: 0.1,
    give: 0.001,
    grains: 0.2,
    grainRate: 200,
    grainFrequency: 2000,
    grainRing: 3,
    settleTime: 0.1,
    bubbles: 0.1,
    bubbleFrequency: 900,
    sinkTime: 0.05,
    lift: 0.2,
    contactTime: 0.0002,
    footLength: 0.25,
    heft: 1.2,
    sole: 0.5,
    soleFrequency: 800,
    toe: 0.4,
    toeDelay: 0.07,
    force: 1.1,
    scuff: 0.2,
    wetness: 0.1,
    unevenness: 0.3,
    slipRate: 80,
};
const recipe: IFoleyRecipe = { model: "step", ...changes };
const recording: IFoleyClip = {
    url: "knock.wav",
    volume: [0.8, 1],
    pitch: 1,
    weight: 2,
    speed: [0, 99],
    mass: [0, 99],
    strikerHardness: [0, 1],
    start: 0,
    end: 0.5,
    slice: "auto",
};
const synthesised: IFoleyClip = { synth: recipe, variants: 2, volume: 1, pitch: [0.9, 1.1] };
const knock: IFoleyClipSet = {
    clips: ["knock.wav"],
    pick: "in-order",
    volume: [0.4, 0.6],
    pitch: [1, 1],
    attenuation: "near",
    concurrency: "few",
};
const particle: IFoleyParticle = { name: "chips", scale: 2, rotation: [0, 90, 0] };
const decal: IFoleyDecal = { name: "print", size: [0.1, 0.3, 0.1], lifeSpan: 5 };
const stepRow: IFoleyRow = {
    state: "sneak",
    surface: "deck",
    condition: "wet",
    striker: "clog",
    clips: [synthesised],
    pick: "random",
    volume: 1,
    pitch: 1,
    attenuation: "footsteps",
    concurrency: "footsteps",
    silent: false,
    overlay: false,
    loop: false,
    lift: knock,
    particle,
    decal,
    actions: ["alert"],
    tags: ["creaky"],
};
const sneak: IFoleyNameSettings = { volume: 0.5, fallback: false, synth: { force: 0.5 } };
const clog: IFoleyStrikerSettings = { hardness: 0.9, volume: [0.9, 1], fallback: false, synth: changes };
const deck: IFoleySurfaceSettings = {
    tags: ["ship"],
    hardness: 0.6,
    roughness: 0.4,
    match: ["*plank*"],
    fallback: false,
};
const near: IFoleyAttenuation = { minDistance: 2, maxDistance: 30, rolloff: 1.5 };
const few: IFoleyConcurrency = { max: 8, steal: "oldest", minInterval: 0, priority: 3 };
const json: IFoleyDatabaseJson = {
    $schema: "./node_modules/babylon-foley/assets/foley.schema.json",
    version: 1,
    matchParentStates: true,
    order: ["state", "surface", "condition", "striker"],
    surfaces: { deck },
    states: { sneak },
    conditions: { wet: { synth: { wetness: 0.8 } } },
    strikers: { clog },
    attenuations: { near },
    concurrencies: { few, ...Object.fromEntries(STEALS.map((steal) => [`steal ${steal}`, { steal }])) },
    steps: [stepRow, { condition: "wet", overlay: true, ...knock }],
    hits: [{ surface: "keg", clips: [recording], particle: "chips", decal: "print" }],
    slides: [{ surface: "keg", clips: [{ synth: { model: "slide" }, variants: 1 }] }],
    rolls: [{ surface: "keg", clips: [{ synth: { model: "roll" }, variants: 1 }] }],
    sounds: {
        knock,
        ...Object.fromEntries(MODELS.map((model) => [model, { clips: [{ synth: { model }, variants: 1 }] }])),
    },
};

/** What the game's engine provides. */
export interface IPlatform {
    scene: Scene;
    /** A static floor whose top is at y = 0, and a dynamic ball that is thrown along it. */
    floor: PhysicsBody;
    ball: PhysicsBody;
    /** A character with clips, and the names of its feet. */
    character: { root: TransformNode; groups: AnimationGroup[]; feet: string[] };
    controller: PhysicsCharacterController;
    /** A folder that holds `knock.wav?v=1` and `level.json`. */
    folderUrl: string;
    audio: { audioEngine?: AudioEngineV2; outBus?: PrimaryAudioBus; audioContext?: BaseAudioContext };
    runAsync(seconds: number, eachFrame?: () => void): Promise<void>;
}

interface ILoggedEvent {
    id: number;
    time: number;
    text: string;
    loopsOpened: number;
    nodes: [node: Node | null, other: Node | null, foot: Node | undefined];
    instances: [number, number];
    vectors: [position: Vector3, normal: Vector3];
    speed: number;
    intensity: number;
    tags: readonly string[];
    sounds: { clip: string | null; volume: number; pitch: number; isHeard: boolean }[];
}

function logged(event: FoleyEvent): ILoggedEvent {
    const query: Readonly<IFoleyQuery> = event;
    const keys = (Object.keys(KEY_LABELS) as FoleyKey[]).flatMap((key) => {
        const name: string | undefined = query[key];
        return name ? [KEY_LABELS[key], name] : [];
    });
    return {
        id: event.id,
        time: event.time,
        text: [event.node?.name, VERBS[event.kind], ...keys].join(" "),
        loopsOpened: LOOPS_OPENED[event.phase],
        nodes: [event.node, event.other, event.foot],
        instances: [event.instanceIndex, event.otherInstanceIndex],
        vectors: [event.position, event.normal],
        speed: event.speed,
        intensity: event.intensity,
        tags: event.tags,
        sounds: event.sounds.map(({ clip, volume, pitch, outcome }: IFoleySound) => ({
            clip,
            volume,
            pitch,
            isHeard: IS_HEARD[outcome],
        })),
    };
}

function addZone(scene: Scene): FoleyZoneBehavior {
    const options: IFoleyZoneOptions = { surface: "mud", condition: "icy", priority: 1, nearest: false, enabled: true };
    const zone = new FoleyZoneBehavior(options);
    const bog = CreateBox("bog", { size: 2 }, scene);
    bog.position.z = 20;
    bog.isVisible = false;
    bog.addBehavior(zone, true);
    const settings: [string | null, string | null, number, boolean, boolean] = [
        zone.surface,
        zone.condition,
        zone.priority,
        zone.nearest,
        zone.enabled,
    ];
    [zone.surface, zone.condition, zone.priority, zone.nearest, zone.enabled] = settings;
    new FoleyZoneBehavior({ surface: null, condition: null }).init();
    return zone;
}

function addMovable(node: TransformNode): MovableSoundBehavior {
    const options: IMovableSoundOptions = {
        surface: "keg",
        state: "full",
        databases: [{}],
        volume: 0.9,
        minHitSpeed: 0.2,
        slideAngle: (speed: number): number => 10 + speed,
        group: "cargo",
        enabled: true,
        source: "contacts",
    };
    const movable = new MovableSoundBehavior(options);
    node.addBehavior(movable, true);

    const lid = new MovableSoundBehavior();
    const current: Required<IMovableSoundOptions> = lid;
    lid.surface = current.surface;
    lid.state = current.state;
    lid.databases = current.databases;
    lid.volume = current.volume;
    lid.minHitSpeed = current.minHitSpeed;
    lid.slideAngle = current.slideAngle;
    lid.group = current.group;
    lid.enabled = current.enabled;
    lid.source = current.source;
    lid.slideAngle = 15;
    lid.group = 1;
    lid.source = "motion";
    lid.init();
    lid.attach(new TransformNode("lid", node.getScene()));
    lid.detach();
    return movable;
}

function addWalker({ character }: IPlatform): FootstepBehavior {
    const options: IFootstepOptions = {
        mode: "animation",
        animationGroups: character.groups,
        controller: null,
        feet: character.feet,
        striker: "clog",
        condition: "wet",
        databases: [new FoleyDatabase("{}")],
        useProjectDatabases: true,
        volume: 0.8,
        enabled: true,
        stride: 0.7,
        interval: 0.4,
        runSpeed: 3,
        footOffset: 0,
        groundFilter: (node: Node): boolean => node.name !== "fern",
    };
    const walker = new FootstepBehavior(options);
    character.root.addBehavior(walker, true);
    walker.state = "sneak";
    return walker;
}

function copySettings(from: FootstepBehavior, to: FootstepBehavior): void {
    const names: (string | null)[] = [from.state, from.striker, from.condition];
    const optional: (number | null)[] = [from.desiredSpeed, from.stride, from.footOffset];
    const numbers: number[] = [from.volume, from.interval, from.runSpeed];
    const flags: boolean[] = [from.useProjectDatabases, from.enabled];
    const databases: readonly DatabaseSource[] = from.databases;
    const controller: PhysicsCharacterController | null = from.controller;
    const groundFilter: ((node: Node) => boolean) | null = from.groundFilter;
    [to.state, to.striker, to.condition] = names;
    [to.desiredSpeed, to.stride, to.footOffset] = optional;
    [to.volume, to.interval, to.runSpeed] = numbers;
    [to.useProjectDatabases, to.enabled] = flags;
    [to.databases, to.controller, to.groundFilter, to.mode] = [databases, controller, groundFilter, from.mode];
}

/** Plays the game through, and returns what it saw. */
export async function playAsync(platform: IPlatform) {
    const { scene, floor, ball, character, folderUrl, audio, runAsync } = platform;
    const database = new FoleyDatabase(json, folderUrl);
    const options: IFoleyOptions = {
        databases: [database, {}],
        builtInSounds: true,
        builtInEffects: true,
        movables: "all",
        audioEngine: audio.audioEngine,
        outBus: audio.outBus,
        audioContext: audio.audioContext,
        listener: character.root,
        hrtf: false,
        maxVoices: 64,
        minHitSpeed: 0.3,
        unitsPerMeter: 1,
        resolveUrl: (path: string): string => `${path}?v=1`,
        seed: 3,
    };
    const foley: Foley = await CreateFoleyAsync(scene, options);
    const found: Foley | null = GetFoley(scene);

    const events: ILoggedEvent[] = [];
    const errors: string[] = [];
    const calls = { alert: 0, chips: 0, changed: 0 };
    const onEvent: Observable<FoleyEvent> = foley.onEventObservable;
    const onError: Observable<Error> = foley.onErrorObservable;
    const onChanged: Observable<FoleyDatabase> = database.onChangedObservable;
    onEvent.add((event) => events.push(logged(event)));
    onError.add((error) => errors.push(error.message));
    onChanged.add(() => calls.changed++);
    const ink: Material = new StandardMaterial("ink", scene);
    foley.registerDecal("print", ink);
    foley.registerAction("alert", (event: FoleyEvent): void => void (calls.alert += event.kind === "step" ? 1 : 0));
    foley.registerParticle("chips", (of: Scene): IParticleSystem => {
        calls.chips++;
        return new ParticleSystem("chips", 10, of);
    });

    const shape: PhysicsShape = floor.shape!;
    SetSurface(ink, "paper");
    SetSurface(shape, "stone");
    SetSurface(shape, null);
    SetSurface(floor.transformNode, (point: Vector3, instanceIndex: number): string | null =>
        instanceIndex === 0 && point.y < 1 ? "deck" : null,
    );
    const zone = addZone(scene);
    const movable = addMovable(ball.transformNode);
    const walker = addWalker(platform);
    const behaviors: [Behavior<Node>, Behavior<Node>, Behavior<TransformNode>] = [zone, walker, movable];
    const names: ["FoleyZone", "Footstep", "MovableSound"] = [zone.name, walker.name, movable.name];
    const attached: [Node | null, Node | null, TransformNode | null] = [
        zone.attachedNode,
        walker.attachedNode,
        movable.attachedNode,
    ];

    const level: FoleyDatabase = await foley.loadDatabaseAsync(`${folderUrl}level.json`);
    const layers: readonly FoleyDatabase[] = foley.databases;
    const levelUrl: string | undefined = level.baseUrl;
    foley.removeDatabase(level);
    database.update({ ...database.json, version: 1 });
    const saved: string = database.serialize();
    await foley.whenReadyAsync();

    const query: IFoleyQuery = { kind: "step", state: "sneak", surface: "deck", condition: "wet", striker: "clog" };
    const resolution: IFoleyResolution = foley.resolve(query);
    const rows: (IFoleyRow | null)[] = [resolution.row, resolution.soundRow, ...resolution.overlays];
    const trace: string[] = foley.resolve(query, [level]).trace;
    const surfaces: (string | null)[] = [
        foley.getSurface(ball.transformNode),
        foley.getSurface(floor.transformNode, Vector3.Zero()),
        foley.getSurface(floor.transformNode, new Vector3(0, 0, 20)),
    ];

    const feet: readonly Node[] = walker.feet;
    const [group] = character.groups;
    walker.setFootfalls(group, []);
    walker.setFootfalls(group, null);
    walker.setFootfalls(group, [{ frame: group.from + 1, foot: feet[0] }, { frame: (group.from + group.to) / 2 }]);
    group.start(true);
    walker.desiredSpeed = 1.2;
    for (const mode of MODES) {
        walker.mode = mode;
        await runAsync(1, () => (character.root.position.z += 0.02));
    }
    walker.step(feet[0]);
    await runAsync(0.3);
    walker.step();

    const guard = new FootstepBehavior();
    copySettings(walker, guard);
    guard.controller = platform.controller;
    guard.footOffset = null;
    guard.init();
    guard.attach(new TransformNode("guard", scene));
    await runAsync(0.3);
    guard.step();
    guard.detach();

    foley.condition = "dusty";
    const touch: IFoleyTrigger = {
        kind: "hit",
        state: "full",
        surface: "keg",
        condition: "dry",
        striker: "metal",
        position: character.root.position,
        normal: Vector3.Up(),
        speed: 4,
        node: ball.transformNode,
        other: floor.transformNode,
    };
    const triggered: FoleyEvent[] = [
        foley.trigger(touch),
        foley.trigger({ kind: "step", position: Vector3.Zero(), node: null, other: null }),
    ];

    const playOptions: IFoleyPlayOptions = { at: character.root, loop: true, volume: 0.5 };
    const voice: IFoleyVoice = foley.play("knock", playOptions);
    foley.play("knock", { at: Vector3.Zero() }).stop();
    foley.play("knock").stop(0);
    voice.volume /= 2;
    voice.pitch *= 2;
    await runAsync(0.1);
    const voices: readonly IFoleyVoice[] = foley.voices;
    const playing: [string, number, boolean, boolean] = [
        voice.clip,
        voice.pitch,
        voice.isPlaying,
        voices.includes(voice),
    ];
    voice.stop(0.1);

    foley.volume /= 2;
    foley.playbackRate /= 4;
    foley.paused = !foley.paused;
    const master: [number, number, boolean, string | null] = [
        foley.volume,
        foley.playbackRate,
        foley.paused,
        foley.condition,
    ];
    foley.condition = null;
    zone.detach();
    zone.attach(attached[0]!);
    behaviors.forEach((behavior) => behavior.detach());
    foley.dispose();
    const afterDispose: Foley | null = GetFoley(scene);
    (await CreateFoleyAsync(scene, { movables: "marked", builtInSounds: false, ...audio })).dispose();
    (await CreateFoleyAsync(scene)).dispose();

    return {
        isFound: found === foley,
        afterDispose,
        events,
        errors,
        calls,
        names,
        attached: attached.map((node) => node?.name),
        layers: layers.map((layer) => (layer === level ? "level" : layer === database ? "game" : "other")),
        levelUrl,
        saved,
        json: jsonOf(database),
        rowVolumes: rows.map((row) => middleOf(row?.volume ?? 0)),
        trace,
        surfaces,
        feet: feet.map((foot) => foot.name),
        triggered: triggered.map(logged),
        playing,
        master,
    };
}

/** The game's debug key. The Inspector needs a browser, so this part is only compiled. */
export async function inspectAsync(
    scene: Scene,
    show: typeof ShowFoleyInspector,
    service: typeof FoleyInspectorService,
    services: Map<symbol, unknown>,
): Promise<[string, boolean]> {
    const consumes: symbol[] = service.consumes;
    service.factory(...consumes.map((identity) => services.get(identity))).dispose();
    const handle: IFoleyInspectorHandle = show(scene);
    const closed: Promise<void> = handle.dispose();
    await closed;
    return [service.friendlyName, handle.isDisposed];
}
